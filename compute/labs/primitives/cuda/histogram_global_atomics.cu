// The obvious histogram: each thread finds its value's bin, and adds 1 to that counter in global memory.
// Two threads may want the same counter, so the addition is atomic. Atomics on one address take turns:
// the fewer bins the values fall in, the longer the whole device queues.
#include <cstdint>

constexpr int block_size = 256;

// Bin i holds the values from edges[i] up to, but not including, edges[i + 1]. Any other value gives -1.
// `scale` is bins / (upper - lower).
template <class Edge>
__device__ int bin_of(Edge value, const Edge* edges, int bins, float scale) {
  if (!(value >= edges[0] && value < edges[bins])) return -1;  // a NaN fails both
  const float offset = value - edges[0];
  int bin = fminf(offset * scale, bins - 1);
  // Rounding can put that guess in a neighbouring bin, so the edges have the last word.
  while (value < edges[bin]) --bin;
  while (value >= edges[bin + 1]) ++bin;
  return bin;
}

template <class T, class Edge>
__global__ void count_values(const T* input, unsigned* counts, int64_t count, const Edge* edges, int bins,
                             float scale) {
  const int thread = threadIdx.x;
  for (int64_t i = blockIdx.x * block_size + thread; i < count; i += gridDim.x * block_size) {
    const int bin = bin_of<Edge>(input[i], edges, bins, scale);
    if (bin < 0) continue;
    atomicAdd(&counts[bin], 1U);
  }
}

// Adds to `counts`, which must start as zeros. A few blocks for each multiprocessor are enough.
template <class T, class Edge>
void histogram(const T* input, unsigned* counts, int64_t count, const Edge* edges, int bins, float scale,
               int blocks, cudaStream_t stream) {
  count_values<<<blocks, block_size, 0, stream>>>(input, counts, count, edges, bins, scale);
}
