// The obvious reduction: every work-item combines its elements into its group's total, and each group
// its total into the output. Atomics on one address take turns, so the items queue up, and a float
// sum comes out in a different order each run.

#ifndef HAS_OPERATOR  // the default
typedef float Value;
Value identity() { return 0; }
Value combine(Value a, Value b) { return a + b; }
#endif

#ifndef HAS_WORD  // the integer that is as wide as a Value, and its atomics
typedef uint Word;
#define compare_and_swap atomic_cmpxchg
#define read_atomically(word) atomic_add(word, 0)
#endif

typedef union {
  Value value;
  Word word;
} Cell;

// OpenCL 1.2 has no atomics for floats, so an update retries until no other item got in between.
// It is a macro, since a function can take a pointer to only one kind of memory.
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

// Combines input[begin, end) into *output. A few work-groups for each compute unit are enough.
__kernel void reduce_atomically(__global const Value* input, volatile __global Word* output, long begin,
                                long end) {
  volatile __local Word group_total;
  const int item = get_local_id(0);
  Cell cell = {.value = identity()};
  if (item == 0) group_total = cell.word;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (long i = begin + get_global_id(0); i < end; i += get_global_size(0)) {
    const Value term = input[i];
    COMBINE_ATOMICALLY(&group_total, term)
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item != 0) return;
  cell.word = group_total;
  COMBINE_ATOMICALLY(output, cell.value)
}
