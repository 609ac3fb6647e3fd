// The heart of both bf16 kernels for Hopper. One thread has the copy engine keep a ring of stages full, each
// with 64 values of k. Groups of four warps multiply them, each group for 64 rows of C.
#pragma once

#include "compute/labs/gemm/cuda/hopper.cuh"
#include "compute/labs/gemm/cuda/tensor_map.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

constexpr int box_side = wgmma_tiling.depth;
using Box = BFloat16[box_side][box_side];

/// A, or the transpose of B, as the copy engine sees it.
struct BoxSource {
  /// Lines that stand for no row or column of C need not even be zeroed, so a box of a thin matrix is
  /// shorter.
  BoxSource(const Matrix& operand, const BFloat16* data)
      : lines(operand.layout == Layout::row ? std::min<Index>(operand.rows, box_side) : box_side) {
    map = tensor_map(MatrixAt<const BFloat16>{operand, data}, lines);
  }

  CUtensorMap map;
  int lines;
};

struct BoxSources {
  explicit BoxSources(const Product<BFloat16>& product)
      : a(product.a, product.a.data), b(product.b.transposed(), product.b.data) {}

  BoxSource a;
  BoxSource b;
};

/// Where a tile starts: in C, and in k.
struct Corner {
  int row;
  int column;
  int k;
};

/// A thread's way round the ring.
struct Turn {
  __device__ void advance() {
    last_stage = stage;
    if (++stage < stages) return;
    stage = 0;
    ++lap;
  }

  int stages;
  /// 2 where both blocks of a cluster want the same boxes of B, and fetch half of them each.
  int sharers = 1;
  int stage = 0;
  int last_stage = 0;
  unsigned lap = 0;
};

/// It stands last in shared memory, so that a launch can leave out the stages that it does not use.
template <int rows, int columns, bool a_along_k, bool b_along_k>
struct BoxRing {
  static constexpr int groups = rows / box_side;
  static constexpr int most_stages = 14;

  struct alignas(1024) Stage {
    Box a[groups];
    Box b[columns / box_side];
  };

  static constexpr int bytes(int stages) { return sizeof(BoxRing) - (most_stages - stages) * sizeof(Stage); }

  __device__ __forceinline__ void start(const BoxSources& sources, const Turn& turn) {
    if (threadIdx.x == groups * warp_group) {
      prefetch_map(sources.a.map);
      prefetch_map(sources.b.map);
    }
    if (threadIdx.x >= turn.stages) return;
    full[threadIdx.x].start(1);
    empty[threadIdx.x].start(turn.sharers * groups);
  }

  __device__ __forceinline__ void fetch(Turn& turn, const BoxSources& sources, Corner corner, int steps) {
    const auto place = [&](bool along_k, int line) {
      return along_k ? int2{corner.k, line} : int2{line, corner.k};
    };
#pragma unroll 1
    for (int step = 0; step < steps; ++step, corner.k += box_side, turn.advance()) {
      Stage& stage = stages[turn.stage];
      Barrier& landed = full[turn.stage];
      if (turn.lap > 0) empty[turn.stage].wait(turn.lap - 1);
      landed.arrive_and_expect((rows * sources.a.lines + columns * sources.b.lines) * sizeof(BFloat16));
      for (int box = 0; box < columns / box_side; ++box) {
        const int2 of_b = place(b_along_k, corner.column + box * box_side);
        if (turn.sharers == 1) {
          load_box(stage.b[box], sources.b.map, of_b, landed);
        } else if (box % 2 == blockIdx.x % 2) {
          load_box_for_both(stage.b[box], sources.b.map, of_b, landed);
        }
      }
      for (int box = 0; box < groups; ++box)
        load_box(stage.a[box], sources.a.map, place(a_along_k, corner.row + box * box_side), landed);
    }
  }

  /// A block must stay until the other has made its last arrivals at these barriers.
  __device__ __forceinline__ void drain(Turn turn) {
    for (int i = 0; i < turn.stages; ++i, turn.advance()) {
      if (turn.lap > 0) empty[turn.stage].wait(turn.lap - 1);
    }
  }

  /// Leaves the product of one or more steps in `sums`. Each step starts before the one ahead has ended.
  __device__ __forceinline__ void multiply(Turn& turn, float (&sums)[columns / 2], int steps) {
    const std::uint64_t first_a = describe_boxes(stages[0].a[uniform(threadIdx.x / warp_group)]);
    const std::uint64_t first_b = describe_boxes(stages[0].b);
    const int thread = threadIdx.x % warp_group;
    const unsigned first_empty = turn.sharers == 1 ? empty[0].address() : empty[0].address_in(thread % 2);
    const auto release = [&](bool wanted, int stage) {
      Barrier::arrive_at(first_empty + stage * sizeof(Barrier), wanted && thread < turn.sharers);
    };
#pragma unroll 1
    for (int step = 0; step < steps; ++step, turn.advance()) {
      const int offset = turn.stage * sizeof(Stage);
      full[turn.stage].wait(turn.lap);
      open_products();
#pragma unroll
      for (int k = 0; k < box_side; k += 16) {
        start_product<a_along_k, b_along_k>(sums, moved(first_a, offset + k * (a_along_k ? 2 : 128)),
                                            moved(first_b, offset + k * (b_along_k ? 2 : 128)),
                                            k > 0 || step > 0);
      }
      close_products();
      wait_for_earlier_products();
      release(step > 0, turn.last_stage);
    }
    wait_for_products(sums);
    release(true, turn.last_stage);
  }

  Barrier full[most_stages];
  Barrier empty[most_stages];
  /// For the kernel's own use.
  Barrier spare;
  Stage stages[most_stages];
};

}  // namespace gx::gemm
