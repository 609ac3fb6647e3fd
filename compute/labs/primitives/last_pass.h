// Some problems need one more pass over a kernel's output: to take in the initial value of a reduce or a
// scan, or to move a sort's payload. It is part of the kernel's time, and a problem without it pays nothing.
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

/// Each fetches every key's payload from the position that the key came from.
Launch payload_pass(CpuDevice& device, const SortProblem& problem, Buffers& buffers);
Launch payload_pass(CudaDevice& device, const SortProblem& problem, Buffers& buffers);
Launch payload_pass(OpenClDevice& device, const SortProblem& problem, Buffers& buffers);

/// A payload is only moved, so two widths serve all types. Calls `function` with a zero of the right one.
template <class Function>
Launch visit_payload_bits(const SortProblem& problem, const Function& function) {
  const bool wide = problem.payload && size_of(problem.payload->type()) == 8;
  return wide ? function(std::uint64_t{}) : function(std::uint32_t{});
}

void add_pass(Launch& launch, const Launch& pass);
/// The same, with a step in the trace.
void add_initial_pass(Launch& launch, const Launch& pass, const CombineProblem& problem,
                      const Buffers& buffers);

/// Like make_kernel, for a kernel that leaves that work to the last pass.
template <class DeviceType, class ProblemType>
Kernel with_last_pass(Launch (*prepare)(DeviceType&, const ProblemType&, Buffers&), KernelInfo info) {
  return {std::move(info), [prepare](Device& any_device, const Problem& any_problem, Buffers& buffers) {
            auto& device = dynamic_cast<DeviceType&>(any_device);
            const auto& problem = dynamic_cast<const ProblemType&>(any_problem);
            Launch launch = prepare(device, problem, buffers);
            if constexpr (std::is_same_v<ProblemType, SortProblem>) {
              if (problem.payload && problem.count > 0)
                add_pass(launch, payload_pass(device, problem, buffers));
            } else if (problem.initial && problem.output_count() > 0) {
              add_initial_pass(launch, initial_pass(device, problem, buffers), problem, buffers);
            }
            return launch;
          }};
}

}  // namespace gx::primitives
