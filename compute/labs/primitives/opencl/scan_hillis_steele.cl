// Hillis and Steele's scan: in each pass, every element takes in the one that lies a stride before
// it, and the stride doubles. That is only log2(n) passes, but n·log2(n) operations in all.
#ifdef __OPENCL_VERSION__

#ifndef HAS_OPERATOR  // the default
typedef float Value;
Value identity() { return 0; }
Value combine(Value a, Value b) { return a + b; }
#endif

__kernel void take_in(__global const Value* from, __global Value* to, long count, long segment, long stride) {
  const long i = get_global_id(0);
  if (i >= count) return;
  const long place = segment < count ? i % segment : i;  // dividing is slow
  to[i] = combine(place >= stride ? from[i - stride] : identity(), from[i]);
}

// An inclusive scan, moved one place along, is an exclusive one.
__kernel void shift(__global const Value* from, __global Value* to, long count, long segment, long distance) {
  const long i = get_global_id(0);
  if (i >= count) return;
  const long place = segment < count ? i % segment : i;
  to[i] = place >= distance ? from[i - distance] : identity();
}

#else  // The host's side, in C++. launch(name, items, arguments...) queues a kernel.

// Scans each `segment` elements on their own; for one scan of everything, segment = count.
// A pass is a launch, whose end is the barrier. after_pass(name, stride) may look on, or do nothing.
template <class Buffer, class Launch, class AfterPass>
void scan(Buffer input, Buffer output, Buffer spare, long count, long segment, bool inclusive, Launch launch,
          AfterPass after_pass) {
  if (count == 0) return;
  const long length = segment < count ? segment : count;

  // A pass must not overwrite what it reads. Two buffers take turns, so that the last writes the output.
  int passes = inclusive ? 0 : 1;
  for (long stride = 1; stride < length; stride *= 2) ++passes;
  Buffer from = input;
  Buffer to = passes % 2 == 1 ? output : spare;

  for (long stride = 1; stride < length; stride *= 2) {
    launch("take_in", count, from, to, count, segment, stride);
    after_pass("take in", stride);
    from = to;
    to = to == output ? spare : output;
  }

  if (inclusive && length > 1) return;
  const long distance = inclusive ? 0 : 1;  // a lone element only has to be copied
  launch("shift", count, from, output, count, segment, distance);
  after_pass("shift", distance);
}

#endif
