// How a group of four warps reads a tile of f32 numbers, and leaves their high and low parts in shared
// memory.
#pragma once

#include "compute/labs/gemm/cuda/hopper.cuh"
#include "compute/labs/gemm/product.h"

namespace gx::gemm::split_operands {

constexpr int tile = 128;
constexpr int depth = 32;

/// Rows of A or columns of B. A line's eight 16-byte pieces change places by XOR with its number, as wgmma
/// wants.
struct Parts {
  float high[tile][depth];
  float low[tile][depth];
};

/// Whether a number is so small, yet not zero, that its low part would lose bits.
__device__ __forceinline__ bool has_tiny(const float (&numbers)[32]) {
  unsigned smallest = ~0U;
#pragma unroll
  for (const float number : numbers)
    smallest = min(smallest, __float_as_uint(number) * 2 - 1);  // zero wraps round
  return smallest < __float_as_uint(0x1p-100F) * 2;
}

/// How a group's 128 threads share 128 lines × 32 values of k, so that a warp always reads neighbours. A
/// thread takes `width` values of k at once, from places that lie `lines_apart` lines or `k_apart` values of
/// k apart.
template <int width_, int lines_apart_, int k_apart_>
struct Share {
  static constexpr int width = width_;
  static constexpr int lines_apart = lines_apart_;
  static constexpr int k_apart = k_apart_;
  const int thread = threadIdx.x % warp_group;
  const int line = k_apart > 0 ? thread : thread / (depth / width);
  const int k = k_apart > 0 ? 0 : thread % (depth / width) * width;
};
using AcrossK = Share<1, 0, 1>;
using AlongK = Share<1, 4, 0>;
using VectorsAlongK = Share<4, 16, 0>;

/// `operand` is A, or the transpose of B. Zeros stand for what lies beyond it.
template <class Own>
__device__ __forceinline__ void fetch(float (&numbers)[32], const MatrixAt<const float>& operand,
                                      int first_line, int first_k, int end_k) {
  const Own own{};
  const int lines_left = operand.rows - first_line - own.line;
  const int k_left = end_k - first_k - own.k;
  const int ld = operand.ld;
  const float* source = &operand(first_line + own.line, first_k + own.k);
  const auto fetch_if = [&](const auto& exists) {
#pragma unroll
    for (int i = 0; i < 32 / Own::width; ++i) {
      const float* place = source + Index{i * (Own::lines_apart + Own::k_apart)} * ld;
      if constexpr (Own::width == 4) {
        reinterpret_cast<float4*>(numbers)[i] =
            exists(i) ? __ldg(reinterpret_cast<const float4*>(place)) : float4();
      } else {
        numbers[i] = exists(i) ? __ldg(place) : 0;
      }
    }
  };
  const auto exists = [=](int i) {
    return (i * Own::lines_apart < lines_left) & (i * Own::k_apart < k_left);
  };
  if (exists(32 / Own::width - 1)) return fetch_if([](int) { return true; });
  if (!exists(0)) return fetch_if([](int) { return false; });
  fetch_if(exists);
}

template <class Own, bool has_low>
__device__ __forceinline__ void store_parts(Parts& parts, const float (&numbers)[32]) {
  const Own own{};
  // What two parts cannot stand for gets a low part of NaN, as an infinity does by itself.
  const float one = has_tiny(numbers) ? NAN : 1;
  constexpr int width = std::is_same_v<Own, AlongK> ? 1 : 4;
#pragma unroll
  for (int i = 0; i < 32 / width; ++i) {
    struct alignas(4 * width) {
      float number[width];
    } high, low;
#pragma unroll
    for (int j = 0; j < width; ++j) {
      const float number = numbers[i * width + j];
      high.number[j] = has_low ? __uint_as_float((__float_as_uint(number) + 0x1000) & ~0x1FFF) : number;
      low.number[j] = number - one * high.number[j];
    }
    const int line = own.line + i * Own::lines_apart;
    const int k = own.k ^ (own.line % 8 * 4) ^ (i * Own::lines_apart % 8 * 4) ^ (i * width * Own::k_apart);
    reinterpret_cast<decltype(high)&>(parts.high[line][k]) = high;
    if (has_low) reinterpret_cast<decltype(low)&>(parts.low[line][k]) = low;
  }
}

}  // namespace gx::gemm::split_operands
