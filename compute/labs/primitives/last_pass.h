// Some problems need one more pass over a kernel's output: to take in the initial value of a reduce or a
// scan. It is part of the kernel's time, and a problem without it pays nothing.
#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/primitives/problem.h"

namespace gx {
class CpuDevice;
class CudaDevice;
class OpenClDevice;
}  // namespace gx

namespace gx::primitives {

/// Each makes every output the combination of the initial value with it.
Launch initial_pass(CpuDevice& device, const CombineProblem& problem, Buffers& buffers);
Launch initial_pass(CudaDevice& device, const CombineProblem& problem, Buffers& buffers);
Launch initial_pass(OpenClDevice& device, const CombineProblem& problem, Buffers& buffers);

/// Adds that pass to a launch, and to its trace.
void add_initial_pass(Launch& launch, const Launch& pass, const CombineProblem& problem,
                      const Buffers& buffers);

/// Like make_kernel, for a kernel that leaves that work to the last pass.
template <class DeviceType, class ProblemType>
Kernel with_last_pass(Launch (*prepare)(DeviceType&, const ProblemType&, Buffers&), KernelInfo info) {
  return {std::move(info), [prepare](Device& any_device, const Problem& any_problem, Buffers& buffers) {
            auto& device = dynamic_cast<DeviceType&>(any_device);
            const auto& problem = dynamic_cast<const ProblemType&>(any_problem);
            Launch launch = prepare(device, problem, buffers);
            if (problem.initial && problem.output_count() > 0)
              add_initial_pass(launch, initial_pass(device, problem, buffers), problem, buffers);
            return launch;
          }};
}

}  // namespace gx::primitives
