// One kernel both waits and reads the clock: it counts cycles while a fixed time passes.
#include "compute/backends/cuda/cuda_device.h"

namespace gx {
namespace {

__device__ long long nanoseconds() {
  long long now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

__global__ void count_cycles(long long duration_ns, double* kilohertz) {
  // On some GPUs the timer steps only once a microsecond, so start on a step.
  const long long called = nanoseconds();
  long long start = called;
  while (start == called) start = nanoseconds();
  const long long first_cycle = clock64();
  long long now = start;
  while (now - start < duration_ns) now = nanoseconds();
  *kilohertz = 1e6 * static_cast<double>(clock64() - first_cycle) / static_cast<double>(now - start);
}

}  // namespace

void CudaDevice::stall(double milliseconds) {
  count_cycles<<<1, 1, 0, stream()>>>(static_cast<long long>(milliseconds * 1e6),
                                      clock_reading_.as<double>());
}

std::optional<double> CudaDevice::clock_share() {
  int highest_kilohertz = 0;
  GX_CUDA(cudaDeviceGetAttribute(&highest_kilohertz, cudaDevAttrClockRate, ordinal_));
  if (highest_kilohertz <= 0) return std::nullopt;
  stall(0.02);
  double kilohertz = 0;
  download(&kilohertz, clock_reading_, sizeof kilohertz);
  return kilohertz / highest_kilohertz;
}

}  // namespace gx
