// One pass: each element is read once and written once, as in a copy. A block loads its tile into
// registers, scans it, gets its prefix from the tiles before it (tile_prefix.cuh), and stores.
//
// While a block waits for that prefix it loads nothing, and that is what holds such scans back. So the
// tiles fill the registers, and each block asks the L2 cache to fetch a tile some way ahead. The memory
// then stays busy, and that tile's loads will be quick.
#include "compute/labs/primitives/cuda/clear.cuh"
#include "compute/labs/primitives/cuda/prefetch.cuh"
#include "compute/labs/primitives/cuda/tile_prefix.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

template <class T, int threads_, int vectors_, int resident_>
struct Tile {
  static constexpr int threads = threads_;
  static constexpr int vectors = vectors_;
  /// The compiler must leave room for this many blocks on a multiprocessor.
  static constexpr int resident = resident_;
  static constexpr int length = threads * vectors * Vector<T>::length;
  /// A warp's vectors lie side by side, so each load coalesces and the warp's share is contiguous.
  static constexpr int stride = warp_size * Vector<T>::length;

  __device__ static Index thread_start() {
    return Index{blockIdx.x} * length + warp_id() * vectors * stride + lane_id() * Vector<T>::length;
  }
};

/// Arithmetic in 64 bits takes more spare registers, so fewer tiles fit.
template <class T>
using LargeTile = Tile<T, 128, 24, sizeof(T) == 4 ? 4 : 3>;
template <class T>
using SmallTile = Tile<T, 256, 4, 4>;

template <class T>
struct ScanArrays {
  const T* input;
  T* output;
  Index count;
  bool inclusive;
};

template <class Op, bool whole, class T>
__device__ Vector<T> load(const ScanArrays<T>& arrays, Index first) {
  Vector<T> vector;
  if (whole || first + Vector<T>::length <= arrays.count) {
    vector = *reinterpret_cast<const Vector<T>*>(arrays.input + first);
  } else {
    for (int i = 0; i < Vector<T>::length; ++i)
      vector.items[i] = first + i < arrays.count ? arrays.input[first + i] : Op::identity();
  }
  return vector;
}

template <bool whole, class T>
__device__ void store(const ScanArrays<T>& arrays, Index first, Vector<T> vector) {
  if (whole || first + Vector<T>::length <= arrays.count) {
    *reinterpret_cast<Vector<T>*>(arrays.output + first) = vector;
  } else {
    for (int i = 0; i < Vector<T>::length; ++i) {
      if (first + i < arrays.count) arrays.output[first + i] = vector.items[i];
    }
  }
}

/// Scans one vector from each of the warp's threads, and moves `before` on past them all.
template <class Op, class T>
__device__ void scan_vector(Vector<T>& vector, T& before, bool inclusive) {
  const Op combine;
  T total = vector.items[0];
  for (int i = 1; i < Vector<T>::length; ++i) total = combine(total, vector.items[i]);
  const Scanned<T> lanes = warp_scan<Op>(total);
  T running = combine(before, lanes.before);
  for (T& item : vector.items) {
    const T next = combine(running, item);
    item = inclusive ? next : running;
    running = next;
  }
  before = combine(before, lanes.total);
}

template <class Op, class T, int count>
__device__ T total_of(const Vector<T> (&vectors)[count]) {
  Vector<T> totals = vectors[0];
#pragma unroll
  for (int v = 1; v < count; ++v) {
    for (int i = 0; i < Vector<T>::length; ++i) totals.items[i] = Op()(totals.items[i], vectors[v].items[i]);
  }
  for (int i = 1; i < Vector<T>::length; ++i) totals.items[0] = Op()(totals.items[0], totals.items[i]);
  return totals.items[0];
}

/// Only the last tile may not be `whole`, and only it pays for checking each element's place.
template <class Op, class Tile, bool whole, class T>
__device__ void scan_tile(const ScanArrays<T>& arrays, LookBack<Op> prefix) {
  const Index start = Tile::thread_start();
  Vector<T> vectors[Tile::vectors];
#pragma unroll
  for (int v = 0; v < Tile::vectors; ++v) vectors[v] = load<Op, whole>(arrays, start + v * Tile::stride);
  prefetch_ahead<Tile::length>(arrays.input, Index{blockIdx.x} * Tile::length, arrays.count);

  // The total goes first, so that the earlier tiles' totals have time to arrive while this one is scanned.
  const Scanned<T> warps = scan_warps<Op>(warp_total<Op>(total_of<Op>(vectors)));
  prefix.announce(warps.total);
  T own_warp = Op::identity();
#pragma unroll
  for (Vector<T>& vector : vectors) scan_vector<Op>(vector, own_warp, arrays.inclusive);
  const T offset = Op()(prefix.before(warps.total), warps.before);

#pragma unroll
  for (int v = 0; v < Tile::vectors; ++v) {
    for (T& item : vectors[v].items) item = Op()(offset, item);
    store<whole>(arrays, start + v * Tile::stride, vectors[v]);
  }
}

template <class Op, class Tile, class T>
__global__ __launch_bounds__(Tile::threads, Tile::resident) void scan_tiles(ScanArrays<T> arrays,
                                                                            LookBack<Op> prefix) {
  if (Index{blockIdx.x + 1} * Tile::length <= arrays.count) {
    scan_tile<Op, Tile, true>(arrays, prefix);
  } else {
    scan_tile<Op, Tile, false>(arrays, prefix);
  }
}

template <class Op, class Tile, class T>
Launch prepare_tiles(CudaDevice& device, ScanArrays<T> arrays, Buffers& buffers) {
  const unsigned tiles = blocks_for(arrays.count, Tile::length);
  const Buffer& statuses = buffers.scratch(Index{tiles} * sizeof(TileStatus<T>));

  const auto run = [=, &device, &statuses](Steps&) {
    if (tiles > 1) clear_ahead(device, statuses);
    launch_grid(device, scan_tiles<Op, Tile, T>, Grid(tiles, Tile::threads).starting_early(tiles > 1), arrays,
                {statuses.as<TileStatus<T>>()});
  };
  return {.run = run, .sum_depth = Index{tiles} + 72};  // at worst a prefix is handed through every tile
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    const ScanArrays<T> arrays{buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
                               problem.count, problem.inclusive};

    const bool all_resident =
        problem.count <= Index{SmallTile<T>::resident} * SmallTile<T>::length * device.info().compute_units;
    return all_resident ? prepare_tiles<Op, SmallTile<T>>(device, arrays, buffers)
                        : prepare_tiles<Op, LargeTile<T>>(device, arrays, buffers);
  });
}

}  // namespace

Kernel cuda_scan_look_back() {
  return with_last_pass(
      prepare,
      {.experiment = "scan",
       .name = "look-back",
       .idea =
           "One pass: each tile gets its prefix from those before it, while the next ones are prefetched.",
       .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
