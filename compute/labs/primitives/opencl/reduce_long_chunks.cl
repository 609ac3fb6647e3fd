// The tree's own kernel, launched with only as many groups as fill the device. Each item then folds
// hundreds of elements before its first barrier, and the tree's cost all but vanishes.
#ifdef __OPENCL_VERSION__

#ifndef HAS_OPERATOR  // the default
typedef float In, Partial, Out;
Partial identity() { return 0; }
Partial combine(Partial a, Partial b) { return a + b; }
Partial lift(In value, long index) { return value; }  // argmax would pair the value with its index,
Out finish(Partial total) { return total; }           // and keep only the index
#endif

#ifndef GROUP_SIZE
#define GROUP_SIZE 256  // at most; any power of two
#endif

// A group combines one chunk of the input. Neighbouring items read neighbours, so the loads coalesce.
// The tree stops at `survivors` values: 1, unless you want to look at it halfway.
__kernel void reduce_level(__global const In* input, __global Out* output, long count, long chunk,
                           int survivors) {
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  const long begin = get_group_id(0) * chunk;
  const long end = min(begin + chunk, count);
  Partial mine = identity();
#pragma unroll 4
  for (long i = begin + item; i < end; i += items) mine = combine(mine, lift(input[i], i));

  __local Partial tree[GROUP_SIZE];
  tree[item] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int width = items / 2; width >= survivors; width /= 2) {
    if (item < width) tree[item] = combine(tree[item], tree[item + width]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (item < survivors) output[get_group_id(0) * survivors + item] = finish(tree[item]);
}

#else  // The host's side, in C++. launch(groups, arguments...) queues the kernel.

// A chunk is so long that each compute unit gets only a few. One more group can then combine all of
// their partial results, so two levels are enough.
template <class Buffer, class Launch>
void reduce(Buffer input, Buffer output, const Buffer* partials, long count, long chunk, Launch launch) {
  if (count <= chunk) return launch(1, input, output, count, chunk, 1);
  const long groups = (count + chunk - 1) / chunk;
  launch(groups, input, partials[0], count, chunk, 1);
  launch(1, partials[0], output, groups, groups, 1);
}

#endif
