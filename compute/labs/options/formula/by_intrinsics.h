// The polynomial again, with the hardware's own exponential, logarithm, root and quotient. Each takes one or
// two instructions instead of ten or twenty. They exist for f32 only, and OpenCL promises no accuracy.
#ifndef GX_BLACK_SCHOLES_BY_INTRINSICS_H
#define GX_BLACK_SCHOLES_BY_INTRINSICS_H

#include "compute/labs/options/formula/by_polynomial.h"

GX_BEGIN_NAMESPACE(gx::options)

#ifdef __CUDACC__  // CUDA's, under OpenCL's names
__device__ inline float native_exp(float x) { return __expf(x); }
__device__ inline float native_log(float x) { return __logf(x); }
__device__ inline float native_divide(float x, float y) { return __fdividef(x, y); }
__device__ inline float native_rsqrt(float x) { return rsqrtf(x); }
#define GX_ON_DEVICE __device__ __forceinline__
#else
#define GX_ON_DEVICE GX_FUNCTION
#endif

GX_FOR_EACH_REAL
GX_ON_DEVICE real fast_density(real d) { return GX_REAL(0.39894228) * native_exp(GX_REAL(-0.5) * d * d); }

GX_FOR_EACH_REAL
GX_ON_DEVICE GX_TERMS by_intrinsics(const real* option) {
  const real per_deviation = native_rsqrt(variance_of(option));
  const real deviation = variance_of(option) * per_deviation;
  const real log_ratio = native_log(native_divide(option[spot], option[strike]));
  GX_TERMS terms;
  terms.share = option[spot] * native_exp(-option[dividend] * option[years]);
  terms.bond = option[strike] * native_exp(-option[rate] * option[years]);
  terms.d1 = moneyness(option, log_ratio) * per_deviation + GX_REAL(0.5) * deviation;
  terms.d2 = terms.d1 - deviation;
  terms.density = terms.share * fast_density(terms.d1);
  terms.share_tail = terms.density * abramowitz_stegun(native_divide(GX_REAL(1), stretched(terms.d1)));
  terms.bond_tail =
      terms.bond * fast_density(terms.d2) * abramowitz_stegun(native_divide(GX_REAL(1), stretched(terms.d2)));
  return terms;
}

GX_END_NAMESPACE
#endif
