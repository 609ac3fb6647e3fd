#include "compute/labs/ldpc/cpu/launcher.h"
#include "compute/labs/ldpc/cpu/vector_decoder.h"
#include "compute/labs/ldpc/link.h"

namespace gx::ldpc {
namespace {

/// Returns the iterations that it took.
int decode(const DecodeProblem& problem, const int8_t* soft, uint8_t* decoded) {
  thread_local VectorDecoder decoder;
  decoder.start(problem.code, problem.decoding.rows, soft);
  int done = 0;
  while (done < problem.decoding.iterations) {
    decoder.iterate();
    ++done;
    if (problem.decoding.early_stop != 0 && decoder.satisfies(0, problem.decoding.rows)) break;
  }
  decoder.write_message(decoded);
  return done;
}

Launch prepare(CpuDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const auto decode_slice = [&](Index first, Index count) {
#pragma omp parallel for schedule(dynamic)
    for (Index block = first; block < first + count; ++block) {
      buffers[DecodeProblem::iterations_used].as<int>()[block] =
          decode(problem, buffers[DecodeProblem::soft].as<int8_t>() + block * problem.bits(),
                 buffers[DecodeProblem::decoded].as<uint8_t>() + block * problem.code.message_bits());
    }
  };
  return within_link<CpuLauncher>(device, problem, buffers, [=, &problem](Steps& steps) {
    steps.in_slices(problem.blocks, 50 * problem.edge_visits(), decode_slice);
  });
}

}  // namespace

Kernel cpu_vector() {
  return make_kernel(prepare, {.experiment = "ldpc-decode",
                               .name = "vector",
                               .idea = "A row's checks side by side in vector registers, 16 bits each.",
                               .main_source = "compute/labs/ldpc/cpu/vector_decoder.cpp"});
}

}  // namespace gx::ldpc
