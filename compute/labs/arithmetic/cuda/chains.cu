#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/arithmetic/problem.h"

namespace gx::arithmetic {
namespace {

constexpr int block_size = 128;
constexpr int chains = 8;

template <class Real>
__global__ void multiply_add(const Real* input, Real* output, Real factor) {
  const Index first = Index{blockIdx.x} * block_size * chains + threadIdx.x;
  Real values[chains];
  for (int chain = 0; chain < chains; ++chain) values[chain] = input[first + chain * block_size];
#pragma unroll 64
  for (int step = 0; step < ChainsProblem::steps; ++step) {
    for (Real& value : values) value = fma(value, factor, factor);
  }
  for (int chain = 0; chain < chains; ++chain) output[first + chain * block_size] = values[chain];
}

template <class Real>
Launch launch_of(CudaDevice& device, const ChainsProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    multiply_add<<<blocks_for(problem.count / chains, block_size), block_size, 0, device.stream()>>>(
        buffers[ChainsProblem::input].as<Real>(), buffers[ChainsProblem::output].as<Real>(),
        static_cast<Real>(problem.factor));
  }};
}

Launch prepare(CudaDevice& device, const ChainsProblem& problem, Buffers& buffers) {
  return (problem.type == ElementType::f32 ? launch_of<float> : launch_of<double>)(device, problem, buffers);
}

}  // namespace

Kernel cuda_chains() {
  return make_kernel(prepare,
                     {.experiment = "arithmetic", .name = "chains", .idea = "Eight values to a thread."});
}

}  // namespace gx::arithmetic
