// A radix sort by whole bytes, in half the passes of sort_radix.cl. A group first sorts its tile in local
// memory (tile_sort.cl). Keys for the same pile are then neighbours, and their writes merge.
//
// A pass is still three launches, so no group waits for another, and they may run in any order.
#include "compute/labs/primitives/opencl/tile_sort.cl"

#define DIGITS 256
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_ITEMS, 1, 1)))

// Only the last tile may have fewer keys than TILE, and only it pays for checking each one's place.
int keys_in(long tile, long count) { return min(count - tile * TILE, (long)TILE); }

void count_tile(__global const Bits* keys, int valid, Bits flip, int shift, __local uint* counts) {
  const int item = get_local_id(0);
  if (valid == TILE) {
    Bits own[RUN];
    UNROLL for (int i = 0; i < RUN; ++i) own[i] = keys[i * GROUP_ITEMS + item];
    UNROLL for (int i = 0; i < RUN; ++i) atomic_inc(&counts[byte_of(own[i], flip, shift)]);
  } else {
    for (int i = item; i < valid; i += GROUP_ITEMS) atomic_inc(&counts[byte_of(keys[i], flip, shift)]);
  }
}

void save_counts(__local const uint* counts, __global uint* row) {
  for (int digit = get_local_id(0); digit < DIGITS; digit += GROUP_ITEMS) row[digit] = counts[digit];
}

// A group counts a chunk of tiles. It saves its counts so far after each tile, and again at the end.
KERNEL void count_digits(__global const Bits* keys, long count, int chunk_tiles, Bits flip, int shift,
                         __global uint* tile_counts, __global uint* chunk_counts) {
  __local uint counts[DIGITS];
  for (int digit = get_local_id(0); digit < DIGITS; digit += GROUP_ITEMS) counts[digit] = 0;
  const long first = get_group_id(0) * chunk_tiles;
  for (long tile = first; tile < first + chunk_tiles && tile * TILE < count; ++tile) {
    barrier(CLK_LOCAL_MEM_FENCE);
    count_tile(keys + tile * TILE, keys_in(tile, count), flip, shift, counts);
    barrier(CLK_LOCAL_MEM_FENCE);
    save_counts(counts, tile_counts + tile * DIGITS);
  }
  save_counts(counts, chunk_counts + get_group_id(0) * DIGITS);
}

// Each chunk's counts become those of all the chunks before it, and one more row gets the totals. A group
// takes SCANNED_DIGITS digits, and its items share out the chunks.
KERNEL void scan_counts(__global uint* chunk_counts, int chunks) {
  __local uint sums[GROUP_ITEMS];
  const int item = get_local_id(0);
  __global uint* column = chunk_counts + get_group_id(0) * SCANNED_DIGITS + item % SCANNED_DIGITS;
  const int share = (chunks - 1) / (GROUP_ITEMS / SCANNED_DIGITS) + 1;
  const int begin = item / SCANNED_DIGITS * share;
  const int end = min(chunks, begin + share);
  uint sum = 0;
#pragma unroll 8
  for (int chunk = begin; chunk < end; ++chunk) sum += column[chunk * DIGITS];
  sums[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  sum = 0;
  for (int other = item % SCANNED_DIGITS; other < item; other += SCANNED_DIGITS) sum += sums[other];
#pragma unroll 8
  for (int chunk = begin; chunk < end; ++chunk) {
    const uint own = column[chunk * DIGITS];
    column[chunk * DIGITS] = sum;
    sum += own;
  }
  if (item >= GROUP_ITEMS - SCANNED_DIGITS) column[chunks * DIGITS] = sum;
}

void load_key(__local Tile* tile, int i, __global const Bits* keys, __global const uint* values) {
  tile->keys[i] = keys[i];
  if (PAIRS) tile->values[i] = values[i];
}

// The padding is the last possible key, which stays behind all the real ones.
void load_tile(__local Tile* tile, int valid, __global const Bits* keys, __global const uint* values,
               Bits flip) {
  const int item = get_local_id(0);
  if (valid == TILE) {
    UNROLL for (int i = 0; i < TILE; i += GROUP_ITEMS) load_key(tile, i + item, keys, values);
  } else {
    const Bits padding = IS_FLOAT && ~flip > flip ? ~(Bits)0 : ~flip;
    for (int i = item; i < valid; i += GROUP_ITEMS) load_key(tile, i, keys, values);
    for (int i = valid + item; i < TILE; i += GROUP_ITEMS) tile->keys[i] = padding;
  }
}

// How far the keys of each digit move, from the sorted tile to the output. They are passed by the other
// tiles' keys of lower digits, and by the earlier tiles' keys of their own.
void find_moves(__global const uint* tile_counts, __global const uint* chunk_counts, uint chunk_tiles,
                int chunks, __local uint* moves, __local ScanSpace* space) {
  const uint tile = get_group_id(0);
  const int first = get_local_id(0) * (DIGITS / GROUP_ITEMS);
  tile_counts += (long)tile * DIGITS;
  uint lower = 0;
  UNROLL for (int i = 0; i < DIGITS / GROUP_ITEMS; ++i) {
    const int digit = first + i;
    const uint earlier_in_chunk = tile % chunk_tiles == 0 ? 0 : tile_counts[digit - DIGITS];
    const uint own = tile_counts[digit] - earlier_in_chunk;
    moves[digit] = lower + chunk_counts[tile / chunk_tiles * DIGITS + digit] + earlier_in_chunk;
    lower += chunk_counts[chunks * DIGITS + digit] - own;
  }
  lower = scan_group(lower, space).before;
  UNROLL for (int i = 0; i < DIGITS / GROUP_ITEMS; ++i) moves[first + i] += lower;
}

void store_key(__local const Tile* tile, int i, __local const uint* moves, Bits flip, int shift,
               __global Bits* keys, __global uint* values) {
  const Bits key = tile->keys[i];
  const uint place = moves[byte_of(key, flip, shift)] + i;
  keys[place] = key;
  if (PAIRS) values[place] = tile->values[i];
}

KERNEL void deal_keys(__global const Bits* keys, __global const uint* values, long count, int chunk_tiles,
                      Bits flip, int shift, __global const uint* tile_counts,
                      __global const uint* chunk_counts, int chunks, __global Bits* dealt_keys,
                      __global uint* dealt_values) {
  __local Tile tile;
  __local ScanSpace space;
  __local uint moves[DIGITS];
  const int item = get_local_id(0);
  const long first = (long)get_group_id(0) * TILE;
  const int valid = keys_in(get_group_id(0), count);

  load_tile(&tile, valid, keys + first, values + (PAIRS ? first : 0), flip);
  find_moves(tile_counts, chunk_counts, chunk_tiles, chunks, moves, &space);
#pragma unroll 1
  for (int bits = 0; bits < 8; bits += 4) sort_by_four_bits(&tile, flip, shift + bits, &space);

  if (valid == TILE) {
    UNROLL for (int i = 0; i < TILE; i += GROUP_ITEMS)
        store_key(&tile, i + item, moves, flip, shift, dealt_keys, dealt_values);
  } else {
    for (int i = item; i < valid; i += GROUP_ITEMS)
      store_key(&tile, i, moves, flip, shift, dealt_keys, dealt_values);
  }
}
