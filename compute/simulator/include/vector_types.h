// float4 and its kin, with the sizes and alignments that CUDA gives them.
#pragma once

#ifdef __CUDA__
#define GX_ANYWHERE __attribute__((host, device, always_inline, nodebug)) inline
#else
#define GX_ANYWHERE inline
#endif

#define GX_VECTORS(name, T)                                                     \
  struct name##1 { T x; };                                                      \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                            \
  struct name##3 { T x, y, z; };                                                \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  GX_ANYWHERE name##1 make_##name##1(T x) { return {x}; }                       \
  GX_ANYWHERE name##2 make_##name##2(T x, T y) { return {x, y}; }               \
  GX_ANYWHERE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }       \
  GX_ANYWHERE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

GX_VECTORS(char, signed char)
GX_VECTORS(uchar, unsigned char)
GX_VECTORS(short, short)
GX_VECTORS(ushort, unsigned short)
GX_VECTORS(int, int)
GX_VECTORS(uint, unsigned)
GX_VECTORS(long, long)
GX_VECTORS(ulong, unsigned long)
GX_VECTORS(longlong, long long)
GX_VECTORS(ulonglong, unsigned long long)
GX_VECTORS(float, float)
GX_VECTORS(double, double)
#undef GX_VECTORS

struct dim3 {
  unsigned x, y, z;
  GX_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  GX_ANYWHERE constexpr dim3(uint3 sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
  GX_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
};
