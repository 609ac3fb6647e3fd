// Memory is slow to answer, and the more that each work-item asks for at once, the busier it is kept. With a
// tile twice as wide, a work-item has 16 loads in flight where it had 4, and a group writes longer runs.
//
// The input is rows × columns, and the output columns × rows. Both are row-major.

#ifndef T  // the build may choose another type
#define T float
#endif
#ifndef GROUP_SIZE  // or smaller work-groups
#define GROUP_SIZE 256
#endif
#define SIDE 64                   // of a tile
#define STEP (GROUP_SIZE / SIDE)  // the rows of it that the group moves at once

// Launch a work-group for each tile, in one dimension.
__kernel void transpose_tiles(__global const T* restrict input, __global T* restrict output, int rows,
                              int columns) {
  __local T tile[SIDE][SIDE + 1];
  // Groups are numbered down the input, so that those running together write along the output's rows.
  const uint tiles_down = (rows + SIDE - 1) / SIDE;
  const int first_row = (uint)get_group_id(0) % tiles_down * SIDE;
  const int first_column = (uint)get_group_id(0) / tiles_down * SIDE;
  const int x = get_local_id(0) % SIDE;
  const int y = get_local_id(0) / SIDE;

#pragma unroll
  for (int i = 0; i < SIDE; i += STEP) {
    const bool inside = first_row + y + i < rows && first_column + x < columns;
    tile[y + i][x] = inside ? input[(long)(first_row + y + i) * columns + first_column + x] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // no work-item reads the tile until it is whole

#pragma unroll
  for (int i = 0; i < SIDE; i += STEP) {
    if (first_column + y + i < columns && first_row + x < rows)
      output[(long)(first_column + y + i) * rows + first_row + x] = tile[x][y + i];
  }
}
