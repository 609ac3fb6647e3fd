#include "compute/backends/opencl/mapping.h"

#include "compute/core/host_memory.h"

namespace gx {
namespace {

// To Khronos this bit is something else, so it must never reach another vendor's driver.
constexpr cl_mem_flags persistent_on_amd = 1 << 6;

std::string needs_amd(const DeviceInfo& device) {
  return device.driver.starts_with("AMD Accelerated Parallel Processing")
             ? ""
             : "needs CL_MEM_USE_PERSISTENT_MEM_AMD, which only AMD's platform has";
}

/// Intel's drivers share memory without a copy only in whole cache lines.
Index in_whole_lines(Index bytes) { return divide_up(bytes, 64) * 64; }

}  // namespace

const std::vector<Placement>& placements() {
  static const std::vector<Placement> all{
      {{.name = "map", .idea = "Maps an ordinary buffer, and leaves the copying to the driver."}, 0},
      {{.name = "use-host-ptr", .idea = "CL_MEM_USE_HOST_PTR wraps page-aligned memory of our own."},
       CL_MEM_USE_HOST_PTR},
      {{.name = "alloc-host-ptr",
        .idea = "CL_MEM_ALLOC_HOST_PTR asks for host memory that the device can reach."},
       CL_MEM_ALLOC_HOST_PTR},
      {{.name = "persistent",
        .idea = "CL_MEM_USE_PERSISTENT_MEM_AMD asks for GPU memory that the host can reach, on AMD's "
                "platform only.",
        .needs = needs_amd},
       persistent_on_amd}};
  return all;
}

MappableBuffer::MappableBuffer(OpenClDevice& device, Index bytes, cl_mem_flags flags)
    : device_(device),
      own_memory_(flags == CL_MEM_USE_HOST_PTR ? allocate_on_host(in_whole_lines(bytes)) : Buffer()),
      buffer_(device.allocate(in_whole_lines(bytes), flags, own_memory_.as())) {}

MappableBuffer::~MappableBuffer() {
  if (mapped_ != nullptr)
    clEnqueueUnmapMemObject(device_.queue(), memory_of(buffer_), mapped_, 0, nullptr, nullptr);
  clFinish(device_.queue());
}

void* MappableBuffer::map(cl_map_flags access) {
  cl_int status = CL_SUCCESS;
  mapped_ = clEnqueueMapBuffer(device_.queue(), memory_of(buffer_), CL_TRUE, access, 0, buffer_.bytes(), 0,
                               nullptr, nullptr, &status);
  check_opencl(status, "clEnqueueMapBuffer");
  return mapped_;
}

void MappableBuffer::unmap() {
  check_opencl(clEnqueueUnmapMemObject(device_.queue(), memory_of(buffer_), std::exchange(mapped_, nullptr),
                                       0, nullptr, nullptr),
               "clEnqueueUnmapMemObject");
}

}  // namespace gx
