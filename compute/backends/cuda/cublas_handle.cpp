#include "compute/backends/cuda/cublas_error.h"
#include "compute/backends/cuda/cuda_device.h"
#include "compute/backends/cuda/cuda_fault.h"

namespace gx {

void check_cuda(cublasStatus_t status, const char* call) {
  if (status != CUBLAS_STATUS_SUCCESS)
    throw DeviceError(failure_of(call, cublasGetStatusString(status), cublasGetStatusName(status)));
}

cublasHandle_t CudaDevice::cublas() {
  if (!cublas_) {
    cublasHandle_t handle = nullptr;
    GX_CUDA(cublasCreate(&handle));
    cublas_.reset(handle, cublasDestroy);
    GX_CUDA(cublasSetStream(handle, stream()));
  }
  return cublas_.get();
}

}  // namespace gx
