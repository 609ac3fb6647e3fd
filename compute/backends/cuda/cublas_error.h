// Lets GX_CUDA take a cuBLAS call. It stands apart because cuBLAS's header is slow to compile.
#pragma once

#include <cublas_v2.h>

namespace gx {

void check_cuda(cublasStatus_t status, const char* call);

}  // namespace gx
