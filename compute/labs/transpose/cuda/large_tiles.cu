// Memory is slow to answer, and the more that each thread asks for at once, the busier it is kept. With a
// tile twice as wide, a thread has 8 loads in flight where it had 4, and a block writes longer runs.
//
// The input is rows × columns, and the output columns × rows. Both are row-major.

constexpr int threads = 512;          // in a block
constexpr int side = 64;              // of a tile
constexpr int step = threads / side;  // the rows of it that the block moves at once

template <class T>
__global__ void __launch_bounds__(threads)
    transpose_tiles(const T* __restrict__ input, T* __restrict__ output, int rows, int columns) {
  __shared__ T tile[side][side + 1];
  // Blocks are numbered down the input, so that those running together write along the output's rows.
  const unsigned tiles_down = (rows + side - 1) / side;
  const int first_row = blockIdx.x % tiles_down * side;
  const int first_column = blockIdx.x / tiles_down * side;
  const int x = threadIdx.x % side;
  const int y = threadIdx.x / side;

  T fetched[side / step] = {};  // all the loads set off before the first is needed
#pragma unroll
  for (int i = 0; i < side; i += step) {
    const bool inside = first_row + y + i < rows && first_column + x < columns;
    if (inside) fetched[i / step] = input[size_t(first_row + y + i) * columns + first_column + x];
  }
#pragma unroll
  for (int i = 0; i < side; i += step) tile[y + i][x] = fetched[i / step];
  __syncthreads();  // no thread reads the tile until it is whole

#pragma unroll
  for (int i = 0; i < side; i += step) {
    if (first_column + y + i < columns && first_row + x < rows)
      output[size_t(first_column + y + i) * rows + first_row + x] = tile[x][y + i];
  }
}

template <class T>
void transpose(const T* input, T* output, int rows, int columns, cudaStream_t stream = nullptr) {
  const unsigned blocks = ((rows + side - 1) / side) * ((columns + side - 1) / side);
  transpose_tiles<<<blocks, threads, 0, stream>>>(input, output, rows, columns);
}
