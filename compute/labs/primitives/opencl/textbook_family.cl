// What the device builds for a textbook rung: the problem's operator or order in the place of the rung's
// default, and then the rung that a RUNG_ name picks.

#ifdef BITS

// A sort. The host defines the arguments of sort_key too.
#define HAS_ORDER
typedef BITS Bits, Key;
#include "compute/labs/primitives/sort_key.h"
Key order(Key key) { return sort_key(key, FLIP, IS_FLOAT); }

#elif defined(EDGE)

// A histogram.
#define HAS_TYPES
typedef VALUE Value;
typedef EDGE Edge;

#elif defined(OP_argmax)

// A value with its index. The host defines the same names as for operators.cl.
#define HAS_OPERATOR
typedef struct {
  VALUE value;
  long index;
} Partial;

Partial identity() { return (Partial){LOWEST, LONG_MAX}; }
Partial combine(Partial a, Partial b) {
  const bool tie = a.value == b.value || (a.value != a.value && b.value != b.value);
  return (tie ? b.index < a.index : b.value > a.value || b.value != b.value) ? b : a;
}

#if FIRST_LEVEL
typedef VALUE In;
Partial lift(In value, long index) { return (Partial){value, index}; }
#else
typedef Partial In;
Partial lift(In partial, long index) { return partial; }
#endif

#if LAST_LEVEL
typedef long Out;
Out finish(Partial total) { return total.index == LONG_MAX ? -1 : total.index; }
#else
typedef Partial Out;
Out finish(Partial total) { return total; }
#endif

#else

#define HAS_OPERATOR
#include "compute/labs/primitives/opencl/operators.cl"
typedef Value In, Partial, Out;
Partial lift(In value, long index) { return value; }
Out finish(Partial total) { return total; }

#endif

#ifdef WIDE_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define HAS_WORD
typedef ulong Word;
#define compare_and_swap atom_cmpxchg
#define read_atomically(word) atom_add(word, 0)
#endif

#if defined(RUNG_reduce_atomics)
#include "compute/labs/primitives/opencl/reduce_atomics.cl"
#elif defined(RUNG_reduce_tree)
#include "compute/labs/primitives/opencl/reduce_tree.cl"
#elif defined(RUNG_reduce_long_chunks)
#include "compute/labs/primitives/opencl/reduce_long_chunks.cl"
#elif defined(RUNG_scan_hillis_steele)
#include "compute/labs/primitives/opencl/scan_hillis_steele.cl"
#elif defined(RUNG_scan_blelloch)
#include "compute/labs/primitives/opencl/scan_blelloch.cl"
#elif defined(RUNG_scan_reduce_then_scan)
#include "compute/labs/primitives/opencl/scan_reduce_then_scan.cl"
#elif defined(RUNG_sort_bitonic)
#include "compute/labs/primitives/opencl/sort_bitonic.cl"
#elif defined(RUNG_histogram_global_atomics)
#include "compute/labs/primitives/opencl/histogram_global_atomics.cl"
#elif defined(RUNG_histogram_shared_atomics)
#include "compute/labs/primitives/opencl/histogram_shared_atomics.cl"
#endif
