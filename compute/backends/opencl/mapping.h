// Buffers that the host reaches by mapping them, and the places where OpenCL can put them.
#pragma once

#include "compute/backends/opencl/opencl_device.h"

namespace gx {

struct Placement {
  /// The kernel that uses it, less its experiment.
  KernelInfo method;
  cl_mem_flags flags = 0;

  [[nodiscard]] bool is_on_host() const {
    return (flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0;
  }
};

const std::vector<Placement>& placements();

class MappableBuffer {
 public:
  MappableBuffer(OpenClDevice& device, Index bytes, cl_mem_flags flags);
  MappableBuffer(const MappableBuffer&) = delete;
  MappableBuffer& operator=(const MappableBuffer&) = delete;
  ~MappableBuffer();

  [[nodiscard]] const Buffer& buffer() const { return buffer_; }
  /// Returns once the host may use the memory.
  void* map(cl_map_flags access);
  void unmap();

 private:
  OpenClDevice& device_;
  Buffer own_memory_;  // before the buffer, which must go first
  Buffer buffer_;
  void* mapped_ = nullptr;
};

}  // namespace gx
