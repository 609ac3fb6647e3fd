// One pass: each element is read once and written once, as in a copy. A group loads its tile into registers,
// scans it, gets the total of the earlier tiles (look_back.cl), and stores.
//
// A group loads nothing while it looks back, so the tiles are as large as the registers allow. Only one total
// from each vector of 16 bytes passes through local memory.
#include "compute/labs/primitives/opencl/operators.cl"

#define WIDTH (16 / (int)sizeof(Value))
#define TILE (GROUP_ITEMS * VECTORS * WIDTH)

#include "compute/labs/primitives/opencl/look_back.cl"

typedef union {
  uint4 bits;
  Value at[WIDTH];
} Vector;

// Neighbouring items have neighbouring vectors, so that their loads and stores merge.
int place_of(int vector) { return vector * GROUP_ITEMS + get_local_id(0); }

// Only the last tile may have fewer `valid` values, and only it pays for checking each one's place.
void load_vectors(__global const Value* tile, int valid, Vector* vectors) {
  if (valid == TILE) {
    UNROLL for (int v = 0; v < VECTORS; ++v) vectors[v].bits = ((__global const uint4*)tile)[place_of(v)];
    return;
  }
  UNROLL for (int v = 0; v < VECTORS; ++v) {
    const int first = place_of(v) * WIDTH;
    UNROLL for (int i = 0; i < WIDTH; ++i) vectors[v].at[i] =
        first + i < valid ? tile[first + i] : identity();
  }
}

void store_vector(__global Value* tile, int valid, int place, Vector vector) {
  if (valid == TILE) {
    ((__global uint4*)tile)[place] = vector.bits;
    return;
  }
  UNROLL for (int i = 0; i < WIDTH; ++i) {
    if (place * WIDTH + i < valid) tile[place * WIDTH + i] = vector.at[i];
  }
}

Value total_of(Vector vector) {
  Value total = vector.at[0];
  UNROLL for (int i = 1; i < WIDTH; ++i) total = combine(total, vector.at[i]);
  return total;
}

// Publishes the tile's total and returns it. Each vector's total becomes what comes before it in the tile.
// For that an item takes a run of neighbours. VECTORS is odd, so the runs start in different banks.
Value scan_totals(__local Value* totals, __global Status* status, __local ScanSpace* space) {
  __local Value* run = totals + get_local_id(0) * VECTORS;
  Value running = identity();
  UNROLL for (int i = 0; i < VECTORS; ++i) running = combine(running, run[i]);
  const Scanned runs = scan_group(running, space);
  publish(status, own_total, runs.total);

  running = runs.before;
  UNROLL for (int i = 0; i < VECTORS; ++i) {
    const Value next = combine(running, run[i]);
    run[i] = running;
    running = next;
  }
  return runs.total;
}

Vector scan_vector(Vector vector, Value before_tile, Value running, bool inclusive) {
  UNROLL for (int i = 0; i < WIDTH; ++i) {
    const Value next = combine(running, vector.at[i]);
    vector.at[i] = combine(before_tile, inclusive ? next : running);
    running = next;
  }
  return vector;
}

__kernel __attribute__((reqd_work_group_size(GROUP_ITEMS, 1, 1))) void scan_tiles(__global const Value* input,
                                                                                  __global Value* output,
                                                                                  __global Status* statuses,
                                                                                  long count, int inclusive,
                                                                                  int backwards) {
  __local Value totals[GROUP_ITEMS * VECTORS];
  __local ScanSpace space;
  __local int window_end;
  const int tile = backwards ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
  const long first = (long)tile * TILE;
  const int valid = min(count - first, (long)TILE);

  Vector vectors[VECTORS];
  load_vectors(input + first, valid, vectors);
  UNROLL for (int v = 0; v < VECTORS; ++v) totals[place_of(v)] = total_of(vectors[v]);
  barrier(CLK_LOCAL_MEM_FENCE);

  const Value total = scan_totals(totals, statuses + tile, &space);
  const Value before_tile = look_back(input, statuses, tile, &space, &window_end);
  publish(statuses + tile, running_total, combine(before_tile, total));

  UNROLL for (int v = 0; v < VECTORS; ++v) {
    const Vector scanned = scan_vector(vectors[v], before_tile, totals[place_of(v)], inclusive);
    store_vector(output + first, valid, place_of(v), scanned);
  }
}
