// A work-group reads a tile by rows into local memory, and takes it out by columns, which are rows of the
// output. So both its reads and its writes of global memory are neighbours. The build options give the
// type T, the tile's SIDE, and the PITCH of its rows: one more than the side puts a column on different
// banks.
#define STEP (GROUP_SIZE / SIDE)

__kernel void transpose_tiles(__global const T* restrict input, __global T* restrict output, int rows,
                              int columns) {
  __local T tile[SIDE][PITCH];
  // Groups are numbered down the input, so that those at work together write long stretches of the output.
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
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < SIDE; i += STEP) {
    if (first_column + y + i < columns && first_row + x < rows)
      output[(long)(first_column + y + i) * rows + first_row + x] = tile[x][y + i];
  }
}
