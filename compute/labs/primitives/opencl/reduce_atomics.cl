// The obvious reduction: every work-item combines its elements into one shared total. OpenCL 1.2 has
// no atomics for floats, so each update is a loop that retries until no other item got in between.
#include "compute/labs/primitives/opencl/operators.cl"

#if WORD_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
typedef ulong Word;
#define compare_and_swap atom_cmpxchg
#define read_atomically(word) atom_add(word, 0)
#else
typedef uint Word;
#define compare_and_swap atomic_cmpxchg
#define read_atomically(word) atomic_add(word, 0)
#endif

typedef union {
  Value value;
  Word word;
} Cell;

// A macro, since a function can take a pointer to only one kind of memory.
#define COMBINE_ATOMICALLY(total, term)                                   \
  for (Cell seen = {.word = read_atomically(total)};;) {                  \
    const Cell wanted = {.value = combine(seen.value, (term))};           \
    if (wanted.word == seen.word) break;                                  \
    const Word found = compare_and_swap((total), seen.word, wanted.word); \
    if (found == seen.word) break;                                        \
    seen.word = found;                                                    \
  }

__kernel void start_total(__global Value* output) {
  if (get_global_id(0) == 0) *output = identity();
}

__kernel void reduce_atomically(__global const Value* input, long begin, long end,
                                volatile __global Word* output) {
  volatile __local Word group_total;
  Cell cell = {.value = identity()};
  if (get_local_id(0) == 0) group_total = cell.word;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (long i = begin + get_global_id(0); i < end; i += get_global_size(0)) {
    const Value term = input[i];
    COMBINE_ATOMICALLY(&group_total, term)
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;
  cell.word = group_total;
  COMBINE_ATOMICALLY(output, cell.value)
}
