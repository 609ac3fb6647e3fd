#pragma once

#include "compute/backends/cuda/launch.cuh"

namespace gx::primitives {

template <class Word>
static __global__ void clear_words(Word* words, Index count) {
  let_next_kernel_start();
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) words[i] = {};
}

/// Unlike a memset, this lets the next kernel start beside it. The buffer holds a whole number of words.
template <class Word = uint4>
static void clear_ahead(const CudaDevice& device, const Buffer& buffer) {
  const Index count = buffer.bytes() / sizeof(Word);
  clear_words<<<blocks_for(count, 256), 256, 0, device.stream()>>>(buffer.as<Word>(), count);
}

}  // namespace gx::primitives
