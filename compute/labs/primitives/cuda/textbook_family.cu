// Binds the textbook rungs to the lab's operators, buffers and traces.
#include <cstdint>
#include <cstring>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/atomics.h"
#include "compute/labs/primitives/chunks.h"
#include "compute/labs/primitives/cuda/last_pass.cuh"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/histogram_problem.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/levels.h"
#include "compute/labs/primitives/operators.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {

namespace atomics {
#include "compute/labs/primitives/cuda/reduce_atomics.cu"
}
namespace tree {
#include "compute/labs/primitives/cuda/reduce_tree.cu"
}
namespace shuffles {
using ::__shfl_down_sync;
/// Argmax's partial result takes a shuffle for each of its parts.
template <class Partial, class = decltype(Partial::index)>
__device__ Partial __shfl_down_sync(unsigned lanes, Partial partial, int distance) {
  return {::__shfl_down_sync(lanes, partial.value, distance),
          ::__shfl_down_sync(lanes, partial.index, distance)};
}
#include "compute/labs/primitives/cuda/reduce_shuffles.cu"
}  // namespace shuffles
namespace hillis_steele {
#include "compute/labs/primitives/cuda/scan_hillis_steele.cu"
}
namespace blelloch {
#include "compute/labs/primitives/cuda/scan_blelloch.cu"
}
namespace reduce_then_scan {
#include "compute/labs/primitives/cuda/scan_reduce_then_scan.cu"
}
namespace bitonic {
#include "compute/labs/primitives/cuda/sort_bitonic.cu"
}
namespace global_atomics {
#include "compute/labs/primitives/cuda/histogram_global_atomics.cu"
}
namespace shared_atomics {
#include "compute/labs/primitives/cuda/histogram_shared_atomics.cu"
}

namespace {

template <class To, class From>
__device__ To bits_as(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class Op, class T = typename Op::Value>
struct Atomic : Op {
  __device__ static void combine_atomically(T* total, T term) {
    using Word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
    if constexpr (std::is_same_v<Op, Sum<T>> && sizeof(T) == 4) {
      atomicAdd(total, term);
    } else {
      // Anything else: retry until no other thread got in between, or there is nothing to change.
      // The first guess is the identity, and each failed attempt returns a better one.
      for (Word seen = bits_as<Word>(Op::identity());;) {
        const Word wanted = bits_as<Word>(Op()(bits_as<T>(seen), term));
        if (wanted == seen) return;
        const Word found = atomicCAS(reinterpret_cast<Word*>(total), seen, wanted);
        if (found == seen) return;
        seen = found;
      }
    }
  }
};

template <class Op, class T>
__global__ void start_total(T* output) {
  *output = Op::identity();
}

Launch prepare_atomics(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  const auto blocks = static_cast<int>(atomics_blocks(device.info()));
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    using T = typename Op::Value;
    const T* input = buffers[ReduceProblem::input].as<T>();
    T* output = buffers[ReduceProblem::output].as<T>();
    const auto run = [input, output, blocks, &device, &problem](Steps& steps) {
      if constexpr (std::is_same_v<typename Op::Partial, T>) {
        start_total<Op><<<1, 1, 0, device.stream()>>>(output);
        steps.in_slices(problem.count, work_per_atomic, [&](Index begin, Index count) {
          atomics::reduce<Atomic<Op>>(input + begin, output, count, blocks, device.stream());
        });
      }
    };
    return {.run = run, .sum_depth = atomics_depth(device, problem.count)};
  });
}

/// An element of the output. A partial result that is assigned to it is finished: argmax's keeps its index.
template <class Op>
struct Finished {
  __device__ void operator=(typename Op::Partial partial) { result = Op::finish(partial); }
  typename Op::Result result;
};

/// `tree` and `shuffles` are launched alike, but only the tree can stop early for a trace.
template <class Op, bool is_tree>
struct LevelLauncher {
  using Value = typename Op::Value;
  using Partial = typename Op::Partial;
  using Result = std::conditional_t<std::is_same_v<Partial, Value>, Value, Finished<Op>>;

  /// A level that writes results.
  void operator()(const Level& level) const {
    level.first ? launch(level.from->as<Value>(), level) : launch(level.from->as<Partial>(), level);
  }

  void operator()(const Levels& levels) const {
    std::vector<Partial*> partials;
    for (const Level& level : levels) partials.push_back(level.to->as<Partial>());
    const Level& first = levels.front();
    const Value* input = first.from->as<Value>();
    Result* output = levels.back().to->as<Result>();
    if constexpr (is_tree) {
      tree::reduce<Op>(input, output, partials.data(), first.count, first.threads, stream);
    } else {
      shuffles::reduce<Op>(input, output, partials.data(), first.count, first.threads, stream);
    }
  }

  template <class In>
  void launch(const In* input, const Level& level) const {
    Result* output = level.to->as<Result>();
    if constexpr (is_tree) {
      tree::reduce_chunks<Op>(input, output, level.count, level.chunk, level.threads, stream,
                              level.survivors);
    } else {
      shuffles::reduce_chunks<Op>(input, output, level.count, level.chunk, level.threads, stream);
    }
  }

  cudaStream_t stream;
};

template <bool is_tree>
Launch prepare_levels(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    const LevelLauncher<Op, is_tree> launcher{device.stream()};
    return reduce_in_levels(problem, buffers, plain_shape(problem), launcher, launcher);
  });
}

Launch prepare_hillis_steele(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return follow_hillis_steele(problem, buffers, [&](const Buffer& spare, const AfterPass& after_pass) {
      hillis_steele::scan<Op>(buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
                              spare.as<T>(), problem.count, problem.segment(), problem.inclusive,
                              device.stream(), after_pass);
    });
  });
}

Launch prepare_blelloch(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return follow_blelloch(problem, buffers, [&](const AfterPass& after_pass) {
      blelloch::scan<Op>(buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
                         problem.count, problem.segment(), problem.inclusive, device.stream(), after_pass);
    });
  });
}

Launch prepare_reduce_then_scan(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const bool chained = problem.scope == Scope::device;
  const int threads = chained ? 256 : problem.threads();
  const Index chunk =
      chained ? filling_chunk(device, problem.count, threads * reduce_then_scan::items) : problem.segment();
  const Index totals_count = chained ? divide_up(problem.count, chunk) : 0;
  const Buffer& totals = buffers.scratch(totals_count * size_of(problem.type));
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    using T = typename Op::Value;
    const auto run = [=, &device, &problem, &buffers, &totals](Steps&) {
      reduce_then_scan::scan<Op>(buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
                                 chained ? totals.as<T>() : nullptr, problem.count, chunk, problem.inclusive,
                                 threads, device.stream());
    };
    return {.run = run, .sum_depth = (2 * chunk + totals_count) / threads + 32};
  });
}

Launch prepare_bitonic(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) {
    return follow_bitonic(problem, buffers, [&, order](const Buffer& origins, const AfterPass& after_pass) {
      bitonic::sort(buffers[SortProblem::input].as<Bits>(), buffers[SortProblem::output].as<Bits>(),
                    origins.as<std::uint32_t>(), problem.count, problem.segment(), device.stream(),
                    after_pass, order);
    });
  });
}

template <bool is_shared>
Launch prepare_histogram(CudaDevice& device, const HistogramProblem& problem, Buffers& buffers) {
  const auto blocks = static_cast<int>(striding_blocks(device, problem.count, global_atomics::block_size));
  return visit_value_type(problem, [&]<class T>(T) -> Launch {
    using Edge = EdgeOf<T>;
    const auto histogram =
        std::array{&global_atomics::histogram<T, Edge>, &shared_atomics::histogram<T, Edge>}[is_shared];
    return {[=, &device, &problem, &buffers](Steps& steps) {
      const Buffer& counts = buffers[HistogramProblem::output];
      GX_CUDA(cudaMemsetAsync(counts.as(), 0, counts.bytes(), device.stream()));
      steps.in_slices(problem.count, HistogramProblem::work_per_value, [&](Index begin, Index count) {
        histogram(buffers[HistogramProblem::input].as<T>() + begin, counts.as<unsigned>(), count,
                  buffers[HistogramProblem::edges].as<Edge>(), problem.bins, problem.scale(), blocks,
                  device.stream());
      });
    }};
  });
}

KernelInfo rung(KernelInfo info, const std::string& file) {
  return as_textbook(std::move(info), "compute/labs/primitives/cuda/" + file);
}

}  // namespace

Kernels cuda_textbook_family() {
  const KernelInfo shuffles_info{
      .experiment = "reduce",
      .name = "shuffles",
      .idea = "Warps total their values in registers, so a block needs only one barrier."};
  return {with_last_pass(prepare_atomics, rung(atomics_info(), "reduce_atomics.cu")),
          with_last_pass(prepare_levels<true>, rung(tree_info(), "reduce_tree.cu")),
          with_last_pass(prepare_levels<false>, rung(shuffles_info, "reduce_shuffles.cu")),
          with_last_pass(prepare_hillis_steele, rung(hillis_steele_info(), "scan_hillis_steele.cu")),
          with_last_pass(prepare_blelloch, rung(blelloch_info(), "scan_blelloch.cu")),
          with_last_pass(prepare_reduce_then_scan, rung(reduce_then_scan_info(), "scan_reduce_then_scan.cu")),
          with_last_pass(prepare_bitonic, rung(bitonic_info(), "sort_bitonic.cu")),
          make_kernel(prepare_histogram<false>, rung(global_atomics_info(), "histogram_global_atomics.cu")),
          make_kernel(prepare_histogram<true>, rung(shared_atomics_info(), "histogram_shared_atomics.cu"))};
}

}  // namespace gx::primitives
