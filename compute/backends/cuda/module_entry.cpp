#include <fmt/format.h>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/backends/cuda/module.h"
#include "compute/core/sources.h"
#include "compute/core/text.h"
#include "compute/core/version.h"

namespace gx {
namespace {

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

NamedTexts properties_of(int ordinal, const cudaDeviceProp& device) {
  const auto hertz = [ordinal](cudaDeviceAttr clock) {
    int kilohertz = 0;
    GX_CUDA(cudaDeviceGetAttribute(&kilohertz, clock, ordinal));
    return 1e3 * kilohertz;
  };
  return {{"Compute capability", fmt::format("{}.{}", device.major, device.minor)},
          {"Highest clock", format_si(hertz(cudaDevAttrClockRate), "Hz")},
          {"Memory bus", fmt::format("{} bits at {}", device.memoryBusWidth,
                                     format_si(hertz(cudaDevAttrMemoryClockRate), "Hz"))},
          {"Cache", format_bytes(device.l2CacheSize)},
          {"Threads in a group", format_count(device.maxThreadsPerBlock)},
          {"Shared memory of a group", format_bytes(static_cast<double>(device.sharedMemPerBlockOptin))},
          {"Threads in a unit", format_count(device.maxThreadsPerMultiProcessor)},
          {"Registers in a unit", format_count(device.regsPerMultiprocessor)}};
}

DeviceInfo describe(int ordinal, int driver_version) {
  cudaDeviceProp properties{};
  GX_CUDA(cudaGetDeviceProperties(&properties, ordinal));
  const auto memory = static_cast<Index>(properties.totalGlobalMem);
  return {.id = {Backend::cuda, ordinal},
          .name = static_cast<const char*>(properties.name),
          .driver = fmt::format("CUDA driver {}, toolkit {}", version_text(driver_version),
                                version_text(CUDART_VERSION)),
          .is_gpu = true,
          .shares_host_memory = properties.integrated != 0,
          .compute_units = properties.multiProcessorCount,
          .compute_capability = 10 * properties.major + properties.minor,
          .memory_bytes = memory,
          .largest_buffer_bytes = memory,
          .cache_flush_bytes = 2 * Index{properties.l2CacheSize},
          .properties = properties_of(ordinal, properties)};
}

Devices find_cuda_devices() {
  int driver = 0;
  GX_CUDA(cudaDriverGetVersion(&driver));
  if (driver == 0) throw DeviceError("no NVIDIA driver is installed");

  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorNoDevice) throw DeviceError("the NVIDIA driver finds no GPU");
  if (status == cudaErrorInsufficientDriver) {
    throw DeviceError(
        fmt::format("the NVIDIA driver supports CUDA {}, but this build needs {}; update the driver",
                    version_text(driver), version_text(CUDART_VERSION)));
  }
  check_cuda(status, "cudaGetDeviceCount");

  Devices devices;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    devices.push_back(std::make_unique<CudaDevice>(ordinal, describe(ordinal, driver)));
  }
  return devices;
}

}  // namespace
}  // namespace gx

bool gx_register_cuda(const char* interface_version, gx::Kernels* kernels, gx::Devices* devices) {
  if (std::string_view(interface_version) != gx::interface_version) return false;
  *kernels = gx::cuda_kernels();
  *devices = gx::find_cuda_devices();
  return true;
}
