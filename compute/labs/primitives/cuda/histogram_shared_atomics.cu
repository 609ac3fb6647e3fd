// Each block counts in a private copy of the histogram in shared memory, where an atomic is quick and
// only the block's own threads queue. Global memory then gets one atomic for each block and bin, instead
// of one for each value.
#include <cstdint>

constexpr int block_size = 256;
constexpr int most_private_bins = 4096;  // 16 KiB. Any further bins are still counted in global memory.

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
  __shared__ unsigned private_counts[most_private_bins];
  const int private_bins = min(bins, most_private_bins);
  for (int bin = thread; bin < private_bins; bin += block_size) private_counts[bin] = 0;
  __syncthreads();

  for (int64_t i = blockIdx.x * block_size + thread; i < count; i += gridDim.x * block_size) {
    const int bin = bin_of<Edge>(input[i], edges, bins, scale);
    if (bin < 0) continue;
    if (bin < private_bins) {
      atomicAdd(&private_counts[bin], 1U);
    } else {
      atomicAdd(&counts[bin], 1U);
    }
  }
  __syncthreads();

  for (int bin = thread; bin < private_bins; bin += block_size) {
    if (private_counts[bin] > 0) atomicAdd(&counts[bin], private_counts[bin]);
  }
}

// Adds to `counts`, which must start as zeros. A few blocks for each multiprocessor are enough.
template <class T, class Edge>
void histogram(const T* input, unsigned* counts, int64_t count, const Edge* edges, int bins, float scale,
               int blocks, cudaStream_t stream) {
  count_values<<<blocks, block_size, 0, stream>>>(input, counts, count, edges, bins, scale);
}
