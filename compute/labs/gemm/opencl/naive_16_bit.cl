// OpenCL C has no arithmetic on 16-bit floats. The build names one of these as the naive kernel's TO_REAL.
static inline float from_f16(ushort bits) { return vload_half(0, (const half*)&bits); }
static inline float from_bf16(ushort bits) { return as_float((uint)bits << 16); }

#include "compute/labs/gemm/opencl/naive.cl"
