#include "compute/backends/backends.h"

#include "compute/backends/cpu/cpu_device.h"
#include "compute/backends/cuda/module.h"
#include "compute/backends/opencl/opencl_device.h"
#include "compute/backends/sim/module.h"
#include "compute/core/sources.h"

namespace gx {

Backends standard_backends() {
  const auto open_opencl = [](Kernels& kernels, Devices& devices) {
    kernels = opencl_kernels();
    find_opencl_devices(devices);
  };
  const auto open_cpu = [](Kernels& kernels, Devices& devices) {
    kernels = cpu_kernels();
    devices.push_back(std::make_unique<CpuDevice>());
  };
  return {{Backend::cuda, load_cuda_module},
          {Backend::opencl, open_opencl},
          {Backend::cpu, open_cpu},
          {Backend::sim, load_sim_module}};
}

}  // namespace gx
