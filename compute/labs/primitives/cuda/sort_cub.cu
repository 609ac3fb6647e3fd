// cub::DeviceRadixSort. It is stable, knows the order of signed and floating-point keys itself, and
// keeps a second copy of the keys in its temporary storage, which is why it asks for so much.
#include <cub/device/device_radix_sort.cuh>

#include "compute/labs/primitives/cuda/cub_call.cuh"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {
namespace {

template <class T>
cudaError_t sort(void* temporary, std::size_t& bytes, const SortProblem& problem, const Buffers& buffers,
                 cudaStream_t stream) {
  using Sort = cub::DeviceRadixSort;
  const T* keys = buffers[SortProblem::input].as<T>();
  T* sorted = buffers[SortProblem::output].as<T>();
  // CUB tunes by the count's type. On Hopper, keys go faster with 64 bits and pairs with 32.
  const Index key_count = problem.count;
  const auto count = static_cast<uint32_t>(problem.count);
  constexpr int bits = 8 * sizeof(T);
  if (!problem.pairs) {
    return problem.descending
               ? Sort::SortKeysDescending(temporary, bytes, keys, sorted, key_count, 0, bits, stream)
               : Sort::SortKeys(temporary, bytes, keys, sorted, key_count, 0, bits, stream);
  }
  const uint32_t* positions = buffers[SortProblem::positions].as<uint32_t>();
  uint32_t* indices = buffers[SortProblem::indices].as<uint32_t>();
  return problem.descending
             ? Sort::SortPairsDescending(temporary, bytes, keys, sorted, positions, indices, count, 0, bits,
                                         stream)
             : Sort::SortPairs(temporary, bytes, keys, sorted, positions, indices, count, 0, bits, stream);
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return two_phase_call(buffers, problem.count, 0, [&](void* temporary, std::size_t& bytes) {
    return visit_type(problem.type, [&]<class T>(T) {
      if constexpr (sizeof(T) > 1)
        return sort<T>(temporary, bytes, problem, buffers, device.stream());
      else
        return cudaErrorInvalidValue;
    });
  });
}

}  // namespace

Kernel cuda_sort_cub() {
  return with_last_pass(prepare, {.experiment = "sort",
                                  .name = "cub",
                                  .idea = "NVIDIA's cub::DeviceRadixSort.",
                                  .is_library = true,
                                  .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
