#include <fmt/ranges.h>

#include "compute/backends/opencl/llvmpipe.h"
#include "compute/labs/ldpc/graph_shape.h"
#include "compute/labs/ldpc/link.h"
#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {
namespace {

constexpr int largest_zc = 384;

/// Base graph 1 has 274 edges to shared columns.
constexpr int offset_words = 137;

/// As on_chip.cl has it. An argument is read faster than a buffer, and every device allows 1,024 bytes of
/// them.
struct Offsets {
  cl_uint all_records;
  std::array<cl_uint, offset_words> of_edges;
};

template <class Graph>
std::string graph_options() {
  std::vector<int> first_edges{0};
  std::vector<int> first_words{0};
  std::uint64_t waiting_rows = 0;
  for (int row = 0; row < Graph::rows; ++row) {
    first_edges.push_back(first_edges.back() + Graph::shared_degree(row));
    first_words.push_back(first_words.back() + (Graph::degree(row) + 3) / 4);
    if (Graph::waits(row)) waiting_rows |= std::uint64_t{1} << row;
  }
  return fmt::format(
      "-DROWS={} -DCOLUMNS={} -DFIRST_EDGES={} -DFIRST_WORDS={} -DWORDS={} -DWAITING_ROWS={}UL "
      "-DOFFSET_WORDS={}",
      Graph::rows, Graph::shared_columns, fmt::join(first_edges, ","), fmt::join(first_words, ","),
      first_words.back(), waiting_rows, offset_words);
}

Offsets offsets_of(const Code& code) {
  const int columns = code.message_columns() + Code::core_rows;
  Offsets offsets{.all_records = static_cast<cl_uint>(2 * code.zc * columns), .of_edges = {}};
  std::size_t edge = 0;
  for (const auto& edges : code.rows) {
    for (const auto [column, shift] : edges) {
      if (column >= columns) continue;
      offsets.of_edges.at(edge / 2) |= 2 * (shift * columns + column) << edge % 2 * 16;
      ++edge;
    }
  }
  return offsets;
}

struct Decoder {
  cl::Kernel kernel;
  Index group_items;
};

Decoder build_decoder(OpenClDevice& device, const DecodeProblem& problem) {
  const int zc = problem.code.zc;
  const auto build = [&](int places, const char* more = "") {
    return device.kernel(
        "compute/labs/ldpc/opencl/on_chip.cl", "decode",
        fmt::format("{} -DEARLY_STOP={} -DPLACES={} -DIS_GPU={:d} -DUSES_PTX={:d} {}",
                    problem.code.bg == 1 ? graph_options<GraphShape<1>>() : graph_options<GraphShape<2>>(),
                    problem.decoding.early_stop, places, device.info().is_gpu,
                    device.nvidia_capability() >= 86, more));
  };
  // A CPU's driver may compile again for each size of group, so one size serves every Zc.
  if (!device.info().is_gpu) {
    const Index items = std::min<Index>(8, device.group_size());
    return {build(static_cast<int>(largest_zc / items)), items};
  }
  // NVIDIA's reports a limit of 256 items for any kernel. The true one is that they share 65,536 registers.
  if (device.nvidia_capability() > 0) return {build(1, "-cl-nv-maxrregcount=168"), zc};

  // Every Zc is at most 15 times a power of two.
  for (int places = 1; zc % places == 0; places *= 2) {
    const cl::Kernel kernel = build(places);
    if (zc / places <= device.largest_group(kernel)) return {kernel, zc / places};
  }
  throw Unsupported(device.info().title() + " has too small work-groups for this kernel; choose layered");
}

Launch prepare(OpenClDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const auto run = [&, decoder = build_decoder(device, problem),
                    offsets = offsets_of(problem.code)](Steps& steps) {
    steps.in_slices(problem.blocks, 200 * problem.edge_visits(), [&](Index first, Index count) {
      device.launch(decoder.kernel, {count, decoder.group_items}, problem.decoding, offsets,
                    buffers[DecodeProblem::soft], buffers[DecodeProblem::decoded],
                    buffers[DecodeProblem::iterations_used], first, cl::Local(offsets.all_records));
    });
  };
  return within_link<OpenClLauncher>(device, problem, buffers, run);
}

}  // namespace

Kernel opencl_on_chip() {
  return make_kernel(
      prepare,
      {.experiment = "ldpc-decode",
       .name = "on-chip",
       .idea =
           "A group for each block, with its beliefs in local memory and its check messages in registers.",
       .needs = needs_long_loops});
}

}  // namespace gx::ldpc
