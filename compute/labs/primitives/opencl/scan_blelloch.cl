// Blelloch's scan takes twice the passes of Hillis and Steele's, but only 2n operations, and works in
// place. The up-sweep is a reduction that leaves each subtree's total in its last element. The root is
// then cleared. In the down-sweep each node hands its prefix to its left child, and to its right child
// that prefix combined with the left child's total.
#ifdef __OPENCL_VERSION__

#ifndef HAS_OPERATOR  // the default
typedef float Value;
Value identity() { return 0; }
Value combine(Value a, Value b) { return a + b; }
#endif

// An item for each of a segment's `pairs` of sibling subtrees, which are `stride` elements long.
__kernel void sweep(__global Value* tree, long count, long segment, long pairs, long stride, int down) {
  const long i = get_global_id(0);
  const long which = segment < count ? i / pairs : 0;  // of the segments; dividing is slow
  const long last = min((which + 1) * segment, count) - 1;
  const long left = which * segment + (2 * (i - which * pairs) + 1) * stride - 1;
  const long right = min(left + stride, last);  // the segment's end may cut a subtree short
  if (left >= right) return;
  const Value left_value = tree[left];
  const Value right_value = tree[right];
  tree[right] = combine(left_value, right_value);
  if (down) tree[left] = right_value;
}

__kernel void clear_roots(__global Value* tree, long count, long segment) {
  const long i = get_global_id(0);
  if (i * segment < count) tree[min((i + 1) * segment, count) - 1] = identity();
}

// The tree starts as a copy of the input. Combined with the input at the end, it is an inclusive scan.
__kernel void take_input(__global const Value* input, __global Value* tree, long count, int copy) {
  const long i = get_global_id(0);
  if (i < count) tree[i] = copy ? input[i] : combine(tree[i], input[i]);
}

#else  // The host's side, in C++. launch(name, items, arguments...) queues a kernel.

// Scans each `segment` elements on their own; for one scan of everything, segment = count.
// A pass is a launch, whose end is the barrier. after_pass(name, stride) may look on, or do nothing.
template <class Buffer, class Launch, class AfterPass>
void scan(Buffer input, Buffer output, long count, long segment, bool inclusive, Launch launch,
          AfterPass after_pass) {
  if (count == 0) return;
  const long length = segment < count ? segment : count;
  const long segments = (count + segment - 1) / segment;
  const auto sweep_pass = [&](long stride, bool down) {
    const long pairs = (segment + 2 * stride - 1) / (2 * stride);
    launch("sweep", segments * pairs, output, count, segment, pairs, stride, int{down});
    after_pass(down ? "down" : "up", stride);
  };

  launch("take_input", count, input, output, count, int{true});
  long stride = 1;
  for (; stride < length; stride *= 2) sweep_pass(stride, false);
  launch("clear_roots", segments, output, count, segment);
  after_pass("clear", stride);
  for (stride /= 2; stride >= 1; stride /= 2) sweep_pass(stride, true);

  if (!inclusive) return;
  launch("take_input", count, input, output, count, int{false});
  after_pass("include", 1);
}

#endif
