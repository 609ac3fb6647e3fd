// Bitonic sort: a fixed network of comparisons, whatever the keys. Sorted runs double in length. To
// merge two, compare them mirrored, which leaves all the smaller keys in the first half; then clean
// up each half with strides that halve. That is log²(n)/2 passes of n/2 comparisons.
#ifdef __OPENCL_VERSION__

#ifndef HAS_ORDER  // the default. An order gives the number that a key is sorted by.
typedef float Key;
Key order(Key key) { return key; }
#endif

// A network is not stable by itself, so each key carries its origin, which breaks ties.
__kernel void number_keys(__global const Key* input, __global Key* keys, __global uint* origins, long count) {
  const long i = get_global_id(0);
  if (i >= count) return;
  keys[i] = input[i];
  origins[i] = i;
}

// An item for each of a segment's `pairs` of keys.
__kernel void compare_pairs(__global Key* keys, __global uint* origins, long count, long segment, long pairs,
                            long stride, int mirror) {
  const long i = get_global_id(0);
  const long which = segment < count ? i / pairs : 0;  // of the segments; dividing is slow
  const long pair = i - which * pairs;
  const long place = 2 * pair - (pair & (stride - 1));  // take `stride` places, then skip as many
  const long low = which * segment + place;
  const long high = which * segment + (mirror ? place ^ (2 * stride - 1) : place + stride);
  // The smaller key always goes low, so a partner past the end acts as infinity and can be skipped.
  if (high >= min((which + 1) * segment, count)) return;

  const Key a = keys[low];
  const Key b = keys[high];
  const Key a_rank = order(a);
  const Key b_rank = order(b);
  const uint a_origin = origins[low];
  const uint b_origin = origins[high];
  if (a_rank < b_rank || (a_rank == b_rank && a_origin < b_origin)) return;
  keys[low] = b;
  keys[high] = a;
  origins[low] = b_origin;
  origins[high] = a_origin;
}

#else  // The host's side, in C++. launch(name, items, arguments...) queues a kernel.

// Sorts each `segment` keys on their own; for one sort of everything, segment = count.
// A pass is a launch, whose end is the barrier. after_pass(name, stride) may look on, or do nothing.
template <class Buffer, class Launch, class AfterPass>
void sort(Buffer input, Buffer keys, Buffer origins, long count, long segment, Launch launch,
          AfterPass after_pass) {
  if (count == 0) return;
  const long length = segment < count ? segment : count;
  const long segments = (count + segment - 1) / segment;
  long pairs = 1;  // the network is a power of two wide
  while (2 * pairs < segment) pairs *= 2;

  launch("number_keys", count, input, keys, origins, count);
  for (long run = 1; run < length; run *= 2) {
    for (long stride = run; stride >= 1; stride /= 2) {
      const bool mirror = stride == run;
      launch("compare_pairs", segments * pairs, keys, origins, count, segment, pairs, stride, int{mirror});
      after_pass(mirror ? "mirror" : "clean up", stride);
    }
  }
}

#endif
