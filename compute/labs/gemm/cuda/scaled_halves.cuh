// Turns f32 numbers into f16 parts. An f16 has only five bits of exponent, so each row of A and each column
// of B is first scaled by a power of two, which brings its largest number to the top of f16's range.
#pragma once

#include <cuda_fp16.h>

#include "compute/backends/cuda/launch.cuh"
#include "compute/backends/cuda/vector.cuh"
#include "compute/labs/gemm/cuda/hopper.cuh"
#include "compute/labs/gemm/product.h"

namespace gx::gemm::scaled_halves {

/// A line's largest number is scaled to under 2 to this power.
constexpr int ceiling_exponent = 15;
/// A low part is kept this many times too large, so that it has the same range as a high part.
constexpr float low_scale = 0x1p11F;

/// The square root of what undoes a line's scaling, since two whole factors could overflow together.
/// It is negative for a doubtful line. That has a number which is not finite, or one so faint beside the
/// largest that f16 keeps fewer of its bits.
using LineScale = float;

/// A, or the transpose of B, and the scratch for its parts.
struct Operand {
  MatrixAt<const float> numbers;
  /// A row for each line. With two parts, it holds 32 high parts, their 32 low parts, and so on.
  MatrixAt<Bits16> halves;
  LineScale* scales;
};

/// A warp takes 32 values of k from each of eight lines, so it reads whole sectors in either layout.
constexpr int lines_per_warp = 8;
constexpr int k_per_warp = 32;
constexpr int least_warps = 8;
constexpr int most_warps = 32;
constexpr int own_count = lines_per_warp * k_per_warp / warp_size;

/// Zeros stand for what lies beyond the line.
__device__ __forceinline__ void load(float (&own)[own_count], const MatrixAt<const float>& numbers, int line,
                                     int k) {
  const float* first = &numbers(line, k);
  const int left = static_cast<int>(numbers.columns) - k;
  if (numbers.layout == Layout::row && numbers.ld % 4 == 0 && left >= own_count) {
    for (int i = 0; i < own_count; i += 4)
      reinterpret_cast<float4&>(own[i]) = __ldg(reinterpret_cast<const float4*>(first + i));
  } else {
    for (int i = 0; i < own_count; ++i) own[i] = i < left ? __ldg(first + i * numbers.column_stride()) : 0;
  }
}

/// Twice a magnitude's bits, which order as the magnitudes do.
struct Extremes {
  __device__ void add(float number) {
    const unsigned bits = __float_as_uint(number) * 2;
    largest = max(largest, bits);
    below_smallest = min(below_smallest, bits - 1);  // zero wraps round
  }

  __device__ LineScale scale() const {
    const int exponent = static_cast<int>(largest >> 24) - 127;
    const int excess = exponent + 1 - ceiling_exponent;
    const float root = ldexpf(1, max((excess + 1) >> 1, -63));  // whose square is still a normal float
    const float least_normal_half = 0x1p-14F * root * root;
    const bool has_faint = below_smallest < __float_as_uint(least_normal_half) * 2 - 1;
    return exponent > 127 || has_faint ? -root : root;
  }

  unsigned largest;
  unsigned below_smallest;
};

/// A block takes eight lines, or more if they are short. It reads them once for their scales, and again from
/// the cache to split them. The grid's y picks the operand, and a block's y shares out k.
template <int parts>
__global__ __launch_bounds__(most_warps* warp_size, 2) void split_lines(const __grid_constant__ Operand a,
                                                                        const __grid_constant__ Operand b) {
  __shared__ Extremes of_lines[least_warps * lines_per_warp];
  let_next_kernel_start();
  const auto& [numbers, halves, scales] = blockIdx.y == 0 ? a : b;
  const int line = (blockIdx.x * blockDim.x + threadIdx.x) / (k_per_warp / own_count);
  const int first_k = threadIdx.y * k_per_warp + threadIdx.x % (k_per_warp / own_count) * own_count;
  const int k_step = blockDim.y * k_per_warp;
  const int end_k = line < numbers.rows ? static_cast<int>(halves.columns) / parts : 0;
  Extremes& of_line = of_lines[threadIdx.x / (k_per_warp / own_count)];
  Extremes seen{0, ~0U};
  if (first_k == 0) of_line = seen;
  __syncthreads();

  alignas(16) float own[own_count];
#pragma unroll 2
  for (int k = first_k; k < end_k; k += k_step) {
    load(own, numbers, line, k);
    for (const float number : own) seen.add(number);
  }
  atomicMax(&of_line.largest, seen.largest);
  atomicMin(&of_line.below_smallest, seen.below_smallest);
  __syncthreads();

  const LineScale scale = of_line.scale();
  const float factor = 1 / (scale * scale);
  if (first_k >= end_k) return;
  if (first_k == 0) scales[line] = scale;
  // Backwards, since the latest are the likeliest to be in the cache. The very last are still here.
  const int last_k = first_k + (end_k - 1 - first_k) / k_step * k_step;
#pragma unroll 1
  for (int k = last_k;;) {
    Vector<__half> high, low;
    for (int i = 0; i < own_count; ++i) {
      high.items[i] = __float2half(own[i] * factor);
      low.items[i] = __float2half((own[i] * factor - __half2float(high.items[i])) * low_scale);
    }
    const int in_step = first_k % k_per_warp;
    Bits16* place = &halves(line, parts * (k - in_step) + in_step);
    reinterpret_cast<Vector<__half>&>(place[0]) = high;
    if (parts == 2) reinterpret_cast<Vector<__half>&>(place[k_per_warp]) = low;
    if (k == first_k) return;
    k -= k_step;
    load(own, numbers, line, k);
  }
}

inline Operand take_scratch(const MatrixAt<const float>& numbers, int parts, Buffers& buffers) {
  const Matrix halves{numbers.rows, parts * k_per_warp * divide_up(numbers.columns, k_per_warp)};
  constexpr Index overhang = 256;  // of the last tiles
  return {numbers,
          {halves, buffers.scratch(halves.size() * sizeof(Bits16)).as<Bits16>()},
          buffers.scratch((numbers.rows + overhang) * sizeof(LineScale)).as<LineScale>()};
}

template <int parts>
void split(const CudaDevice& device, const Operand& a, const Operand& b) {
  const int along_k =
      std::min<int>(std::bit_floor<unsigned>(a.halves.columns / parts / k_per_warp), most_warps);
  const int across_k = std::max(1, least_warps / along_k);
  const dim3 blocks(blocks_for(std::max(a.numbers.rows, b.numbers.rows), across_k * lines_per_warp), 2);
  split_lines<parts><<<blocks, dim3(across_k * warp_size, along_k), 0, device.stream()>>>(a, b);
}

}  // namespace gx::gemm::scaled_halves
