// Bitonic sort: a fixed network of comparisons, whatever the keys. Sorted runs double in length. To
// merge two, compare them mirrored, which leaves all the smaller keys in the first half; then clean
// up each half with strides that halve. That is log²(n)/2 passes of n/2 comparisons.
#include <cstdint>

constexpr int block_size = 256;

// The default order. An order gives the number that a key is sorted by.
struct Ascending {
  __device__ float operator()(float key) const { return key; }
};

// A network is not stable by itself, so each key carries its origin, which breaks ties.
template <class Key>
__global__ void number_keys(const Key* input, Key* keys, uint32_t* origins, int64_t count) {
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  if (i >= count) return;
  keys[i] = input[i];
  origins[i] = i;
}

// A thread for each of a segment's `pairs` of keys.
template <class Key, class Order>
__global__ void compare_pairs(Key* keys, uint32_t* origins, int64_t count, int64_t segment, int64_t pairs,
                              int64_t stride, bool mirror, Order order) {
  const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
  const int64_t which = segment < count ? i / pairs : 0;  // of the segments; dividing is slow
  const int64_t pair = i - which * pairs;
  const int64_t place = 2 * pair - (pair & (stride - 1));  // take `stride` places, then skip as many
  const int64_t low = which * segment + place;
  const int64_t high = which * segment + (mirror ? place ^ (2 * stride - 1) : place + stride);
  // The smaller key always goes low, so a partner past the end acts as infinity and can be skipped.
  if (high >= min((which + 1) * segment, count)) return;

  const Key a = keys[low];
  const Key b = keys[high];
  const auto a_rank = order(a);
  const auto b_rank = order(b);
  const uint32_t a_origin = origins[low];
  const uint32_t b_origin = origins[high];
  if (a_rank < b_rank || (a_rank == b_rank && a_origin < b_origin)) return;
  keys[low] = b;
  keys[high] = a;
  origins[low] = b_origin;
  origins[high] = a_origin;
}

// Sorts each `segment` keys on their own; for one sort of everything, segment = count.
// A pass is a launch, whose end is the barrier. after_pass(name, stride) may look on, or do nothing.
template <class Key, class AfterPass, class Order = Ascending>
void sort(const Key* input, Key* keys, uint32_t* origins, int64_t count, int64_t segment, cudaStream_t stream,
          AfterPass after_pass, Order order = {}) {
  if (count == 0) return;
  const auto blocks = [](int64_t threads) { return (threads + block_size - 1) / block_size; };
  const int64_t length = segment < count ? segment : count;
  const int64_t segments = (count + segment - 1) / segment;
  int64_t pairs = 1;  // the network is a power of two wide
  while (2 * pairs < segment) pairs *= 2;

  number_keys<<<blocks(count), block_size, 0, stream>>>(input, keys, origins, count);
  for (int64_t run = 1; run < length; run *= 2) {
    for (int64_t stride = run; stride >= 1; stride /= 2) {
      const bool mirror = stride == run;
      compare_pairs<<<blocks(segments * pairs), block_size, 0, stream>>>(keys, origins, count, segment, pairs,
                                                                         stride, mirror, order);
      after_pass(mirror ? "mirror" : "clean up", stride);
    }
  }
}
