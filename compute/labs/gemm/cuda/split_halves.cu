// An f16 has the same 11 bits as a tf32, and tensor cores multiply it twice as fast. So a first kernel scales
// A and B into f16's range and splits them into high and low parts (scaled_halves.cuh), and then
// a · b ≈ high·high + (low·high + high·low). A tf32 has no low part, and takes only the first product.
#include "compute/labs/gemm/cuda/persistent_blocks.cuh"
#include "compute/labs/gemm/cuda/scaled_halves.cuh"

namespace gx::gemm {
namespace {

using namespace scaled_halves;
using Halves = Format<true, true, true>;

/// Tensor cores cut their sums short. That is harmless for the small terms, but each step's high·high is
/// added to the rest by ordinary additions, while the tensor cores get on with the small terms.
template <int count>
__device__ __forceinline__ void multiply_parts(auto& ring, Turn& turn, int steps, float (&sums)[count]) {
  // Places in a line of a box, in bytes.
  constexpr int low = k_per_warp * sizeof(Bits16);
  constexpr int per_product = 16 * sizeof(Bits16);
  float step_sums[count];
  float small_sums[count];
#pragma unroll
  for (int i = 0; i < count; ++i) sums[i] = step_sums[i] = small_sums[i] = 0;
  ring.take_steps(
      turn, small_sums, steps,
      [&](std::uint64_t a, std::uint64_t b, int) {
        open_products();
#pragma unroll
        for (int high = 0; high < low; high += per_product)
          start_product<Halves>(step_sums, moved(a, high), moved(b, high), high > 0);
        close_products();
#pragma unroll
        for (int high = 0; high < low; high += per_product) {
          start_product<Halves>(small_sums, moved(a, low + high), moved(b, high), true);
          start_product<Halves>(small_sums, moved(a, high), moved(b, low + high), true);
        }
        close_products();
        wait_for_products<1>(step_sums);
#pragma unroll
        for (int i = 0; i < count; ++i) sums[i] += step_sums[i];
      },
      [](int) {});
#pragma unroll
  for (int i = 0; i < count; ++i) sums[i] += small_sums[i] / low_scale;
}

/// The whole warp shares out k.
__device__ __forceinline__ float plain_sum(const Product<float>& product, int row, int column) {
  float sum = 0;
#pragma unroll 4
  for (int k = threadIdx.x % warp_size; k < product.a.columns; k += warp_size)
    sum += product.a(row, k) * product.b(k, column);
  for (int distance = warp_size / 2; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
  return sum;
}

template <int parts>
struct ScaledProducts {
  static constexpr int most_held = parts == 1 ? 4 : 0;

  template <int count>
  __device__ __forceinline__ void multiply(auto& ring, Turn& turn, const persistent_blocks::Plan& plan,
                                           float (&sums)[count], const auto& meanwhile) const {
    if constexpr (parts == 1) {
      ring.multiply(Halves(), turn, sums, plan.steps, meanwhile);
    } else {
      multiply_parts(ring, turn, plan.steps, sums);
    }
  }

  template <int count>
  __device__ __forceinline__ void finish(const Fragment& fragment, float (&sums)[count]) const {
    if (has_doubtful_lines(fragment, 2 * count)) {
      float copies[count];  // in local memory, which a loop can index
#pragma unroll
      for (int i = 0; i < count; ++i) copies[i] = sums[i];
#pragma unroll 1
      for (int i = 0; i < count; ++i)
        copies[i] = unscaled_or_redone(copies[i], fragment.row(i), fragment.column(i));
#pragma unroll
      for (int i = 0; i < count; ++i) sums[i] = copies[i];
    } else {
#pragma unroll
      for (int i = 0; i < count; ++i) sums[i] = unscaled(sums[i], fragment.row(i), fragment.column(i));
    }
    fragment.scale<64>(product, sums);
  }

  __device__ __forceinline__ float unscaled(float sum, Index row, Index column) const {
    const float root = __ldg(row_scales + row) * __ldg(column_scales + column);
    return sum * root * root;
  }

  /// Among the warp's rows and columns.
  __device__ __forceinline__ bool has_doubtful_lines(const Fragment& fragment, int columns) const {
    const int lane = threadIdx.x % warp_size;
    const int row = uniform(fragment.top) + lane % 16;
    bool found = row < product.c.rows && row_scales[row] < 0;
#pragma unroll
    for (int place = 0; place < columns; place += warp_size) {
      const int column = uniform(fragment.left) + place + lane;
      found |= (column < product.c.columns) & (column_scales[column] < 0);
    }
    return __any_sync(~0U, found);
  }

  /// The errors of a doubtful line's faint numbers vanish in a large sum. Any other of its sums is worked out
  /// again in the plain way, which is far slower. The whole warp calls this.
  __device__ __forceinline__ float unscaled_or_redone(float sum, int row, int column) const {
    // In scaled units, the errors of all k terms together must be under f32's rounding of the sum.
    constexpr float faint_error = parts == 1 ? 0x1p-25F : 0x1p-25F / low_scale;
    constexpr float largest_factor = 1 << ceiling_exponent;
    const float large = product.a.columns * faint_error * largest_factor / 0x1p-24F;
    const bool is_doubtful = product.c.has(row, column) &&
                             (row_scales[row] < 0 || column_scales[column] < 0) &&
                             !(isfinite(sum) && fabsf(sum) >= large);
    sum = unscaled(sum, row, column);
    for (unsigned lanes = __ballot_sync(~0U, is_doubtful); lanes != 0; lanes &= lanes - 1) {
      const int lane = __ffs(lanes) - 1;
      const float plain = plain_sum(product, __shfl_sync(~0U, row, lane), __shfl_sync(~0U, column, lane));
      if (lane == threadIdx.x % warp_size) sum = plain;
    }
    return sum;
  }

  Product<float> product;
  const LineScale* row_scales;
  const LineScale* column_scales;
};

/// The lines from `first` on.
BoxSource source_of(const scaled_halves::Operand& operand, Index first, Index count) {
  return BoxSource({{count, operand.halves.columns}, &operand.halves(first, 0)});
}

template <int parts, int... widths>
Launch prepare_parts(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const Part whole = whole_call(problem, buffers);
  const Product<float> all(problem, whole);
  const auto a = take_scratch(all.a, parts, buffers);
  const auto b = take_scratch(all.b.turned(), parts, buffers);
  Launch launch = launch_each(parts_of(whole, device, 1), [=, &device, &problem](const Part& part) {
    const Product<float> product(problem, part);
    const Index row = all.c.row_at(part.result.offset);
    const Index column = all.c.column_at(part.result.offset);
    const BoxSources sources{source_of(a, row, product.c.rows), source_of(b, column, product.c.columns),
                             Halves::is_f16};
    persistent_blocks::launch<widths...>(device, sources, a.halves.columns,
                                         ScaledProducts<parts>{product, a.scales + row, b.scales + column},
                                         true);
  });
  launch.run = [=, &device, multiply = launch.run](Steps& steps) {
    split<parts>(device, a, b);
    multiply(steps);
  };
  return launch;
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return (problem.precision == Precision::tf32 ? prepare_parts<1, 256, 192, 128, 64>
                                               : prepare_parts<2, 128, 96, 64>)(device, problem, buffers);
}

std::string limit(const Problem& problem) {
  const std::string reason = split_limit(problem);
  const BlasCall& call = dynamic_cast<const GemmProblem&>(problem).call;
  if (!reason.empty()) return reason;
  // Otherwise splitting costs more than it saves, or the tiles are too few.
  const bool is_large = std::min(call.m, call.n) > 256 && call.m * call.n >= 1 << 19;
  return is_large || call.k <= 1024 ? "" : "takes k of at most 1,024, unless C is large and not thin";
}

}  // namespace

Kernel cuda_split_halves() {
  return make_kernel(
      prepare, {.experiment = "gemm",
                .name = "split-halves",
                .idea = "Scaled and split into f16 parts, which tensor cores multiply twice as fast as tf32.",
                .limit = limit,
                .needs = needs_hopper});
}

}  // namespace gx::gemm
