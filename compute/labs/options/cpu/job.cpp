// The CPU prices the options where the host wrote them, so nothing travels.
#include "compute/labs/options/job.h"

#include "compute/backends/cpu/cpu_device.h"
#include "compute/core/timing.h"
#include "compute/labs/options/cpu/tuned.h"

namespace gx::options {
namespace {

class InPlace : public TransferMethod {
 public:
  InPlace(const JobProblem& problem, Buffers& buffers, const Chunk& whole)
      : problem_(problem),
        inputs_(buffers.scratch(whole.input_bytes)),
        values_(buffers.scratch(whole.value_bytes)) {}

  void start() override { clock_ = {}; }
  void* open(const Chunk& /*chunk*/) override { return inputs_.as(); }
  void send(const Chunk& chunk) override {
    kernel_.start_ms = clock_.elapsed_ms();
    price_on_cpu(problem_, {inputs_.as(), values_.as(), chunk.stride});
    kernel_.end_ms = clock_.elapsed_ms();
  }
  void* collect(const Chunk& /*chunk*/) override { return values_.as(); }
  [[nodiscard]] Timeline timeline() const override { return {kernel_}; }

 private:
  const JobProblem& problem_;
  const Buffer& inputs_;
  const Buffer& values_;
  Stopwatch clock_;
  Activity kernel_{Activity::Kind::kernel};
};

Launch prepare(CpuDevice& /*device*/, const JobProblem& problem, Buffers& buffers) {
  const std::vector<Chunk> whole = problem.cut_into(1);
  return run_job(problem, buffers, whole, std::make_shared<InPlace>(problem, buffers, whole.front()));
}

}  // namespace

Kernel cpu_job() {
  return make_kernel(prepare, {.experiment = "pricing-job",
                               .name = "in-place",
                               .idea = "The cores price the options where they lie. Nothing travels."});
}

}  // namespace gx::options
