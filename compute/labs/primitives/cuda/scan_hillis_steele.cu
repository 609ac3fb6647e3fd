// Hillis and Steele's scan: in each pass, every element takes in the one that lies a stride before
// it, and the stride doubles. That is only log2(n) passes, but n·log2(n) operations in all.
#include <cstdint>

constexpr int block_size = 256;

// The default operator.
struct Sum {
  __device__ static float identity() { return 0; }
  __device__ float operator()(float a, float b) const { return a + b; }
};

template <class Op, class T>
__global__ void take_in(const T* from, T* to, int64_t count, int64_t segment, int64_t stride) {
  const Op combine;
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  if (i >= count) return;
  const int64_t place = segment < count ? i % segment : i;  // dividing is slow
  to[i] = combine(place >= stride ? from[i - stride] : Op::identity(), from[i]);
}

// An inclusive scan, moved one place along, is an exclusive one.
template <class Op, class T>
__global__ void shift(const T* from, T* to, int64_t count, int64_t segment, int64_t distance) {
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  if (i >= count) return;
  const int64_t place = segment < count ? i % segment : i;
  to[i] = place >= distance ? from[i - distance] : Op::identity();
}

// Scans each `segment` elements on their own; for one scan of everything, segment = count.
// A pass is a launch, whose end is the barrier. after_pass(name, stride) may look on, or do nothing.
template <class Op = Sum, class T, class AfterPass>
void scan(const T* input, T* output, T* spare, int64_t count, int64_t segment, bool inclusive,
          cudaStream_t stream, AfterPass after_pass) {
  if (count == 0) return;
  const auto blocks = [](int64_t threads) { return (threads + block_size - 1) / block_size; };
  const int64_t length = segment < count ? segment : count;

  // A pass must not overwrite what it reads. Two arrays take turns, so that the last writes the output.
  int passes = inclusive ? 0 : 1;
  for (int64_t stride = 1; stride < length; stride *= 2) ++passes;
  const T* from = input;
  T* to = passes % 2 == 1 ? output : spare;

  for (int64_t stride = 1; stride < length; stride *= 2) {
    take_in<Op><<<blocks(count), block_size, 0, stream>>>(from, to, count, segment, stride);
    after_pass("take in", stride);
    from = to;
    to = to == output ? spare : output;
  }

  if (inclusive && length > 1) return;
  const int64_t distance = inclusive ? 0 : 1;  // a lone element only has to be copied
  shift<Op><<<blocks(count), block_size, 0, stream>>>(from, output, count, segment, distance);
  after_pass("shift", distance);
}
