// The definition, with a work-item for each element of C. Each fetches a whole row of A and a whole
// column of B. A matrix's two strides, between its rows and between its columns, describe either layout.
__kernel void naive_gemm(__global const float* a, long2 a_strides, __global const float* b, long2 b_strides,
                         __global float* c, long2 c_strides, long rows, long inner, long first, long end) {
  const long element = first + get_global_id(0);
  if (element >= end) return;
  const long row = element % rows;
  const long column = element / rows;
  float sum = 0;
  for (long k = 0; k < inner; ++k) {
    sum += a[row * a_strides.x + k * a_strides.y] * b[k * b_strides.x + column * b_strides.y];
  }
  c[row * c_strides.x + column * c_strides.y] = sum;
}
