#pragma once

#define GX_COMPLEX(Name, T, f)                                                                          \
  using Name = T##2;                                                                                    \
  GX_ANYWHERE Name make_##Name(T real, T imaginary) { return {real, imaginary}; }                       \
  GX_ANYWHERE T cuCreal##f(Name a) { return a.x; }                                                      \
  GX_ANYWHERE T cuCimag##f(Name a) { return a.y; }                                                      \
  GX_ANYWHERE T cuCabs##f(Name a) { return hypot##f(a.x, a.y); }                                        \
  GX_ANYWHERE Name cuConj##f(Name a) { return {a.x, -a.y}; }                                            \
  GX_ANYWHERE Name cuCadd##f(Name a, Name b) { return {a.x + b.x, a.y + b.y}; }                         \
  GX_ANYWHERE Name cuCsub##f(Name a, Name b) { return {a.x - b.x, a.y - b.y}; }                         \
  GX_ANYWHERE Name cuCmul##f(Name a, Name b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
  GX_ANYWHERE Name cuCfma##f(Name a, Name b, Name c) { return cuCadd##f(cuCmul##f(a, b), c); }          \
  GX_ANYWHERE Name cuCdiv##f(Name a, Name b) {                                                          \
    const T size = cuCabs##f(b);                                                                        \
    return cuCmul##f({a.x / size, a.y / size}, {b.x / size, -b.y / size});                              \
  }
GX_COMPLEX(cuFloatComplex, float, f)
GX_COMPLEX(cuDoubleComplex, double, )
#undef GX_COMPLEX

using cuComplex = cuFloatComplex;
GX_ANYWHERE cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
