// Local memory has 32 banks. A column of a tile 32 wide lies in just one, so a warp took 32 turns to read it.
// With one more element in each row, every row starts one bank further on, and a column takes one turn.
//
// The input is rows × columns, and the output columns × rows. Both are row-major.

#ifndef T  // the build may choose another type
#define T float
#endif
#ifndef GROUP_SIZE  // or smaller work-groups
#define GROUP_SIZE 256
#endif
#define SIDE 32                   // of a tile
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
