#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <memory>

#include "compute/core/kernel.h"

/// Makes a CUDA or cuBLAS call, and throws DeviceError with its text if it fails.
#define GX_CUDA(...) ::gx::check_cuda((__VA_ARGS__), #__VA_ARGS__)

namespace gx {

void check_cuda(cudaError_t status, const char* call);
void check_cuda(cublasStatus_t status, const char* call);

/// The blocks that give each of `items` a thread.
constexpr unsigned blocks_for(Index items, int block_size) {
  return static_cast<unsigned>(std::max<Index>(1, divide_up(items, block_size)));
}

class CudaDevice : public Device {
 public:
  CudaDevice(int ordinal, DeviceInfo info) : Device(std::move(info)), ordinal_(ordinal) {}

  void activate() override;
  Buffer allocate(Index bytes) override;
  void upload(const Buffer& target, const void* source, Index bytes) override;
  void download(void* target, const Buffer& source, Index bytes) override;
  void fill(const Buffer& target, std::uint8_t byte) override;
  void synchronize() override;
  double time(const std::function<void()>& enqueue) override;

  /// All work goes into this stream. After each run, the device reports a launch that failed.
  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  /// Bound to the stream.
  cublasHandle_t cublas();

 private:
  template <auto destroy>
  struct Destroy {
    template <class Handle>
    void operator()(Handle handle) const {
      destroy(handle);
    }
  };
  template <class Handle, auto destroy>
  using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<destroy>>;

  int ordinal_;
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
  Owned<cudaEvent_t, cudaEventDestroy> start_;
  Owned<cudaEvent_t, cudaEventDestroy> stop_;
  Owned<cublasHandle_t, cublasDestroy> cublas_;
};

}  // namespace gx
