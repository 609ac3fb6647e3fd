#include <clblast.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

Launch prepare(OpenClDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    cl_command_queue queue = device.queue();
    visit_float(problem.type, [&]<class T>(T) {
      const auto status = clblast::Omatcopy(
          clblast::Layout::kRowMajor, clblast::Transpose::kYes, problem.rows, problem.columns, T{1},
          memory_of(buffers[TransposeProblem::input]), 0, problem.columns,
          memory_of(buffers[TransposeProblem::output]), 0, problem.rows, &queue);
      check_opencl(static_cast<int>(status), "clblast::Omatcopy");
    });
  }};
}

}  // namespace

Kernel opencl_clblast() {
  return make_kernel(
      prepare,
      {.experiment = "transpose", .name = "clblast", .idea = "CLBlast's Omatcopy.", .is_library = true});
}

}  // namespace gx::transpose
