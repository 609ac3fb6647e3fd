// What a CUDA error means for the user. It needs no CUDA header, so that a test can do without a GPU.
#pragma once

#include <string>

#include "compute/core/errors.h"

namespace gx {

/// "cudaMalloc failed: out of memory (cudaErrorMemoryAllocation)"
std::string failure_of(std::string_view call, const char* meaning, const char* name);

/// `status` is a cudaError_t, and `failure` says which call gave it.
[[noreturn]] inline void throw_cuda_fault(int status, const std::string& failure) {
  constexpr int out_of_memory = 2;
  constexpr int no_kernel_image = 209;
  constexpr int unsupported_ptx = 222;
  // Memory faults, bad instructions and time-outs leave the context unusable until the process ends.
  if (status == 214 || status == 700 || status == 702 || status == 710 || (status >= 714 && status <= 719))
    throw DeviceLost(failure);
  switch (status) {
    case out_of_memory:
      throw DeviceError(failure + "; choose a smaller size, or close other programs that use the GPU");
    case no_kernel_image:
      throw DeviceError(failure +
                        "; this build has no code for this GPU, so build again on this machine, with a "
                        "toolkit that supports it, or choose OpenCL");
    case unsupported_ptx:
      throw DeviceError(failure + "; the NVIDIA driver is older than this build's toolkit, so update it");
    default:
      throw DeviceError(failure);
  }
}

}  // namespace gx
