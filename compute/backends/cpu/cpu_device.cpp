#include "compute/backends/cpu/cpu_device.h"

#include <cblas.h>
#include <omp.h>
#include <unistd.h>

#include <fstream>

#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/core/timing.h"

namespace gx {
namespace {

std::string processor_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return split(line, ':').back();
  }
  return "Host processor";
}

DeviceInfo describe_host() {
  constexpr Index mebibyte = 1 << 20;
  const Index cache = sysconf(_SC_LEVEL3_CACHE_SIZE);
  const auto blas = split(openblas_get_config(), ' ');  // name, version, then build options
  return {.id = Backend::cpu,
          .name = processor_name(),
          .driver = blas.at(0) + " " + blas.at(1) + " for " + openblas_get_corename(),
          .shares_host_memory = true,
          .compute_units = omp_get_max_threads(),
          .memory_bytes = total_host_memory(),
          .largest_buffer_bytes = total_host_memory(),
          .cache_flush_bytes = std::clamp<Index>(2 * cache, 32 * mebibyte, 256 * mebibyte),
          .properties = {{"Cache", cache > 0 ? format_bytes(static_cast<double>(cache)) : ""}}};
}

}  // namespace

CpuDevice::CpuDevice() : Device(describe_host()) {}

Buffer CpuDevice::allocate(Index bytes) { return allocate_on_host(bytes); }

void CpuDevice::upload(const Buffer& target, const void* source, Index bytes) {
  copy_on_host(target.as(), source, bytes);
}

void CpuDevice::download(void* target, const Buffer& source, Index bytes) {
  copy_on_host(target, source.as(), bytes);
}

void CpuDevice::fill(const Buffer& target, std::uint8_t byte) { fill_on_host(target, byte); }

double CpuDevice::time(const std::function<void()>& enqueue) { return host_time_ms(enqueue); }

}  // namespace gx
