#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/backends/opencl/pocl_cache.h"
#include "compute/core/text.h"

namespace gx {
namespace {

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device, std::size_t number) {
  constexpr Index mebibyte = 1 << 20;
  const bool is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  const auto largest_buffer = static_cast<Index>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  const auto cache = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>());
  // NVIDIA reports its first-level caches here, which are far smaller than the last.
  const Index flush = std::clamp(2 * cache, (is_gpu ? 128 : 32) * mebibyte, 256 * mebibyte);
  return {.id = {Backend::opencl, static_cast<int>(number)},
          .name = std::string(trimmed(device.getInfo<CL_DEVICE_NAME>())),
          .driver = platform.getInfo<CL_PLATFORM_NAME>() + " " + device.getInfo<CL_DRIVER_VERSION>(),
          .is_gpu = is_gpu,
          .has_doubles = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
          .shares_host_memory = !is_gpu || device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0,
          .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
          .largest_group = static_cast<Index>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()),
          .memory_bytes = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()),
          .largest_buffer_bytes = largest_buffer,
          .cache_flush_bytes = std::min(flush, largest_buffer),
          .properties = {
              {"Highest clock", format_si(1e6 * device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(), "Hz")},
              {"Cache", format_bytes(static_cast<double>(cache))},
              {"Threads in a group",
               format_count(static_cast<double>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()))},
              {"Shared memory of a group",
               format_bytes(static_cast<double>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()))}}};
}

/// Why none of our kernels would build for it, or nothing. Mesa's Clover stops at OpenCL C 1.1.
std::string unfitness_of(const cl::Device& device) {
  if (device.getInfo<CL_DEVICE_AVAILABLE>() == 0) return "is not available";
  if (device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == 0) return "has no compiler";
  const std::string language = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  const bool is_old = language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1");
  return is_old ? fmt::format("has only {}, and our kernels need 1.2", trimmed(language)) : "";
}

}  // namespace

void find_opencl_devices(Devices& devices) {
  std::vector<cl::Platform> platforms;
  const cl_int status = cl::Platform::get(&platforms);
  if (status != CL_PLATFORM_NOT_FOUND_KHR) check_opencl(status, "clGetPlatformIDs");
  if (platforms.empty()) {
    throw DeviceError(
        "no OpenCL platform is installed; add your GPU's OpenCL driver, or pocl-opencl-icd for the CPU");
  }

  std::vector<std::string> names;
  std::vector<std::string> faults;
  std::size_t number = 0;  // one that is left out still counts, so that the others keep their ids
  for (const cl::Platform& platform : platforms) {
    names.push_back(platform.getInfo<CL_PLATFORM_NAME>());
    std::vector<cl::Device> found;
    if (const cl_int fault = platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
        fault != CL_SUCCESS && fault != CL_DEVICE_NOT_FOUND)
      faults.push_back(
          fmt::format("the platform {} failed to start (OpenCL status {})", names.back(), fault));
    for (const cl::Device& device : found) {
      const DeviceInfo info = describe(platform, device, number++);
      if (const std::string unfitness = unfitness_of(device); !unfitness.empty()) {
        faults.push_back(fmt::format("{} on the platform {} {}", info.name, names.back(), unfitness));
      } else {
        devices.push_back(std::make_unique<OpenClDevice>(device, info));
      }
    }
  }
  // PoCL has no device if it cannot make its cache.
  if (devices.empty() && std::ranges::count(names, pocl_platform) > 0) require_room_in_pocl_cache();
  if (!faults.empty()) throw DeviceError(listed(faults, "and") + "; check its driver");
  if (devices.empty()) throw DeviceError("no device was found by " + listed(names));
}

}  // namespace gx
