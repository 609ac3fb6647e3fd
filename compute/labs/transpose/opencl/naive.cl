// A work-item for each element. Neighbours read along a row, and their loads merge. They write down a column,
// and their stores do not.
//
// The input is rows × columns, and the output columns × rows. Both are row-major.

#ifndef T  // the build may choose another type
#define T float
#endif

// Launch rows × columns work-items or more, in one dimension.
__kernel void naive_transpose(__global const T* input, __global T* output, int rows, int columns) {
  const long element = get_global_id(0);
  const long row = element / columns;
  const long column = element % columns;
  if (row < rows) output[column * rows + row] = input[element];
}
