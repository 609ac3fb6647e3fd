#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/ldpc/chains.h"
#include "compute/labs/ldpc/doubled_program.h"
#include "compute/labs/ldpc/untyped_pointer.h"

namespace gx::ldpc {

template <auto step, class Value, class... Pointers>
__global__ void each_element(Index first, Index end, Value value, Pointers... pointers) {
  const Index i = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < end) step(value, pointers..., i);
}

/// See chains.h.
class CudaLauncher {
 public:
  using Device = CudaDevice;
  static constexpr const char* encoder_source = "compute/labs/ldpc/doubled_columns.h";

  CudaLauncher(CudaDevice& device, const Code& code) : device_(&device), program_(code) {}

  /// In doubled.cu, so that it is compiled once.
  void encode(Packing packing, const Buffer& input, const Buffer& output, Index first, Index count) const;

  template <auto step, class Value, class... Buffers>
  void for_each(const char* /*name*/, Index first, Index count, Value value,
                const Buffers&... buffers) const {
    each_element<step><<<blocks_for(count, 256), 256, 0, device_->stream()>>>(
        first, first + count, value, UntypedPointer{buffers.as()}...);
  }

 private:
  CudaDevice* device_;
  DoubledProgram program_;
};

}  // namespace gx::ldpc
