// Register tiles in which nothing waits. While a work-group multiplies one pair of tiles, it fetches the next
// into registers, four elements at a time, and then stores them in a second pair: one barrier does for both.
// A work-item's elements lie in runs of four, so that its neighbours' loads never share a bank.
#include "compute/labs/gemm/opencl/product.cl"

#define WIDTH TILE_ROWS  // and as many columns
#define PITCH (WIDTH + 4)
#define FETCHES (WIDTH * DEPTH / 4 / ITEMS)

/// The row of A, or column of B, and the k at which one of this work-item's fetches starts.
static inline int2 fetch_place(int fetch, bool along_k) {
  const uint element = 4 * (fetch * ITEMS + get_local_id(0));
  return along_k ? (int2)(element / DEPTH, element % DEPTH) : (int2)(element % WIDTH, element / WIDTH);
}

/// From the tile at `corner`, of which `left` lies within the matrix. With `whole`, all of it does.
static inline void fetch_tile(float4* fetched, __global const float* corner, long ld, bool along_k, int2 left,
                              bool whole) {
  UNROLL for (int i = 0; i < FETCHES; ++i) {
    const int2 at = fetch_place(i, along_k);
    __global const float* from = corner + (along_k ? at.x * ld + at.y : at.y * ld + at.x);
    if (whole) {
      fetched[i] = ALIGNED ? *(__global const float4*)from : vload4(0, from);
    } else {
      const int count = at.x < left.x && at.y < left.y ? (along_k ? left.y - at.y : left.x - at.x) : 0;
      fetched[i] = (float4)(count > 0 ? from[0] : 0, count > 1 ? from[1] : 0, count > 2 ? from[2] : 0,
                            count > 3 ? from[3] : 0);
    }
  }
}

/// In local memory a tile is stored by k, whichever its layout was.
static inline void store_tile(__local float* tile, const float4* fetched, bool along_k) {
  UNROLL for (int i = 0; i < FETCHES; ++i) {
    const int2 at = fetch_place(i, along_k);
    __local float* to = tile + at.y * PITCH + at.x;
    if (along_k) {
      to[0] = fetched[i].x;
      to[PITCH] = fetched[i].y;
      to[2 * PITCH] = fetched[i].z;
      to[3 * PITCH] = fetched[i].w;
    } else {
      *(__local float4*)to = fetched[i];
    }
  }
}

static inline void load_runs(float* own, int count, __local const float* first, int lanes) {
  UNROLL for (int i = 0; i < count; i += 4) vstore4(*(__local const float4*)(first + i * lanes), 0, own + i);
}

__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void gemm(PRODUCT_ARGUMENTS) {
  __local float a_tiles[2][DEPTH * PITCH] __attribute__((aligned(16)));
  __local float b_tiles[2][DEPTH * PITCH] __attribute__((aligned(16)));
  const int first_row = FIRST_ROW;
  const int first_column = FIRST_COLUMN;
  const int row = ITEM / 32 / COLUMN_WARPS * OWN_ROWS * ROW_LANES + ITEM % 32 / COLUMN_LANES * 4;
  const int column = ITEM / 32 % COLUMN_WARPS * OWN_COLUMNS * COLUMN_LANES + ITEM % COLUMN_LANES * 4;
  const bool a_inside = first_row + WIDTH <= rows;
  const bool b_inside = first_column + WIDTH <= columns;
  const int first_k = RANGE * range_length;
  inner = min(range_length, inner - first_k);
  a += a_start + (A_BY_ROWS ? first_row * lda + first_k : first_k * lda + first_row);
  b += b_start + (B_BY_ROWS ? first_k * ldb + first_column : first_column * ldb + first_k);
  c_start += RANGE * ldc * rows;

  float4 next_a[FETCHES];
  float4 next_b[FETCHES];
  fetch_tile(next_a, a, lda, A_BY_ROWS, (int2)(rows - first_row, inner), false);
  fetch_tile(next_b, b, ldb, !B_BY_ROWS, (int2)(columns - first_column, inner), false);

  float sums[OWN_ROWS][OWN_COLUMNS] = {{0}};
  for (int left = inner - DEPTH, turn = 0; left > -DEPTH; left -= DEPTH, turn ^= 1) {
    store_tile(a_tiles[turn], next_a, A_BY_ROWS);
    store_tile(b_tiles[turn], next_b, !B_BY_ROWS);
    barrier(CLK_LOCAL_MEM_FENCE);
    a += DEPTH * (A_BY_ROWS ? 1 : lda);
    b += DEPTH * (B_BY_ROWS ? ldb : 1);
    if (a_inside && b_inside && left >= DEPTH) {
      fetch_tile(next_a, a, lda, A_BY_ROWS, 0, true);
      fetch_tile(next_b, b, ldb, !B_BY_ROWS, 0, true);
    } else {
      fetch_tile(next_a, a, lda, A_BY_ROWS, (int2)(rows - first_row, left), a_inside && left >= DEPTH);
      fetch_tile(next_b, b, ldb, !B_BY_ROWS, (int2)(columns - first_column, left), b_inside && left >= DEPTH);
    }

    UNROLL for (int k = 0; k < DEPTH; ++k) {
      float own_a[OWN_ROWS];
      float own_b[OWN_COLUMNS];
      load_runs(own_a, OWN_ROWS, a_tiles[turn] + k * PITCH + row, ROW_LANES);
      load_runs(own_b, OWN_COLUMNS, b_tiles[turn] + k * PITCH + column, COLUMN_LANES);
      // Back and forth, so that each product shares a factor with the last, which the core has at hand.
      UNROLL for (int i = 0; i < OWN_ROWS; ++i) {
        UNROLL for (int step = 0; step < OWN_COLUMNS; ++step) {
          const int j = i % 2 == 0 ? step : OWN_COLUMNS - 1 - step;
          sums[i][j] += own_a[i] * own_b[j];
        }
      }
    }
  }

  UNROLL for (int i = 0; i < OWN_ROWS; ++i) {
    UNROLL for (int j = 0; j < OWN_COLUMNS; ++j) {
      STORE(first_row + row + i / 4 * 4 * ROW_LANES + i % 4,
            first_column + column + j / 4 * 4 * COLUMN_LANES + j % 4, sums[i][j])
    }
  }
}

/// `partial_sums` has a dense matrix of C's shape for each range of k.
__kernel void add_partial_sums(__global const float* restrict partial_sums, int ranges,
                               __global float* restrict c, long c_start, long ldc, int rows, int columns,
                               float alpha, float beta) {
  const int own = get_global_id(0);
  if (own >= rows * columns) return;
  float sum = 0;
  for (int range = 0; range < ranges; ++range) sum += partial_sums[range * rows * columns + own];
  STORE(own / columns, own % columns, sum)
}
