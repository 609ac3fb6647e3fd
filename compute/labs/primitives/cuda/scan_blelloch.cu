// Blelloch's scan takes twice the passes of Hillis and Steele's, but only 2n operations, and works in
// place. The up-sweep is a reduction that leaves each subtree's total in its last element. The root is
// then cleared. In the down-sweep each node hands its prefix to its left child, and to its right child
// that prefix combined with the left child's total.
#include <cstdint>

constexpr int block_size = 256;

// The default operator.
struct Sum {
  __device__ static float identity() { return 0; }
  __device__ float operator()(float a, float b) const { return a + b; }
};

// A thread for each of a segment's `pairs` of sibling subtrees, which are `stride` elements long.
template <class Op, class T>
__global__ void sweep(T* tree, int64_t count, int64_t segment, int64_t pairs, int64_t stride, bool down) {
  const Op combine;
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  const int64_t which = segment < count ? i / pairs : 0;  // of the segments; dividing is slow
  const int64_t last = min((which + 1) * segment, count) - 1;
  const int64_t left = which * segment + (2 * (i - which * pairs) + 1) * stride - 1;
  const int64_t right = min(left + stride, last);  // the segment's end may cut a subtree short
  if (left >= right) return;
  const T left_value = tree[left];
  const T right_value = tree[right];
  tree[right] = combine(left_value, right_value);
  if (down) tree[left] = right_value;
}

template <class Op, class T>
__global__ void clear_roots(T* tree, int64_t count, int64_t segment) {
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  if (i * segment < count) tree[min((i + 1) * segment, count) - 1] = Op::identity();
}

// The tree starts as a copy of the input. Combined with the input at the end, it is an inclusive scan.
template <class Op, class T>
__global__ void take_input(const T* input, T* tree, int64_t count, bool copy) {
  const Op combine;
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  if (i < count) tree[i] = copy ? input[i] : combine(tree[i], input[i]);
}

// Scans each `segment` elements on their own; for one scan of everything, segment = count.
// A pass is a launch, whose end is the barrier. after_pass(name, stride) may look on, or do nothing.
template <class Op = Sum, class T, class AfterPass>
void scan(const T* input, T* output, int64_t count, int64_t segment, bool inclusive, cudaStream_t stream,
          AfterPass after_pass) {
  if (count == 0) return;
  const auto blocks = [](int64_t threads) { return (threads + block_size - 1) / block_size; };
  const int64_t length = segment < count ? segment : count;
  const int64_t segments = (count + segment - 1) / segment;
  const auto sweep_pass = [&](int64_t stride, bool down) {
    const int64_t pairs = (segment + 2 * stride - 1) / (2 * stride);
    sweep<Op>
        <<<blocks(segments * pairs), block_size, 0, stream>>>(output, count, segment, pairs, stride, down);
    after_pass(down ? "down" : "up", stride);
  };

  take_input<Op><<<blocks(count), block_size, 0, stream>>>(input, output, count, true);
  int64_t stride = 1;
  for (; stride < length; stride *= 2) sweep_pass(stride, false);
  clear_roots<Op><<<blocks(segments), block_size, 0, stream>>>(output, count, segment);
  after_pass("clear", stride);
  for (stride /= 2; stride >= 1; stride /= 2) sweep_pass(stride, true);

  if (!inclusive) return;
  take_input<Op><<<blocks(count), block_size, 0, stream>>>(input, output, count, false);
  after_pass("include", 1);
}
