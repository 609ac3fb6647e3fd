// f32 on the tensor cores, which take only 11 bits of a number (tf32). Each operand is split into a high part
// of 11 bits and the low part that remains, and a · b ≈ low·high + high·low + high·high, to about 22 bits.
// Tensor cores cut their sums short, so they add only 32 values of k, and ordinary additions do the rest.
// Two groups of four warps split A and B into a ring of stages, while two more each multiply 64×128 of C.
#include "compute/labs/gemm/cuda/fragment.cuh"
#include "compute/labs/gemm/cuda/group_products.cuh"
#include "compute/labs/gemm/cuda/operand_parts.cuh"
#include "compute/labs/gemm/cuda/ranges.cuh"

namespace gx::gemm {
namespace {

using namespace split_operands;

constexpr int stages = 3;
constexpr int multipliers = 2 * warp_group;
constexpr int splitters = 2 * warp_group;

struct alignas(1024) Shared {
  Parts a[stages];
  Parts b[stages];
  Barrier full[stages];
  Barrier empty[stages];
};

struct Job {
  int first_row;
  int first_column;
  int range;
  int first_k;
  int end_k;
};

constexpr int tiles_over(Index count) { return divide_up(count, tile); }

/// Tiles are dealt out in bands of a few rows, so that the blocks at work find A and B in the L2 cache.
__device__ __forceinline__ void for_each_job(const Product<float>& product, const Ranges& ranges,
                                             const auto& work) {
  constexpr int band = 12;
  const int down = tiles_over(product.c.rows);
  const int across = tiles_over(product.c.columns);
  for (int job = blockIdx.x; job < down * across * ranges.count; job += gridDim.x) {
    const int range = job / (down * across);
    const int top = job % (down * across) / (band * across) * band;
    const int height = min(band, down - top);
    const int place = job % (down * across) - top * across;
    work(Job{(top + place % height) * tile, place / height * tile, range, range * ranges.length,
             min((range + 1) * ranges.length, static_cast<int>(product.a.columns))});
  }
}

/// The next step's numbers are on their way while these are split.
template <class Own, bool has_low>
__device__ __forceinline__ void split_operand(Shared& shared, Parts (&ring)[stages],
                                              const MatrixAt<const float>& operand, int first_line,
                                              const Job& job, unsigned& turn) {
  alignas(16) float coming[32];
  fetch<Own>(coming, operand, first_line, job.first_k, job.end_k);
  for (int k = job.first_k; k < job.end_k; k += depth, ++turn) {
    float numbers[32];
#pragma unroll
    for (int i = 0; i < 32; ++i) numbers[i] = coming[i];
    if (k + depth < job.end_k) fetch<Own>(coming, operand, first_line, k + depth, job.end_k);
    shared.empty[turn % stages].wait(turn / stages + 1);  // on the first lap this passes at once
    store_parts<Own, has_low>(ring[turn % stages], numbers);
    publish_writes();
    if (threadIdx.x % 32 == 0) shared.full[turn % stages].arrive();
  }
}

/// A sum that is not finite may owe that to the splitting, so it is worked out again in the plain way.
__device__ __forceinline__ void store_sums(const Product<float>& product, const Job& job, float (&sums)[64]) {
  const auto fragment = Fragment::in_tile(job.first_row, job.first_column);
  float total = 0;
#pragma unroll
  for (const float sum : sums) total += sum;

  if (isfinite(total)) {
    fragment.scale(product, sums);
    fragment.store(product.c, sums);
  } else {
#pragma unroll 1
    for (int i = 0; i < 64; ++i) {
      const int row = fragment.row(i);
      const int column = fragment.column(i);
      if (!product.c.has(row, column)) continue;
      float sum = 0;
      for (int k = job.first_k; k < job.end_k; ++k) sum += product.a(row, k) * product.b(k, column);
      product.store(row, column, sum);
    }
  }
  __syncwarp();
}

template <bool has_low>
__device__ __forceinline__ void multiply(Shared& shared, const Product<float>& product,
                                         const Ranges& ranges) {
  const int first_row = uniform(threadIdx.x / warp_group * 64);
  const auto at = [](const float* line, int k) { return moved(describe_boxes(line), k * sizeof(float)); };
  unsigned turn = 0;
  for_each_job(product, ranges, [&](const Job& job) {
    float sums[64] = {};
    float step_sums[64] = {};
    for (int first_k = job.first_k; first_k < job.end_k; first_k += depth, ++turn) {
      const Parts& a = shared.a[turn % stages];
      const Parts& b = shared.b[turn % stages];
      shared.full[turn % stages].wait(turn / stages);
      if (job.first_row + first_row < product.c.rows) {
        open_products();
        // The small terms go first, while the sums are small too and lose nothing that matters.
#pragma unroll
        for (int k = 0; has_low && k < depth; k += 8) {
          start_tf32_product(step_sums, at(a.low[first_row], k), at(b.high[0], k), k > 0);
          start_tf32_product(step_sums, at(a.high[first_row], k), at(b.low[0], k), true);
        }
#pragma unroll
        for (int k = 0; k < depth; k += 8)
          start_tf32_product(step_sums, at(a.high[first_row], k), at(b.high[0], k), has_low || k > 0);
        close_products();
        wait_for_products(step_sums);
      }
      if (threadIdx.x % 32 == 0) shared.empty[turn % stages].arrive();
#pragma unroll
      for (int i = 0; i < 64; ++i) sums[i] += step_sums[i];
    }
    store_sums(ranges.destination(product, job.range), job, sums);
  });
}

/// A tf32 is all high part.
template <bool has_low>
__global__ __launch_bounds__(multipliers + splitters,
                             1) void split_operands_gemm(const __grid_constant__ Product<float> product,
                                                         const __grid_constant__ Ranges ranges) {
  auto& shared = shared_memory<Shared>();
  if (threadIdx.x < stages) {
    shared.full[threadIdx.x].start(splitters / 32);
    shared.empty[threadIdx.x].start(multipliers / 32);
  }
  __syncthreads();
  let_next_kernel_start();

  // The groups that split give up registers to those that multiply.
  if (threadIdx.x < multipliers) {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 152;");
    multiply<has_low>(shared, product, ranges);
  } else {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 104;");
    const bool of_a = threadIdx.x < multipliers + warp_group;
    const MatrixAt<const float> operand = of_a ? product.a : product.b.turned();
    const bool in_vectors = operand.ld % 4 == 0 && operand.columns % 4 == 0;
    auto& ring = of_a ? shared.a : shared.b;
    unsigned turn = 0;
    for_each_job(product, ranges, [&](const Job& job) {
      const int first_line = of_a ? job.first_row : job.first_column;
      if (operand.layout == Layout::column)
        return split_operand<AcrossK, has_low>(shared, ring, operand, first_line, job, turn);
      if (in_vectors)
        return split_operand<VectorsAlongK, has_low>(shared, ring, operand, first_line, job, turn);
      split_operand<AlongK, has_low>(shared, ring, operand, first_line, job, turn);
    });
  }
}

int tiles_of(const BlasCall& call) { return tiles_over(call.m) * tiles_over(call.n); }

/// The cut that should be quickest.
Ranges choose_ranges(const BlasCall& call, int units) {
  const auto microseconds = [&](const Ranges& ranges) {
    constexpr double tile_start = 2;
    constexpr double step = 1.1;

    return divide_up(Index{tiles_of(call)} * ranges.count, units) *
               (tile_start + ranges.length / depth * step) +
           adding_up_microseconds(ranges.count, call.m * call.n);
  };
  return quickest_ranges(call.k, depth, units, microseconds);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const int units = device.info().compute_units;
  const std::vector<Part> parts = parts_of(whole_call(problem, buffers), device, 1);
  const BlasCall& largest = parts.front().call;
  Ranges ranges = choose_ranges(largest, units);
  ranges.take_scratch(parts.front(), buffers);
  return launch_each(parts, [=, &device, &problem](const Part& part) {
    const Product<float> product(problem, part);
    launch_grid(device,
                problem.precision == Precision::f32 ? split_operands_gemm<true> : split_operands_gemm<false>,
                Grid(std::min(tiles_of(part.call) * ranges.count, units), multipliers + splitters)
                    .with_shared_bytes(sizeof(Shared)),
                product, ranges);
    add_up_ranges(device, product, ranges);
  });
}

}  // namespace

Kernel cuda_split_operands() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "split-operands",
                               .idea = "Three tf32 products on Hopper's tensor cores add up to one in f32.",
                               .limit = split_limit,
                               .needs = needs_hopper});
}

}  // namespace gx::gemm
