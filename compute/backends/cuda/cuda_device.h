#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "compute/core/kernel.h"

/// Makes a CUDA or cuBLAS call, and throws DeviceError with its text if it fails.
#define GX_CUDA(...) ::gx::check_cuda((__VA_ARGS__), #__VA_ARGS__)

struct cublasContext;

namespace gx {

void check_cuda(cudaError_t status, const char* call);

template <auto destroy>
struct Destroy {
  template <class Handle>
  void operator()(Handle handle) const {
    destroy(handle);
  }
};
using CudaStream = std::unique_ptr<CUstream_st, Destroy<cudaStreamDestroy>>;
using CudaEvent = std::unique_ptr<CUevent_st, Destroy<cudaEventDestroy>>;

CudaStream make_stream();
CudaEvent make_event();
double elapsed_ms(const CudaEvent& from, const CudaEvent& to);

/// The blocks that give each of `items` a thread.
constexpr unsigned blocks_for(Index items, int block_size) {
  return static_cast<unsigned>(std::max<Index>(1, divide_up(items, block_size)));
}

class CudaDevice : public Device {
 public:
  CudaDevice(int ordinal, DeviceInfo info) : Device(std::move(info)), ordinal_(ordinal) {}

  void activate() override;
  Index free_bytes() override;
  Buffer allocate(Index bytes) override;
  void upload(const Buffer& target, const void* source, Index bytes) override;
  void download(void* target, const Buffer& source, Index bytes) override;
  void fill(const Buffer& target, std::uint8_t byte) override;
  void synchronize() override;
  double time(const std::function<void()>& enqueue) override;
  void stall(double milliseconds) override;
  std::optional<double> clock_share() override;
  std::vector<Footprint> inspect(const std::function<void()>& enqueue) override;
  /// The default stream takes the place of ours, since its events wait for the other streams too.
  void follow_users_code() override { stream_.reset(); }

  /// All work goes into this stream. After each run, the device reports a launch that failed.
  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  /// Bound to the stream.
  cublasContext* cublas();

 private:
  int ordinal_;
  CudaStream stream_;
  CudaEvent start_;
  CudaEvent stop_;
  std::shared_ptr<cublasContext> cublas_;
  /// Where the kernel that stalls leaves the rate of the clock.
  Buffer clock_reading_;
  /// While launches are being recorded instead of run, there is nothing to wait for.
  bool inspecting_ = false;
};

}  // namespace gx
