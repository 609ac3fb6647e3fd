#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/levels.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {

/// A Level as a kernel sees it.
template <class Op>
struct DeviceLevel : Level {
  using Partial = typename Op::Partial;

  explicit DeviceLevel(const Level& level) : Level(level), source(level.from->as()), target(level.to->as()) {}

  __device__ Index begin() const { return blockIdx.x * chunk; }
  __device__ Index end() const { return min(count, begin() + chunk); }
  __device__ const typename Op::Value* values() const {
    return static_cast<const typename Op::Value*>(source);
  }

  /// Combines this thread's share of [start, end()). Neighbouring threads read neighbouring elements, so the
  /// loads coalesce.
  __device__ Partial fold(Index start) const {
    Partial mine = Op::identity();
    for (Index i = start + threadIdx.x; i < end(); i += blockDim.x) {
      mine = Op()(mine, first ? Op::lift(values()[i], i) : static_cast<const Partial*>(source)[i]);
    }
    return mine;
  }

  __device__ void store(Index place, Partial partial) const {
    if (last) {
      static_cast<typename Op::Result*>(target)[place] = Op::finish(partial);
    } else {
      static_cast<Partial*>(target)[place] = partial;
    }
  }

  const void* source;
  void* target;
};

}  // namespace gx::primitives
