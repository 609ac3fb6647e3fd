#pragma once

#include <cuda.h>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {

/// Describes a matrix to Hopper's copy engine, in boxes of `lines` lines of 128 bytes. In shared memory,
/// the eight 16-byte pieces of a box's line i change places by XOR with i, so that a column is on many banks.
template <class T>
CUtensorMap tensor_map(const MatrixAt<T>& matrix, unsigned lines) {
  // Asked for by name, so that the module needs no driver to load.
  static const auto encode = [] {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    GX_CUDA(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault));
#else
    GX_CUDA(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &function, cudaEnableDefault));
#endif
    return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
  }();
  const cuuint64_t sizes[]{static_cast<cuuint64_t>(matrix.line_length()),
                           static_cast<cuuint64_t>(matrix.lines())};
  const cuuint64_t line_bytes = matrix.ld * sizeof(T);
  const cuuint32_t box[]{128 / sizeof(T), lines};
  const cuuint32_t steps[]{1, 1};
  CUtensorMap map{};
  const CUresult status =
      encode(&map, sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2,
             const_cast<std::remove_const_t<T>*>(matrix.data), sizes, &line_bytes, box, steps,
             CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
             CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status != CUDA_SUCCESS)
    throw DeviceError("cuTensorMapEncodeTiled failed with error " + std::to_string(status));
  return map;
}

}  // namespace gx::gemm
