// A GPU block's reduction tree, played by a loop: an array stands for shared memory, and each pass of
// the inner loop for what the threads do between two barriers.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/levels.h"

namespace gx::primitives {
namespace {

template <class Op>
void reduce_block(const Level& level, Index block) {
  using Partial = typename Op::Partial;
  const Op combine;
  std::array<Partial, 1024> tree;  // NOLINT(*-member-init): filled below, as far as it is used
  std::fill_n(tree.begin(), level.threads, Op::identity());
  const Index begin = block * level.chunk;
  for (Index i = begin; i < std::min(level.count, begin + level.chunk); ++i) {
    Partial& mine = tree[(i - begin) & (level.threads - 1)];
    mine = combine(mine, level.first ? Op::lift(level.from->as<typename Op::Value>()[i], i)
                                     : level.from->as<Partial>()[i]);
  }

  for (int half = level.threads / 2; half >= level.survivors; half /= 2) {
    for (int thread = 0; thread < half; ++thread) tree[thread] = combine(tree[thread], tree[thread + half]);
  }

  if (!level.last) level.to->as<Partial>()[block] = tree[0];
  for (int thread = 0; level.last && thread < level.survivors; ++thread) {
    level.to->as<typename Op::Result>()[block * level.survivors + thread] = Op::finish(tree[thread]);
  }
}

Launch prepare(CpuDevice& /*device*/, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    return reduce_in_levels(problem, buffers, plain_shape(problem), [](const Level& level) {
#pragma omp parallel for if (level.count > cpu_chunk)
      for (Index block = 0; block < level.blocks; ++block) reduce_block<Op>(level, block);
    });
  });
}

}  // namespace

Kernel cpu_reduce_tree() { return with_last_pass(prepare, tree_info()); }

}  // namespace gx::primitives
