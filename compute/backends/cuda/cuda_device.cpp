#include "compute/backends/cuda/cuda_device.h"

#include <fmt/format.h>

namespace gx {
namespace {

[[noreturn]] void fail(std::string_view call, const char* meaning, const char* name) {
  throw DeviceError(fmt::format("{} failed: {} ({})", call.substr(0, call.find('(')), meaning, name));
}

cudaEvent_t make_event() {
  cudaEvent_t event = nullptr;
  GX_CUDA(cudaEventCreate(&event));
  return event;
}

}  // namespace

void check_cuda(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // clears it, so that the next run is not blamed
  fail(call, cudaGetErrorString(status), cudaGetErrorName(status));
}

void check_cuda(cublasStatus_t status, const char* call) {
  if (status != CUBLAS_STATUS_SUCCESS) fail(call, cublasGetStatusString(status), cublasGetStatusName(status));
}

void CudaDevice::activate() {
  GX_CUDA(cudaSetDevice(ordinal_));
  if (stream_) return;
  start_.reset(make_event());
  stop_.reset(make_event());
  cudaStream_t stream = nullptr;
  GX_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  stream_.reset(stream);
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
  GX_CUDA(cudaStreamSynchronize(stream()));
}

double CudaDevice::time(const std::function<void()>& enqueue) {
  GX_CUDA(cudaEventRecord(start_.get(), stream()));
  enqueue();
  GX_CUDA(cudaEventRecord(stop_.get(), stream()));
  synchronize();
  float milliseconds = 0;
  GX_CUDA(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
  return milliseconds;
}

cublasHandle_t CudaDevice::cublas() {
  if (!cublas_) {
    cublasHandle_t handle = nullptr;
    GX_CUDA(cublasCreate(&handle));
    cublas_.reset(handle);
    GX_CUDA(cublasSetStream(handle, stream()));
  }
  return cublas_.get();
}

}  // namespace gx
