#include "compute/labs/primitives/passes.h"

#include <fmt/format.h>

#include <bit>

#include "compute/labs/primitives/bitonic.h"
#include "compute/labs/primitives/blelloch.h"
#include "compute/labs/primitives/hillis_steele.h"

namespace gx::primitives {
namespace {

/// A work-item moves a dozen bytes or so, in which time a tuned GEMM does about this many flops.
constexpr double work_per_item = 200;

/// 1, 2, 4 and so on, for as long as they fit inside a stretch.
std::vector<Index> strides(const ArrayProblem& problem) {
  std::vector<Index> strides;
  for (Index stride = 1; stride < std::min(problem.stretch(), problem.count); stride *= 2)
    strides.push_back(stride);
  return strides;
}

Pass make_pass(const ArrayProblem& problem, int phase, Index stride, Index stretch_items) {
  return {phase,         stride,
          problem.count, problem.stretch(),
          stretch_items, problem.count > 0 ? stretch_items * problem.stretches() : 0};
}

/// A step in which every place keeps its value, for the algorithm to add to.
TraceStep plain_step(std::string label, Array state) {
  TraceStep step{.label = std::move(label), .state = std::move(state)};
  for (Index i = 0; i < step.state.size(); ++i) step.links.push_back({i, i});
  return step;
}

void unlink(TraceStep& step, Index place) {
  std::erase_if(step.links, [place](const TraceStep::Link& link) { return link.to == place; });
}

TraceStep trace_hillis_steele(const Pass& pass, Array state) {
  const bool shifts = pass.phase == shift_along;
  TraceStep step =
      plain_step(shifts ? (pass.stride > 0 ? "shift right" : "copy") : fmt::format("stride {}", pass.stride),
                 std::move(state));
  for (Index i = 0; i < pass.count; ++i) {
    const bool reaches = place_of(pass, i).number >= pass.stride;
    if (shifts) unlink(step, i);
    if (reaches || shifts) step.links.push_back({reaches ? i - pass.stride : TraceStep::from_identity, i});
    step.operations += reaches && !shifts ? 1 : 0;
  }
  return step;
}

TraceStep trace_blelloch(const Pass& pass, Array state) {
  constexpr std::array labels{"copy", "up, stride {}", "clear the root", "down, stride {}", "add own input"};
  TraceStep step =
      plain_step(fmt::format(fmt::runtime(labels.at(pass.phase)), pass.stride), std::move(state));
  for (Index item = 0; item < pass.items; ++item) {
    if (pass.phase == clear_root) {
      unlink(step, place_of(pass, item).last);
      step.links.push_back({TraceStep::from_identity, place_of(pass, item).last});
    } else if (pass.phase == include_own && item < pass.count) {
      step.links.push_back({TraceStep::from_input, item});
      ++step.operations;
    } else if (const Pair pair = siblings(pass, item); pass.stride > 0 && pair.low < pair.high) {
      step.links.push_back({pair.low, pair.high});
      ++step.operations;
      if (pass.phase == sweep_up) continue;
      unlink(step, pair.low);
      step.links.push_back({pair.high, pair.low});
    }
  }
  return step;
}

TraceStep trace_bitonic(const Pass& pass, Array state, const Array& origins_before, const Array& origins) {
  TraceStep step = plain_step(pass.phase == mirror ? fmt::format("mirror in {}s", 2 * pass.stride)
                                                   : fmt::format("stride {}", pass.stride),
                              std::move(state));
  for (Index item = 0; item < pass.items; ++item) {
    const auto [low, high] = bitonic_pair(pass, item);
    if (low >= high) continue;
    ++step.operations;
    step.comparisons.push_back({low, high});
    if (origins.at(low) == origins_before.at(low)) continue;
    step.links[low].from = high;
    step.links[high].from = low;
  }
  return step;
}

}  // namespace

KernelInfo hillis_steele_info() {
  return {.experiment = "scan",
          .name = "hillis-steele",
          .idea = "Every element takes in its neighbour 1, 2, 4, ... places back, in a pass each.",
          .traces = true,
          .main_source = "compute/labs/primitives/hillis_steele.h"};
}

Launch hillis_steele(const ScanProblem& problem, Buffers& buffers, const ScanPass& launch) {
  std::vector<Pass> passes;
  for (const Index stride : strides(problem))
    passes.push_back(make_pass(problem, take_in, stride, problem.stretch()));
  if (!problem.inclusive || passes.empty())
    passes.push_back(make_pass(problem, shift_along, problem.inclusive ? 0 : 1, problem.stretch()));
  const Buffer& spare = buffers.scratch(buffers[ScanProblem::output].bytes());

  const auto run = [=, &problem, &buffers, &spare](Steps& steps) {
    const Buffer* from = &buffers[ScanProblem::input];
    for (std::size_t i = 0; i < passes.size(); ++i) {
      // The two buffers take turns, in such a way that the last pass writes the output.
      const Buffer* to = (passes.size() - i) % 2 == 1 ? &buffers[ScanProblem::output] : &spare;
      launch(passes[i], *from, *to);
      if (steps.tracing())
        steps.record(trace_hillis_steele(passes[i], steps.read(*to, problem.type, problem.count)));
      steps.pace(work_per_item * static_cast<double>(passes[i].items));
      from = to;
    }
  };
  return {.run = run, .sum_depth = std::ssize(passes)};
}

KernelInfo blelloch_info() {
  return {.experiment = "scan",
          .name = "blelloch",
          .idea = "Sweep totals up a tree, then prefixes down it: twice the passes, but only 2n operations.",
          .traces = true,
          .main_source = "compute/labs/primitives/blelloch.h"};
}

Launch blelloch(const ScanProblem& problem, Buffers& buffers, const ScanPass& launch) {
  const Index stretch = problem.stretch();
  std::vector<Pass> passes{make_pass(problem, clear_root, 0, 1)};
  const std::vector<Index> levels = strides(problem);
  for (const Index stride : std::vector(levels.rbegin(), levels.rend())) {
    passes.insert(passes.begin(), make_pass(problem, sweep_up, stride, divide_up(stretch, 2 * stride)));
    passes.push_back(make_pass(problem, sweep_down, stride, divide_up(stretch, 2 * stride)));
  }
  passes.insert(passes.begin(), make_pass(problem, copy_in, 0, stretch));
  if (problem.inclusive) passes.push_back(make_pass(problem, include_own, 0, stretch));

  const auto run = [=, &problem, &buffers](Steps& steps) {
    const Buffer& tree = buffers[ScanProblem::output];
    for (const Pass& pass : passes) {
      launch(pass, buffers[ScanProblem::input], tree);
      if (steps.tracing() && pass.phase != copy_in)
        steps.record(trace_blelloch(pass, steps.read(tree, problem.type, problem.count)));
      steps.pace(work_per_item * static_cast<double>(pass.items));
    }
  };
  return {.run = run, .sum_depth = std::ssize(passes)};
}

KernelInfo bitonic_info() {
  return {
      .experiment = "sort",
      .name = "bitonic",
      .idea = "A fixed network of comparisons that merges ever longer sorted runs, in a pass for each step.",
      .traces = true,
      .main_source = "compute/labs/primitives/bitonic.h"};
}

Launch bitonic(const SortProblem& problem, Buffers& buffers, const SortPass& launch) {
  const auto pairs = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(problem.stretch())) / 2);
  std::vector<Pass> passes;
  for (const Index run_length : strides(problem)) {
    passes.push_back(make_pass(problem, mirror, run_length, pairs));
    for (Index stride = run_length / 2; stride > 0; stride /= 2)
      passes.push_back(make_pass(problem, clean_up, stride, pairs));
  }
  const Buffer& origins = problem.pairs ? buffers[SortProblem::indices] : buffers.scratch(4 * problem.count);

  return {[=, &problem, &buffers, &origins](Steps& steps) {
    const auto read_origins = [&] {
      return steps.tracing() ? steps.read(origins, ElementType::u32, problem.count) : Array();
    };
    launch(make_pass(problem, number_keys, 0, problem.stretch()), origins);
    for (const Pass& pass : passes) {
      const Array before = read_origins();
      launch(pass, origins);
      if (steps.tracing())
        steps.record(trace_bitonic(pass,
                                   steps.read(buffers[SortProblem::output], problem.type, problem.count),
                                   before, read_origins()));
      steps.pace(2 * work_per_item * static_cast<double>(pass.items));
    }
  }};
}

}  // namespace gx::primitives
