#include "compute/labs/primitives/levels.h"

#include <fmt/format.h>

#include <cstring>

#include "compute/labs/primitives/chunks.h"

namespace gx::primitives {
namespace {

constexpr Index widest_result = 8;

/// Lays the survivors of a level that stopped early out under the inputs that they started at.
/// `spacing` is the number of inputs that each of the level's elements stands for.
TraceStep trace_survivors(const ReduceProblem& problem, const Level& level, Index spacing, Steps& steps) {
  const Array survivors = steps.read(*level.to, problem.output_type(), level.blocks * level.survivors);
  const Index width = size_of(problem.output_type());
  const bool folds = level.survivors == level.threads;
  TraceStep step{.label = folds ? "each thread's own" : fmt::format("stride {}", level.survivors * spacing),
                 .state = Array(problem.output_type(), {problem.count})};
  std::memset(step.state.writable(), 0, step.state.bytes());
  for (Index i = 0; i < level.count; ++i) {
    const Index place = i % level.chunk;
    if (!folds && place >= Index{2} * level.survivors) continue;
    const Index survivor = place % level.survivors;
    const Index column = (i - place + survivor) * spacing;
    step.links.push_back({i * spacing, column});
    step.operations += place == survivor ? 0 : 1;
    std::memcpy(step.state.writable() + column * width,
                survivors.data() + (i / level.chunk * level.survivors + survivor) * width, width);
  }
  return step;
}

/// Runs a level once for each step of its tree, stopping there.
void trace_level(const ReduceProblem& problem, Level level, Index spacing, const Buffer& snapshot,
                 const std::function<void(const Level&)>& launch, Steps& steps) {
  level.last = true;
  level.to = &snapshot;
  for (level.survivors = level.threads; level.survivors > 0; level.survivors /= 2) {
    if (level.survivors >= std::min(level.chunk, level.count)) continue;
    launch(level);
    steps.record(trace_survivors(problem, level, spacing, steps));
  }
}

}  // namespace

LevelShape plain_shape(const ReduceProblem& problem, int most_threads) {
  const int threads = std::min(problem.threads(), most_threads);
  return {threads, problem.scope == Scope::device ? threads : problem.segment(), threads};
}

LevelShape long_shape(const ReduceProblem& problem, const Device& device, int threads, Index tile) {
  return {threads, filling_chunk(device, problem.count, tile), filling_blocks(device)};
}

Launch reduce_in_levels(const ReduceProblem& problem, Buffers& buffers, LevelShape shape,
                        const std::function<void(const Level&)>& launch,
                        const std::function<void(const Levels&)>& launch_all) {
  const Index partial_bytes =
      problem.operation == Operation::argmax ? 2 * widest_result : size_of(problem.type);
  Levels levels;
  Index sum_depth = 0;
  for (Level level{.first = true,
                   .to = &buffers[ReduceProblem::input],
                   .blocks = problem.count,
                   .threads = shape.threads};
       !level.last; level.first = false) {
    level.from = level.to;
    level.count = level.blocks;
    level.chunk = level.first ? shape.first_chunk : shape.later_chunk;
    level.blocks = problem.scope == Scope::device ? std::max<Index>(1, divide_up(level.count, level.chunk))
                                                  : problem.segments();
    level.last = problem.scope != Scope::device || level.blocks == 1;
    level.to = level.last ? &buffers[ReduceProblem::output] : &buffers.scratch(level.blocks * partial_bytes);
    levels.push_back(level);
    sum_depth +=
        divide_up(level.chunk, level.threads) + 14;  // a thread's own, its vector's lanes, and the tree
  }
  const Buffer& snapshot = buffers.scratch(
      problem.count <= largest_trace ? levels.front().blocks * shape.threads * widest_result : 0);

  const auto run = [=, &problem, &snapshot](Steps& steps) {
    if (launch_all && problem.scope == Scope::device) {
      launch_all(levels);
    } else if (levels.front().blocks > 0) {
      std::ranges::for_each(levels, std::cref(launch));
    }
    if (!steps.tracing()) return;
    Index spacing = 1;
    for (const Level& level : levels) {
      trace_level(problem, level, spacing, snapshot, launch, steps);
      spacing *= level.chunk;
    }
  };
  return {.run = run, .sum_depth = sum_depth};
}

}  // namespace gx::primitives
