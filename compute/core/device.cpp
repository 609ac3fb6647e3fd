#include "compute/core/device.h"

namespace gx {

std::string backend_title(const std::string& backend) {
  if (backend == "cuda") return "CUDA";
  if (backend == "opencl") return "OpenCL";
  return backend == "cpu" ? "CPU" : backend;
}

std::string DeviceInfo::title() const { return name + " (" + backend_title(backend) + ")"; }

}  // namespace gx
