// Integer, bit and conversion intrinsics on values whose answers are known.
#include <cstdio>

__global__ void show(unsigned x, int negative, float f) {
  unsigned long long wide = (unsigned long long)x << 32 | 1;
  printf("popc %d %d\n", __popc(x), __popcll(wide));
  printf("clz %d %d %d\n", __clz(x), __clz(x - x), __clzll(x));
  printf("ffs %d %d\n", __ffs(x), __ffsll(wide - 1));
  printf("brev %08x\n", __brev(x));
  printf("perm %08x\n", __byte_perm(x, 0xaabbccdd, 0x7140));
  printf("funnel %08x\n", __funnelshift_l(0xab000000, x, 8));
  printf("high %u %d %llu\n", __umulhi(x, 1u << 20), __mulhi(negative, 2), __umul64hi(wide, 1ull << 20));
  printf("small %d %u %d\n", __mul24(negative, 3), __sad(negative, 3, 100), abs(negative));
  printf("divide %d %d %d\n", negative / 2, negative % 4, negative >> 1);
  printf("round %d %d %d %d\n", __float2int_rn(f), __float2int_rz(f), __float2int_ru(f), __float2int_rd(f));
  printf("bits %08x %.1f\n", __float_as_uint(f), __int_as_float(0x40400000));
  printf("exact %.2f %.2f\n", __fmaf_rn(f, f, 1.0f), __fadd_rn(__fmul_rn(f, 2.0f), 0.25f));
}

int main() {
  show<<<1, 1>>>(0x00f01230u, -7, -2.5f);
  return cudaDeviceSynchronize() != cudaSuccess;
}
// prints: popc 8 9
// prints: clz 8 32 40
// prints: ffs 5 37
// prints: brev 0c480f00
// prints: perm aa12dd30
// prints: funnel f01230ab
// prints: high 3841 -1 3841
// prints: small -21 110 7
// prints: divide -3 -3 -4
// prints: round -2 -2 -2 -3
// prints: bits c0200000 3.0
// prints: exact 7.25 -4.75
