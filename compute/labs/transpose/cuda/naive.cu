// A thread for each element. A warp reads 32 neighbours in a row, which takes four transactions, and writes
// them down a column, which takes 32.
//
// The input is rows × columns, and the output columns × rows. Both are row-major.

constexpr int threads = 256;  // in a block

template <class T>
__global__ void naive_transpose(const T* input, T* output, int rows, int columns) {
  const size_t element = size_t(blockIdx.x) * threads + threadIdx.x;
  const size_t row = element / columns;
  const size_t column = element % columns;
  if (row < size_t(rows)) output[column * rows + row] = input[element];
}

template <class T>
void transpose(const T* input, T* output, int rows, int columns, cudaStream_t stream = nullptr) {
  const unsigned blocks = (size_t(rows) * columns + threads - 1) / threads;
  naive_transpose<<<blocks, threads, 0, stream>>>(input, output, rows, columns);
}
