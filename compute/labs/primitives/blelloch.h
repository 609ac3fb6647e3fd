// Blelloch's scan takes twice the passes of Hillis and Steele's, but only 2n operations.
//
// The up-sweep is a reduction that leaves each subtree's total in its last element. The root is then
// cleared. In the down-sweep each node hands its prefix to its left child, and to its right child
// that prefix combined with the left child's total.
#ifndef GX_PRIMITIVES_BLELLOCH_H
#define GX_PRIMITIVES_BLELLOCH_H

#include "compute/labs/primitives/network.h"

GX_BEGIN_NAMESPACE(gx::primitives)

enum BlellochPhase { copy_in, sweep_up, clear_root, sweep_down, include_own };

/// The last elements of two sibling subtrees. Where the length is no power of two, the stretch's last
/// element stands for the subtree that it cuts short.
GX_FUNCTION struct Pair siblings(struct Pass pass, int64_t item) {
  const struct Place place = place_of(pass, item);
  const int64_t left = place.first + (2 * place.number + 1) * pass.stride - 1;
  const struct Pair pair = {left, left + pass.stride < place.last ? left + pass.stride : place.last};
  return pair;
}

GX_FOR_EACH_OPERATOR
GX_FUNCTION void blelloch_step(struct Pass pass, GX_GLOBAL const Value* input, GX_GLOBAL Value* tree,
                               int64_t item) {
  if (pass.phase == sweep_up || pass.phase == sweep_down) {
    const struct Pair pair = siblings(pass, item);
    if (pair.low >= pair.high) return;
    const Value left = tree[pair.low];
    const Value right = tree[pair.high];
    tree[pair.high] = GX_COMBINE(left, right);
    if (pass.phase == sweep_down) tree[pair.low] = right;
  } else if (pass.phase == clear_root) {
    tree[place_of(pass, item).last] = GX_IDENTITY;
  } else if (item < pass.count) {
    tree[item] = pass.phase == copy_in ? input[item] : GX_COMBINE(tree[item], input[item]);
  }
}

GX_END_NAMESPACE
#endif
