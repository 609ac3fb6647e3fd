// Binds the textbook rungs to the lab's operators, buffers and traces.
#include <fmt/format.h>

#include <concepts>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/primitives/atomics.h"
#include "compute/labs/primitives/chunks.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/histogram_problem.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/levels.h"
#include "compute/labs/primitives/opencl/operator_options.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

namespace tree {
#include "compute/labs/primitives/opencl/reduce_tree.cl"
}
namespace long_chunks {
#include "compute/labs/primitives/opencl/reduce_long_chunks.cl"
}
namespace hillis_steele {
#include "compute/labs/primitives/opencl/scan_hillis_steele.cl"
}
namespace blelloch {
#include "compute/labs/primitives/opencl/scan_blelloch.cl"
}
namespace reduce_then_scan {
#include "compute/labs/primitives/opencl/scan_reduce_then_scan.cl"
}
namespace bitonic {
#include "compute/labs/primitives/opencl/sort_bitonic.cl"
}

static_assert(sizeof(long) == sizeof(cl_long), "the rungs pass the host's long for the device's");

cl::Kernel build(OpenClDevice& device, std::string_view rung, const char* name, const std::string& options) {
  return device.kernel("compute/labs/primitives/opencl/textbook_family.cl", name,
                       fmt::format("-DRUNG_{} {}", rung, options));
}

/// The rungs' host functions pass buffers around by their addresses.
const Buffer& argument(const Buffer* buffer) { return *buffer; }
auto argument(std::integral auto number) { return number; }

/// The `launch` that such a function takes.
auto launcher(OpenClDevice& device, std::string_view rung, std::initializer_list<const char*> names,
              const std::string& options) {
  std::map<std::string_view, cl::Kernel> kernels;
  for (const char* name : names) kernels[name] = build(device, rung, name, options);
  return [&device, kernels](std::string_view name, Index items, auto... arguments) {
    device.launch(kernels.at(name), device.grid_for(items), argument(arguments)...);
  };
}

Launch prepare_atomics(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  const bool wide = size_of(problem.type) == 8;
  if (wide && !device.has_extension("cl_khr_int64_base_atomics"))
    throw Unsupported(device.info().title() + " has no 64-bit atomics");
  const auto launch = launcher(device, "reduce_atomics", {"start_total", "reduce_atomically"},
                               operator_options(problem) + (wide ? " -DWIDE_ATOMICS" : ""));
  const Index items = atomics_blocks(device.info()) * device.group_size();
  const auto run = [=, &problem, &buffers](Steps& steps) {
    const Buffer* output = &buffers[ReduceProblem::output];
    launch("start_total", 1, output);
    steps.in_slices(problem.count, work_per_atomic, [&](Index begin, Index count) {
      launch("reduce_atomically", items, &buffers[ReduceProblem::input], output, begin, begin + count);
    });
  };
  return {.run = run, .sum_depth = atomics_depth(device, problem.count)};
}

/// `reduce` is the rung's host function.
template <class Reduce>
Launch prepare_levels(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers,
                      std::string_view rung, LevelShape shape, Reduce reduce) {
  // Only argmax's partial results differ from its values and its results, so only its levels need builds
  // of their own, by whether they are the first and whether they are the last.
  const bool has_levels = problem.scope == Scope::device && problem.count > shape.first_chunk;
  std::map<std::pair<bool, bool>, cl::Kernel> kernels;
  for (const auto& [first, last] : {std::pair{true, true}, {true, false}, {false, false}, {false, true}}) {
    std::string options = operator_options(problem);
    if (problem.operation == Operation::argmax)
      options += fmt::format(" -DFIRST_LEVEL={:d} -DLAST_LEVEL={:d}", first, last);
    kernels[{first, last}] = build(device, rung, "reduce_level", options);
    if (!has_levels) break;
  }
  const auto launch_one = [=, &device](const Level& level) {
    device.launch(kernels.at({level.first, level.last}), Grid{level.blocks, shape.threads}, *level.from,
                  *level.to, level.count, level.chunk, level.survivors);
  };
  const auto launch_all = [=, &problem](const Levels& levels) {
    std::vector<const Buffer*> partials;
    for (const Level& level : levels) partials.push_back(level.to);
    const Buffer* input = levels.front().from;
    const Buffer* output = levels.back().to;
    reduce(
        input, output, partials.data(), problem.count, shape.first_chunk,
        [&](Index groups, const Buffer* from, const Buffer* to, Index count, Index chunk, int survivors) {
          launch_one({from == input, to == output, from, to, count, chunk, groups, shape.threads, survivors});
        });
  };
  return reduce_in_levels(problem, buffers, shape, launch_one, launch_all);
}

Launch prepare_tree(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return prepare_levels(device, problem, buffers, "reduce_tree",
                        plain_shape(problem, static_cast<int>(device.group_size())),
                        [](auto... arguments) { tree::reduce(arguments...); });
}

Launch prepare_long_chunks(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  const auto threads = static_cast<int>(device.group_size());
  return prepare_levels(device, problem, buffers, "reduce_long_chunks",
                        long_shape(problem, device, threads, 8 * threads),
                        [](auto... arguments) { long_chunks::reduce(arguments...); });
}

Launch prepare_hillis_steele(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const auto launch = launcher(device, "scan_hillis_steele", {"take_in", "shift"}, operator_options(problem));
  return follow_hillis_steele(
      problem, buffers, [&, launch](const Buffer& spare, const AfterPass& after_pass) {
        hillis_steele::scan(&buffers[ScanProblem::input], &buffers[ScanProblem::output], &spare,
                            problem.count, problem.segment(), problem.inclusive, std::cref(launch),
                            std::cref(after_pass));
      });
}

Launch prepare_blelloch(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const auto launch =
      launcher(device, "scan_blelloch", {"sweep", "clear_roots", "take_input"}, operator_options(problem));
  return follow_blelloch(problem, buffers, [&, launch](const AfterPass& after_pass) {
    blelloch::scan(&buffers[ScanProblem::input], &buffers[ScanProblem::output], problem.count,
                   problem.segment(), problem.inclusive, std::cref(launch), std::cref(after_pass));
  });
}

Launch prepare_reduce_then_scan(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  constexpr Index items = 11;
  const auto launch = launcher(device, "scan_reduce_then_scan", {"total_chunks", "scan_chunks"},
                               fmt::format("{} -DITEMS={}", operator_options(problem), items));
  const bool chained = problem.scope == Scope::device;
  const Index threads = device.group_size();
  const Index chunk = chained ? filling_chunk(device, problem.count, items * threads) : problem.segment();
  const Index totals_count = chained ? divide_up(problem.count, chunk) : 0;
  const Buffer& totals = buffers.scratch(totals_count * size_of(problem.type));
  const auto run = [=, &problem, &buffers, &totals](Steps&) {
    reduce_then_scan::scan(&buffers[ScanProblem::input], &buffers[ScanProblem::output], &totals,
                           problem.count, chunk, chained, problem.inclusive, threads, std::cref(launch));
  };
  return {.run = run, .sum_depth = (2 * chunk + totals_count) / threads + 48};
}

Launch prepare_bitonic(OpenClDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&](auto order) {
    const auto launch = launcher(device, "sort_bitonic", {"number_keys", "compare_pairs"},
                                 fmt::format("-DBITS={} -DFLIP={:#x} -DIS_FLOAT={:d}", opencl_bits(problem),
                                             order.flip, order.is_float));
    return follow_bitonic(problem, buffers, [&, launch](const Buffer& origins, const AfterPass& after_pass) {
      bitonic::sort(&buffers[SortProblem::input], &buffers[SortProblem::output], &origins, problem.count,
                    problem.segment(), std::cref(launch), std::cref(after_pass));
    });
  });
}

template <bool is_shared>
Launch prepare_histogram(OpenClDevice& device, const HistogramProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel =
      build(device, is_shared ? "histogram_shared_atomics" : "histogram_global_atomics", "count_values",
            fmt::format("-DVALUE={} -DEDGE={}", opencl_name(problem.type), opencl_name(problem.edge_type())));
  const Grid grid{striding_blocks(device, problem.count, device.group_size()), device.group_size()};
  return {[=, &device, &problem, &buffers](Steps& steps) {
    const Buffer& counts = buffers[HistogramProblem::output];
    device.fill(counts, 0);
    steps.in_slices(problem.count, HistogramProblem::work_per_value, [&](Index begin, Index count) {
      device.launch(kernel, grid, buffers[HistogramProblem::input], counts, begin, begin + count,
                    buffers[HistogramProblem::edges], problem.bins, problem.scale());
    });
  }};
}

KernelInfo rung(KernelInfo info, const std::string& file) {
  return as_textbook(std::move(info), "compute/labs/primitives/opencl/" + file);
}

}  // namespace

Kernels opencl_textbook_family() {
  const KernelInfo long_chunks_info{
      .experiment = "reduce",
      .name = "long-stretches",
      .idea = "The same tree, after each work-item has folded many elements by itself.",
      .limit = only_at(Scope::device)};
  return {with_last_pass(prepare_atomics, rung(atomics_info(), "reduce_atomics.cl")),
          with_last_pass(prepare_tree, rung(tree_info(), "reduce_tree.cl")),
          with_last_pass(prepare_long_chunks, rung(long_chunks_info, "reduce_long_chunks.cl")),
          with_last_pass(prepare_hillis_steele, rung(hillis_steele_info(), "scan_hillis_steele.cl")),
          with_last_pass(prepare_blelloch, rung(blelloch_info(), "scan_blelloch.cl")),
          with_last_pass(prepare_reduce_then_scan, rung(reduce_then_scan_info(), "scan_reduce_then_scan.cl")),
          with_last_pass(prepare_bitonic, rung(bitonic_info(), "sort_bitonic.cl")),
          make_kernel(prepare_histogram<false>, rung(global_atomics_info(), "histogram_global_atomics.cl")),
          make_kernel(prepare_histogram<true>, rung(shared_atomics_info(), "histogram_shared_atomics.cl"))};
}

}  // namespace gx::primitives
