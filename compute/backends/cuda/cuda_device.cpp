#include "compute/backends/cuda/cuda_device.h"

#include <fmt/format.h>

#include "compute/backends/cuda/cuda_fault.h"

namespace gx {

std::string failure_of(std::string_view call, const char* meaning, const char* name) {
  return fmt::format("{} failed: {} ({})", call.substr(0, call.find('(')), meaning, name);
}

void check_cuda(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // clears it, so that the next run is not blamed
  throw_cuda_fault(status, failure_of(call, cudaGetErrorString(status), cudaGetErrorName(status)));
}

CudaStream make_stream() {
  cudaStream_t stream = nullptr;
  GX_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return CudaStream(stream);
}

CudaEvent make_event() {
  cudaEvent_t event = nullptr;
  GX_CUDA(cudaEventCreate(&event));
  return CudaEvent(event);
}

double elapsed_ms(const CudaEvent& from, const CudaEvent& to) {
  float milliseconds = 0;
  GX_CUDA(cudaEventElapsedTime(&milliseconds, from.get(), to.get()));
  return milliseconds;
}

void CudaDevice::activate() {
  GX_CUDA(cudaSetDevice(ordinal_));
  if (start_) return;
  start_ = make_event();
  stop_ = make_event();
  stream_ = make_stream();
  clock_reading_ = allocate(sizeof(double));
}

Index CudaDevice::free_bytes() {
  if (info().shares_host_memory) return info().memory_bytes;  // the host's own limit applies
  activate();
  std::size_t free = 0;
  std::size_t total = 0;
  GX_CUDA(cudaMemGetInfo(&free, &total));
  return static_cast<Index>(free);
}

Buffer CudaDevice::allocate(Index bytes) {
  void* memory = nullptr;
  GX_CUDA(cudaMalloc(&memory, std::max<Index>(bytes, 1)));
  return {memory, bytes, [](void* handle) { cudaFree(handle); }};
}

void CudaDevice::upload(const Buffer& target, const void* source, Index bytes) {
  GX_CUDA(cudaMemcpyAsync(target.as(), source, bytes, cudaMemcpyHostToDevice, stream()));
  synchronize();
}

void CudaDevice::download(void* target, const Buffer& source, Index bytes) {
  GX_CUDA(cudaMemcpyAsync(target, source.as(), bytes, cudaMemcpyDeviceToHost, stream()));
  synchronize();
}

void CudaDevice::fill(const Buffer& target, std::uint8_t byte) {
  GX_CUDA(cudaMemsetAsync(target.as(), byte, target.bytes(), stream()));
}

void CudaDevice::synchronize() {
  check_cuda(cudaGetLastError(), "a kernel launch");
  if (!inspecting_) GX_CUDA(cudaStreamSynchronize(stream()));
}

double CudaDevice::time(const std::function<void()>& enqueue) {
  GX_CUDA(cudaEventRecord(start_.get(), stream()));
  enqueue();
  GX_CUDA(cudaEventRecord(stop_.get(), stream()));
  synchronize();
  return elapsed_ms(start_, stop_);
}

}  // namespace gx
