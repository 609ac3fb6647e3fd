// geam adds two column-major matrices. With 1 times the first, transposed, and 0 times the second, it is a
// transpose. To cuBLAS our input is columns × rows, and our output rows × columns.
#include "compute/backends/cuda/cublas_error.h"
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

Launch prepare(CudaDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  return {[&, handle = device.cublas()](Steps&) {
    const auto call = [&]<class T>(T one, auto geam) {
      const T zero = 0;
      T* output = buffers[TransposeProblem::output].as<T>();
      GX_CUDA(geam(handle, CUBLAS_OP_T, CUBLAS_OP_N, problem.rows, problem.columns,  //
                   &one, buffers[TransposeProblem::input].as<T>(), problem.columns,  //
                   &zero, output, problem.rows, output, problem.rows));
    };
    problem.type == ElementType::f32 ? call(1.0F, cublasSgeam) : call(1.0, cublasDgeam);
  }};
}

}  // namespace

Kernel cuda_cublas() {
  return make_kernel(prepare, {.experiment = "transpose",
                               .name = "cublas",
                               .idea = "NVIDIA's cublasSgeam or cublasDgeam.",
                               .is_library = true});
}

}  // namespace gx::transpose
