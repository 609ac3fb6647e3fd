#include "compute/labs/primitives/passes.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace gx::primitives {
namespace {

/// A thread moves a dozen bytes or so, in which time a tuned GEMM does about this many flops.
constexpr double work_per_thread = 200;

/// How many of the strides 1, 2, 4 and so on fit inside a segment.
Index stride_count(const ArrayProblem& problem) {
  const Index length = std::clamp<Index>(problem.count, 1, problem.segment());
  return std::bit_width(static_cast<std::uint64_t>(length - 1));
}

/// The last element of the segment that holds element `i`.
Index segment_last(const ArrayProblem& problem, Index i) {
  return std::min(i - i % problem.segment() + problem.segment(), problem.count) - 1;
}

/// A step in which every place keeps its value, for the algorithm to add to.
TraceStep plain_step(std::string label, Array state) {
  TraceStep step{.label = std::move(label), .state = std::move(state)};
  for (Index i = 0; i < step.state.size(); ++i) step.links.push_back({i, i});
  return step;
}

/// The place loses its value, and gets the one from elsewhere.
void relink(TraceStep& step, Index from, Index place) {
  std::erase_if(step.links, [place](const TraceStep::Link& link) { return link.to == place; });
  step.links.push_back({from, place});
}

void combine_into(TraceStep& step, Index from, Index place) {
  step.links.push_back({from, place});
  ++step.operations;
}

TraceStep trace_hillis_steele(const ScanProblem& problem, bool shifts, Index stride, Array state) {
  TraceStep step = plain_step(
      shifts ? (stride > 0 ? "shift right" : "copy") : fmt::format("stride {}", stride), std::move(state));
  for (Index i = 0; i < problem.count; ++i) {
    const bool reaches = i % problem.segment() >= stride;
    if (shifts) relink(step, reaches ? i - stride : TraceStep::from_identity, i);
    if (!shifts && reaches) combine_into(step, i - stride, i);
  }
  return step;
}

TraceStep trace_blelloch(const ScanProblem& problem, std::string_view pass, Index stride, Array state) {
  const bool sweeps = pass == "up" || pass == "down";
  const char* other_label = pass == "clear" ? "clear the root" : "add own input";
  TraceStep step =
      plain_step(sweeps ? fmt::format("{}, stride {}", pass, stride) : other_label, std::move(state));
  for (Index i = 0; i < problem.count; ++i) {
    const Index last = segment_last(problem, i);
    if (pass == "clear" && i == last) relink(step, TraceStep::from_identity, i);
    if (pass == "include") combine_into(step, TraceStep::from_input, i);
    const bool is_left_child = i % problem.segment() % (2 * stride) == stride - 1 && i < last;
    if (!sweeps || !is_left_child) continue;
    const Index right = std::min(i + stride, last);
    combine_into(step, i, right);
    if (pass == "down") relink(step, right, i);
  }
  return step;
}

/// `origins` are those before the pass, and become those after it.
TraceStep trace_bitonic(const SortProblem& problem, bool mirror, Index stride, Array state,
                        std::vector<std::uint32_t>& origins, const Array& new_origins) {
  TraceStep step = plain_step(
      mirror ? fmt::format("mirror in {}s", 2 * stride) : fmt::format("stride {}", stride), std::move(state));
  for (Index low = 0; low < problem.count; ++low) {
    const Index place = low % problem.segment();
    const Index high = low - place + (place ^ (mirror ? 2 * stride - 1 : stride));
    if (high < low || high > segment_last(problem, low)) continue;
    ++step.operations;
    step.comparisons.push_back({low, high});
    if (new_origins.data<std::uint32_t>()[low] == origins[low]) continue;
    step.links[low].from = high;
    step.links[high].from = low;
  }
  std::copy_n(new_origins.data<std::uint32_t>(), problem.count, origins.begin());
  return step;
}

}  // namespace

Launch follow_hillis_steele(const ScanProblem& problem, Buffers& buffers,
                            const std::function<void(const Buffer& spare, const AfterPass&)>& scan) {
  const Index passes = std::max<Index>(1, stride_count(problem) + (problem.inclusive ? 0 : 1));
  const Buffer& output = buffers[ScanProblem::output];
  const Buffer& spare = buffers.scratch(output.bytes());
  const auto run = [=, &problem, &output, &spare](Steps& steps) {
    Index passes_left = passes;
    scan(spare, [&](std::string_view pass, Index stride) {
      const Buffer& written = --passes_left % 2 == 0 ? output : spare;
      if (steps.tracing())
        steps.record(trace_hillis_steele(problem, pass == "shift", stride,
                                         steps.read(written, problem.type, problem.count)));
      steps.pace(work_per_thread * static_cast<double>(problem.count));
    });
  };
  return {.run = run, .sum_depth = passes};
}

Launch follow_blelloch(const ScanProblem& problem, Buffers& buffers,
                       const std::function<void(const AfterPass&)>& scan) {
  const auto run = [=, &problem, &tree = buffers[ScanProblem::output]](Steps& steps) {
    scan([&](std::string_view pass, Index stride) {
      if (steps.tracing())
        steps.record(trace_blelloch(problem, pass, stride, steps.read(tree, problem.type, problem.count)));
      steps.pace(work_per_thread * static_cast<double>(problem.count) / static_cast<double>(stride));
    });
  };
  return {.run = run, .sum_depth = 2 * stride_count(problem) + (problem.inclusive ? 3 : 2)};
}

Launch follow_bitonic(const SortProblem& problem, Buffers& buffers,
                      const std::function<void(const Buffer& origins, const AfterPass&)>& sort) {
  const Buffer& origins = problem.pairs ? buffers[SortProblem::indices] : buffers.scratch(4 * problem.count);
  return {[=, &problem, &origins, &keys = buffers[SortProblem::output]](Steps& steps) {
    std::vector<std::uint32_t> traced_origins(steps.tracing() ? problem.count : 0);
    std::iota(traced_origins.begin(), traced_origins.end(), 0);
    sort(origins, [&](std::string_view pass, Index stride) {
      if (steps.tracing())
        steps.record(trace_bitonic(problem, pass == "mirror", stride,
                                   steps.read(keys, problem.type, problem.count), traced_origins,
                                   steps.read(origins, ElementType::u32, problem.count)));
      steps.pace(work_per_thread * static_cast<double>(problem.count));
    });
  }};
}

}  // namespace gx::primitives
