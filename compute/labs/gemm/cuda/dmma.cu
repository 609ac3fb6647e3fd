// Tensor cores multiply f64 too, with the usual rounding. On a data-centre GPU they do it twice as fast as
// the ordinary units. A warp gives them fragments from its registers, which it fills from a ring of stages in
// shared memory.
#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/gemm/cuda/async_copy.cuh"
#include "compute/labs/gemm/cuda/fragment.cuh"
#include "compute/labs/gemm/cuda/ranges.cuh"

namespace gx::gemm {
namespace {

constexpr int threads = 128;
constexpr int depth = 16;

/// A tile of A, or of Bᵀ, in the layout that it has in global memory. The 4 keep its lines off each other's
/// banks.
template <int side, bool along_k>
struct Tile {
  static constexpr int lines = along_k ? side : depth;
  static constexpr int length = along_k ? depth : side;

  /// A thread's share in filling tile after tile. It has no branch, so that its instructions fit between
  /// those of the tensor cores.
  struct Filler {
    __device__ Filler(const MatrixAt<const double>& operand, int first_row, int first_k, int end_k)
        : ld(operand.ld),
          rows_left(static_cast<int>(operand.rows) - first_row - (along_k ? line : place)),
          k_left(end_k - first_k - (along_k ? place : line)),
          next(operand.data + ((along_k ? first_row : first_k) + line) * ld +
               (along_k ? first_k : first_row) + place) {}

    __device__ __forceinline__ void fill(Tile& tile) {
      const int lines_left = along_k ? (k_left > 0 ? rows_left : 0) : (rows_left > 0 ? k_left : 0);
#pragma unroll
      for (int i = 0; i < lines; i += threads / length)
        copy_async<8>(&tile.numbers[line + i][place], next + i * ld, i < lines_left ? 8 : 0);
      next += along_k ? depth : depth * ld;
      k_left -= depth;
    }

    const int line = threadIdx.x / length;
    const int place = threadIdx.x % length;
    const Index ld;
    const int rows_left;
    int k_left;
    const double* next;
  };

  __device__ double operator()(int row, int k) const { return along_k ? numbers[row][k] : numbers[k][row]; }

  double numbers[lines][length + 4];
};

/// A warp adds (16×4 of A) · (4×8 of B) to 16×8 of C. Before Hopper that takes two instructions.
__device__ __forceinline__ void multiply(double* c, const double* a, double b) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
      : "d"(a[0]), "d"(a[1]), "d"(b));
#else
  for (int i = 0; i < 2; ++i) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+d"(c[2 * i]), "+d"(c[2 * i + 1])
        : "d"(a[i]), "d"(b));
  }
#endif
}

/// A block's four warps each take a quarter of its tile. The compiler leaves room for `resident` blocks
/// on a multiprocessor. The time of a step was measured on an H200.
template <int rows_, int columns_, int stages_, int resident_, int step_nanoseconds_>
struct Shape {
  static constexpr int rows = rows_;
  static constexpr int columns = columns_;
  static constexpr int stages = stages_;
  static constexpr int resident = resident_;
  static constexpr int step_nanoseconds = step_nanoseconds_;
};

using Large = Shape<128, 64, 3, 2, 560>;
using Medium = Shape<64, 64, 3, 4, 325>;
using Small = Shape<32, 32, 5, 4, 145>;

template <class Shape, bool a_along_k, bool b_along_k>
struct Stage {
  Tile<Shape::rows, a_along_k> a;
  Tile<Shape::columns, b_along_k> b;
};

/// The grid's x counts tiles, in bands of a few rows so that the blocks at work find A and B in the L2 cache.
/// Its y counts ranges of k.
template <class Shape, bool a_along_k, bool b_along_k>
__global__ __launch_bounds__(threads, Shape::resident) void dmma_gemm(
    const __grid_constant__ Product<double, double> product, const __grid_constant__ Ranges ranges) {
  constexpr int stages = Shape::stages;
  constexpr int band = 8;
  auto& ring = shared_memory<Stage<Shape, a_along_k, b_along_k>[stages]>();
  const int across = divide_up(product.c.columns, Shape::columns);
  const int top = blockIdx.x / (band * across) * band;
  const int height = min(band, static_cast<int>(divide_up(product.c.rows, Shape::rows)) - top);
  const int first_row = (top + (blockIdx.x - top * across) % height) * Shape::rows;
  const int first_column = (blockIdx.x - top * across) / height * Shape::columns;
  const int first_k = blockIdx.y * ranges.length;
  const int end_k = min(first_k + ranges.length, static_cast<int>(product.a.columns));
  const int lane = threadIdx.x % 32;
  const int row = threadIdx.x / 64 * Shape::rows / 2 + lane / 4;
  const int warp_column = threadIdx.x / 32 % 2 * Shape::columns / 2;
  let_next_kernel_start();

  typename Tile<Shape::rows, a_along_k>::Filler of_a(product.a, first_row, first_k, end_k);
  typename Tile<Shape::columns, b_along_k>::Filler of_b(product.b.turned(), first_column, first_k, end_k);
#pragma unroll 1
  for (int stage = 0; stage < stages - 1; ++stage) {
    of_a.fill(ring[stage].a);
    of_b.fill(ring[stage].b);
    commit_copies();
  }

  // While one set of fragments is multiplied, the next is on its way.
  double a[2][Shape::rows / 16];
  double b[2][Shape::columns / 16];
  const auto load_fragments = [&](int stage, int k) {
#pragma unroll
    for (int i = 0; i < Shape::rows / 16; ++i) a[k / 4 % 2][i] = ring[stage].a(row + 8 * i, k + lane % 4);
#pragma unroll
    for (int j = 0; j < Shape::columns / 16; ++j)
      b[k / 4 % 2][j] = ring[stage].b(warp_column + 8 * j + lane / 4, k + lane % 4);
  };
  wait_for_copies<stages - 2>();
  load_fragments(0, 0);

  double sums[Shape::rows / 32][Shape::columns / 4] = {};
  for (int done = first_k, stage = 0, spent = stages - 1; done < end_k; done += depth) {
#pragma unroll
    for (int k = 0; k < depth; k += 4) {
      if (k + 4 == depth) {
        commit_copies();
        wait_for_copies<stages - 2>();
        spent = stage;
        stage = stage + 1 == stages ? 0 : stage + 1;
      }
      load_fragments(stage, (k + 4) % depth);
      if (k == 0) of_a.fill(ring[spent].a);
      if (k == 4) of_b.fill(ring[spent].b);
#pragma unroll
      for (int i = 0; i < Shape::rows / 32; ++i) {
#pragma unroll
        for (int j = 0; j < Shape::columns / 16; ++j)
          multiply(&sums[i][4 * j], &a[k / 4 % 2][2 * i], b[k / 4 % 2][j]);
      }
    }
  }

  const auto destination = ranges.destination(product, blockIdx.y);
#pragma unroll
  for (int i = 0; i < Shape::rows / 32; ++i) {
    const Fragment fragment{first_row + row + 16 * i, first_column + warp_column + lane % 4 * 2};
    fragment.scale(destination, sums[i]);
    fragment.store(destination.c, sums[i]);
  }
}

template <class Shape>
Index tiles_over(Index rows, Index columns) {
  return divide_up(rows, Shape::rows) * divide_up(columns, Shape::columns);
}

template <class Shape>
void launch_tiles(CudaDevice& device, const Product<double, double>& product, const Ranges& ranges) {
  const dim3 blocks(tiles_over<Shape>(product.c.rows, product.c.columns), ranges.count);
  visit_layouts(product, [&]<bool a, bool b>(std::bool_constant<a>, std::bool_constant<b>) {
    launch_grid(device, dmma_gemm<Shape, a, b>,
                Grid(blocks, threads).with_shared_bytes(Shape::stages * sizeof(Stage<Shape, a, b>)), product,
                ranges);
  });
  add_up_ranges(device, product, ranges);
}

struct Cut {
  double microseconds;
  Ranges ranges;
  void (*launch)(CudaDevice&, const Product<double, double>&, const Ranges&);
};

/// A block that is alone on its multiprocessor has no other to fill its waits.
template <class Shape>
Cut quickest_cut(const BlasCall& call, int units) {
  const auto microseconds = [&](const Ranges& ranges) {
    const double blocks_each = divide_up(tiles_over<Shape>(call.n, call.m) * ranges.count, units);
    const double block = (ranges.length / depth + 1.5) * Shape::step_nanoseconds * 1e-3;
    return (blocks_each + 0.25) * block + adding_up_microseconds(ranges.count, call.m * call.n);
  };
  const Ranges ranges = quickest_ranges(call.k, depth, units, microseconds);
  return {microseconds(ranges), ranges, launch_tiles<Shape>};
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const std::vector<Part> parts = parts_of(whole_call(problem, buffers), device, 1);
  const BlasCall& largest = parts.front().call;
  const int units = device.info().compute_units;
  const Cut cuts[]{quickest_cut<Large>(largest, units), quickest_cut<Medium>(largest, units),
                   quickest_cut<Small>(largest, units)};
  Cut cut = std::ranges::min(cuts, {}, &Cut::microseconds);
  cut.ranges.take_scratch(parts.front(), buffers);
  return launch_each(
      parts, [cut, &device, &problem](const Part& part) { cut.launch(device, {problem, part}, cut.ranges); });
}

}  // namespace

Kernel cuda_dmma() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "dmma",
                               .idea = "Each warp multiplies fragments of f64 on the tensor cores.",
                               .limit = own_kernel_limit(Precision::f64),
                               .needs = needs_ampere});
}

}  // namespace gx::gemm
