// A stable sort of one tile in local memory, by four bits of its keys. It needs no votes within a warp: each
// item takes a run of neighbouring keys and counts their digits by itself. A scan of all those counts, digit
// by digit and item by item, then says where each item's keys of each digit go.
typedef BITS Bits;

#include "compute/labs/primitives/sort_key.h"

typedef uint Value;
Value identity() { return 0; }
Value combine(Value a, Value b) { return a + b; }

#include "compute/labs/primitives/opencl/group_scan.cl"

#define TILE (GROUP_ITEMS * RUN)

// A word holds an item's counters for digits d and d + 8, so that one addition scans both. The padding lets
// the items take one word each, or eight, from different banks.
#define PADDED(word) ((word) + (word) / (GROUP_ITEMS < 32 ? GROUP_ITEMS : 32))

typedef struct {
  Bits keys[TILE];
  uint values[PAIRS ? TILE : 1];
  uint counters[8 * PADDED(GROUP_ITEMS)];
} Tile;

uint byte_of(Bits key, Bits flip, int shift) { return (uint)(sort_key(key, flip, IS_FLOAT) >> shift) % 256; }

__local uint* own_word(__local Tile* tile, uint digit) {
  return tile->counters + digit % 8 * PADDED(GROUP_ITEMS) + PADDED((uint)get_local_id(0));
}

// Adds one to this item's counter, and returns what it was. No other item shares the word, but a GPU's atomic
// is one instruction, and the next need not wait for it.
uint increment(__local Tile* tile, uint digit) {
  __local uint* word = own_word(tile, digit);
  const uint shift = digit * 2 & 16;
  const uint one = 1U << shift;
  return (IS_GPU ? atomic_add(word, one) : (*word += one) - one) >> shift & 0xFFFF;
}

// Turns every count into a place in the tile.
void scan_counters(__local Tile* tile, __local ScanSpace* space) {
  __local uint* words = tile->counters + PADDED(8 * (uint)get_local_id(0));
  uint before[8];
  uint sum = 0;
  UNROLL for (int i = 0; i < 8; ++i) {
    before[i] = sum;
    sum += words[i];
  }
  const Scanned items = scan_group(sum, space);
  const uint first = items.before + (items.total << 16);  // the high digits follow all the low ones
  UNROLL for (int i = 0; i < 8; ++i) words[i] = first + before[i];
}

// RUN is odd, so the runs start in different banks.
void sort_by_four_bits(__local Tile* tile, Bits flip, int shift, __local ScanSpace* space) {
  const int first = get_local_id(0) * RUN;
  Bits keys[RUN];
  uint values[RUN];
  UNROLL for (int i = 0; i < RUN; ++i) {
    keys[i] = tile->keys[first + i];
    if (PAIRS) values[i] = tile->values[first + i];
  }
  UNROLL for (int digit = 0; digit < 8; ++digit) * own_word(tile, digit) = 0;
  UNROLL for (int i = 0; i < RUN; ++i) increment(tile, byte_of(keys[i], flip, shift) % 16);
  barrier(CLK_LOCAL_MEM_FENCE);

  scan_counters(tile, space);
  barrier(CLK_LOCAL_MEM_FENCE);

  UNROLL for (int i = 0; i < RUN; ++i) {
    const uint place = increment(tile, byte_of(keys[i], flip, shift) % 16);
    tile->keys[place] = keys[i];
    if (PAIRS) tile->values[place] = values[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
