#include "compute/backends/opencl/opencl_error.h"

#include <CL/cl.h>
#include <fmt/format.h>

#include "compute/core/errors.h"

namespace gx {
namespace {

std::string_view meaning(int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
      return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE:
      return "the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
      return "the device is out of memory";
    case CL_OUT_OF_RESOURCES:
      return "the device is out of resources, or a kernel faulted";
    case CL_INVALID_COMMAND_QUEUE:
      return "the queue is no longer valid, which usually follows a fault in a kernel";
    case CL_OUT_OF_HOST_MEMORY:
      return "the host is out of memory";
    case CL_BUILD_PROGRAM_FAILURE:
      return "the program did not compile";
    case CL_INVALID_WORK_GROUP_SIZE:
      return "the device does not allow this work-group size";
    case CL_INVALID_BUFFER_SIZE:
      return "the device does not allow a buffer of this size";
    default:
      return "the driver refused";
  }
}

}  // namespace

void check_opencl(int status, std::string_view call) {
  if (status != CL_SUCCESS)
    throw DeviceError(fmt::format("{} failed: {} (OpenCL status {})", call, meaning(status), status));
}

}  // namespace gx
