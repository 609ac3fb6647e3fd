// The heart of the kernels that multiply 16-bit numbers on Hopper. One thread has the copy engine keep a ring
// of stages full, each with 64 values of k. Groups of four warps multiply them, each group for 64 rows of C.
#pragma once

#include "compute/labs/gemm/cuda/group_products.cuh"
#include "compute/labs/gemm/cuda/tensor_map.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

constexpr int box_side = wgmma_tiling.depth;
using Box = Bits16[box_side][box_side];

/// A, or the transpose of B, as the copy engine sees it.
struct BoxSource {
  /// Lines that stand for no row or column of C need not even be zeroed, so a box of a thin matrix is
  /// shorter.
  explicit BoxSource(const MatrixAt<const Bits16>& operand)
      : along_k(operand.layout == Layout::row),
        lines(along_k ? std::min<Index>(operand.rows, box_side) : box_side) {
    map = tensor_map(operand, lines);
  }

  __device__ int2 place(int line, int k) const { return along_k ? int2{k, line} : int2{line, k}; }

  CUtensorMap map;
  bool along_k;
  int lines;
};

struct BoxSources {
  /// Calls `function` with their Format. Only the innermost loop is compiled for each.
  __device__ __forceinline__ void visit_format(const auto& function) const {
    const auto with_type = [&]<bool f16>(std::bool_constant<f16>) {
      if (a.along_k)
        return b.along_k ? function(Format<f16, true, true>()) : function(Format<f16, true, false>());
      return b.along_k ? function(Format<f16, false, true>()) : function(Format<f16, false, false>());
    };
    is_f16 ? with_type(std::true_type()) : with_type(std::false_type());
  }

  BoxSource a;
  BoxSource b;
  bool is_f16;
};

inline BoxSources sources_of(const Product<Bits16>& product, Precision precision) {
  return {BoxSource(product.a), BoxSource(product.b.turned()), precision == Precision::f16};
}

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
template <int rows, int columns>
struct BoxRing {
  static constexpr int groups = rows / box_side;
  static constexpr int boxes_of_b = divide_up(columns, box_side);
  static constexpr int most_stages = hopper_shared_bytes / ((groups + boxes_of_b) * sizeof(Box));

  struct alignas(1024) Stage {
    Box a[groups];
    Box b[boxes_of_b];
  };

  static constexpr int bytes(int stages) { return sizeof(BoxRing) - (most_stages - stages) * sizeof(Stage); }

  __device__ __forceinline__ void start(const BoxSources& sources, const Turn& turn) {
    const int warp = uniform(threadIdx.x / warp_size);
    if (warp > 2 || !is_elected()) return;
    if (warp == 2) return prefetch_map(sources.a.map), prefetch_map(sources.b.map);
    Barrier* barriers = warp == 0 ? full : empty;
#pragma unroll
    for (int stage = 0; stage < most_stages; ++stage)
      barriers[stage].start(warp == 0 ? 1 : turn.sharers * groups);
  }

  __device__ __forceinline__ void fetch(Turn& turn, const BoxSources& sources, Corner corner, int steps) {
#pragma unroll 1
    for (int step = 0; step < steps; ++step, corner.k += box_side, turn.advance()) {
      Stage& stage = stages[turn.stage];
      Barrier& landed = full[turn.stage];
      if (turn.lap > 0) empty[turn.stage].wait(turn.lap - 1);
      landed.arrive_and_expect((groups * sources.a.lines + boxes_of_b * sources.b.lines) * sizeof(Box) /
                               box_side);
      for (int box = 0; box < boxes_of_b; ++box) {
        const int2 of_b = sources.b.place(corner.column + box * box_side, corner.k);
        if (turn.sharers == 1) {
          load_box(stage.b[box], sources.b.map, of_b, landed);
        } else if (box % 2 == blockIdx.x % 2) {
          load_box_for_both(stage.b[box], sources.b.map, of_b, landed);
        }
      }
      for (int box = 0; box < groups; ++box)
        load_box(stage.a[box], sources.a.map, sources.a.place(corner.row + box * box_side, corner.k), landed);
    }
  }

  /// A block must stay until the other has made its last arrivals at these barriers.
  __device__ __forceinline__ void drain(Turn turn) {
    for (int i = 0; i < turn.stages; ++i, turn.advance()) {
      if (turn.lap > 0) empty[turn.stage].wait(turn.lap - 1);
    }
  }

  /// Calls start_step(a, b, step) as each stage lands, with this group's boxes. It may leave its own
  /// products running, but not those of the step before. The last step's go to `sums`. While a step's
  /// products run, it calls meanwhile(step).
  template <int count>
  __device__ __forceinline__ void take_steps(Turn& turn, float (&sums)[count], int steps,
                                             const auto& start_step, const auto& meanwhile) {
    const std::uint64_t first_a = describe_boxes(stages[0].a[uniform(threadIdx.x / warp_group)]);
    const std::uint64_t first_b = describe_boxes(stages[0].b);
    const int thread = threadIdx.x % warp_group;
    const unsigned first_empty = turn.sharers == 1 ? empty[0].address() : empty[0].address_in(thread % 2);
    const auto release = [&](bool wanted, int stage) {
      Barrier::arrive_at(first_empty + stage * sizeof(Barrier), wanted && thread < turn.sharers);
    };
    __builtin_assume(steps > 0);
#pragma unroll 1
    for (int step = 0; step < steps; ++step, turn.advance()) {
      const int offset = turn.stage * sizeof(Stage);
      full[turn.stage].wait(turn.lap);
      start_step(moved(first_a, offset), moved(first_b, offset), step);
      release(step > 0, turn.last_stage);
      meanwhile(step);
    }
    wait_for_products(sums);
    release(true, turn.last_stage);
  }

  /// Leaves the product of one or more steps in `sums`. `formats` is a Format, or the BoxSources to ask.
  __device__ __forceinline__ void multiply(const auto& formats, Turn& turn, float (&sums)[columns / 2],
                                           int steps, const auto& meanwhile) {
    const auto start_step = [&](std::uint64_t a, std::uint64_t b, int step) {
      formats.visit_format([&]<class Format>(Format) {
        open_products();
#pragma unroll
        for (int k = 0; k < box_side; k += 16) {
          start_product<Format>(sums, moved(a, k * (Format::a_along_k ? 2 : 128)),
                                moved(b, k * (Format::b_along_k ? 2 : 128)), k > 0 || step > 0);
        }
        close_products();
      });
      wait_for_products<1>();
    };
    take_steps(turn, sums, steps, start_step, meanwhile);
  }

  Barrier full[most_stages];
  Barrier empty[most_stages];
  /// For the kernel's own use.
  Barrier spare;
  Stage stages[most_stages];
};

}  // namespace gx::gemm
