// A radix sort never compares keys. Each pass deals them into 16 piles by four of their bits, keeping
// their order within a pile. It is a reduce-then-scan in three launches, so no group waits for another:
// count each chunk's digits, scan the counts, and deal each chunk out from its offsets.
typedef BITS Bits;

#include "compute/labs/primitives/sort_key.h"

#define DIGITS 16
#define DIGIT_OF(key) ((uint)(sort_key((key), flip, is_float) >> shift) & (DIGITS - 1))

// The sum of the earlier items' values.
uint sum_before(uint mine, __local uint* sums) {
  const int item = get_local_id(0);
  uint sum = mine;
  for (int stride = 1; stride < GROUP_SIZE; stride *= 2) {
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= stride) sum += sums[item - stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return sum - mine;
}

// Counts lie digit by digit, so that their scan puts all of one pile before the next.
__kernel void count_digits(__global const Bits* keys, long count, long length, Bits flip, int is_float,
                           int shift, __global uint* counts) {
  __local uint mine[DIGITS][GROUP_SIZE];
  const int item = get_local_id(0);
  const long begin = get_group_id(0) * length;
  for (int digit = 0; digit < DIGITS; ++digit) mine[digit][item] = 0;
  for (long i = begin + item; i < min(count, begin + length); i += GROUP_SIZE)
    ++mine[DIGIT_OF(keys[i])][item];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item >= DIGITS) return;
  uint total = 0;
  for (int other = 0; other < GROUP_SIZE; ++other)
    total += mine[item][(other + item) % GROUP_SIZE];  // staggered across banks
  counts[item * get_num_groups(0) + get_group_id(0)] = total;
}

__kernel void scan_counts(__global uint* counts, long count) {
  __local uint sums[GROUP_SIZE];
  const long share = (count + GROUP_SIZE - 1) / GROUP_SIZE;
  const long begin = get_local_id(0) * share;
  const long end = min(count, begin + share);
  uint sum = 0;
  for (long i = begin; i < end; ++i) sum += counts[i];
  sum = sum_before(sum, sums);
  for (long i = begin; i < end; ++i) {
    const uint own = counts[i];
    counts[i] = sum;
    sum += own;
  }
}

__kernel void deal_keys(__global const Bits* keys, __global const uint* values, long count, long length,
                        Bits flip, int is_float, int shift, int pairs, __global const uint* offsets,
                        __global Bits* dealt_keys, __global uint* dealt_values) {
  // For each digit and item: first a count, and after the scan a rank within the tile.
  __local ushort ranks[DIGITS * GROUP_SIZE + 1];
  __local uint sums[GROUP_SIZE];
  __local uint pile_end[DIGITS];
  __local uint rank_to_place[DIGITS];
  const int item = get_local_id(0);
  const long begin = get_group_id(0) * length;
  const long end = min(count, begin + length);
  if (item < DIGITS) pile_end[item] = offsets[item * get_num_groups(0) + get_group_id(0)];

  for (long tile = begin; tile < end; tile += GROUP_SIZE * ITEMS) {
    // Each item takes a run of neighbours, so that the items' order is the keys' order.
    const long first = tile + item * ITEMS;
    const long last = min(end, first + ITEMS);
    for (int digit = 0; digit < DIGITS; ++digit) ranks[digit * GROUP_SIZE + item] = 0;
    for (long i = first; i < last; ++i) ++ranks[DIGIT_OF(keys[i]) * GROUP_SIZE + item];
    barrier(CLK_LOCAL_MEM_FENCE);

    uint rank = 0;
    for (int i = 0; i < DIGITS; ++i) rank += ranks[item * DIGITS + i];
    rank = sum_before(rank, sums);
    for (int i = 0; i < DIGITS; ++i) {
      const uint own = ranks[item * DIGITS + i];
      ranks[item * DIGITS + i] = rank;
      rank += own;
    }
    if (item == GROUP_SIZE - 1) ranks[DIGITS * GROUP_SIZE] = rank;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item < DIGITS) {
      rank_to_place[item] = pile_end[item] - ranks[item * GROUP_SIZE];
      pile_end[item] = rank_to_place[item] + ranks[(item + 1) * GROUP_SIZE];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (long i = first; i < last; ++i) {
      const uint digit = DIGIT_OF(keys[i]);
      const uint place = rank_to_place[digit] + ranks[digit * GROUP_SIZE + item]++;
      dealt_keys[place] = keys[i];
      if (pairs) dealt_values[place] = values[i];
    }
  }
}
