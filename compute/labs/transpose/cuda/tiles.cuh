// A block reads a tile by rows into shared memory, and takes it out by columns, which are rows of the
// output. So both its reads and its writes of global memory are neighbours.
#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/transpose/problem.h"
#include "compute/labs/transpose/tile_shape.h"

namespace gx::transpose {

template <int side, int pitch, int threads, class T>
__global__ __launch_bounds__(threads) void transpose_tiles(const T* __restrict__ input,
                                                           T* __restrict__ output, int rows, int columns) {
  constexpr int step = threads / side;
  __shared__ T tile[side][pitch];
  // Blocks are numbered down the input, so that those at work together write long stretches of the output.
  const unsigned tiles_down = (rows + side - 1) / side;
  const int first_row = blockIdx.x % tiles_down * side;
  const int first_column = blockIdx.x / tiles_down * side;
  const int x = threadIdx.x % side;
  const int y = threadIdx.x / side;

  T fetched[side / step] = {};  // all the loads set off before the first is needed
#pragma unroll
  for (int i = 0; i < side; i += step) {
    if (first_row + y + i < rows && first_column + x < columns)
      fetched[i / step] = input[Index{first_row + y + i} * columns + first_column + x];
  }
#pragma unroll
  for (int i = 0; i < side; i += step) tile[y + i][x] = fetched[i / step];
  __syncthreads();
#pragma unroll
  for (int i = 0; i < side; i += step) {
    if (first_column + y + i < columns && first_row + x < rows)
      output[Index{first_column + y + i} * rows + first_row + x] = tile[x][y + i];
  }
}

template <const TileShape& shape>
Launch prepare_tiles(CudaDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class T>(T) {
      transpose_tiles<shape.side, shape.pitch, shape.threads>
          <<<problem.tiles(shape.side), shape.threads, 0, device.stream()>>>(
              buffers[TransposeProblem::input].as<T>(), buffers[TransposeProblem::output].as<T>(),
              problem.rows, problem.columns);
    });
  }};
}

}  // namespace gx::transpose
