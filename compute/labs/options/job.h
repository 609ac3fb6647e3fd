// The whole pricing job, from the host's arrays back to the host's arrays.
#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/options/options_problem.h"

namespace gx::options {

/// A run of options that travels together, laid out like a whole problem.
struct Chunk {
  int number = 0;
  Index first = 0;
  Index stride = 0;
  Index input_bytes = 0;
  Index value_bytes = 0;
};

struct JobProblem : OptionsProblem {
  explicit JobProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;

  [[nodiscard]] std::vector<Chunk> cut_into(Index count) const;

  /// How many a pipeline makes.
  Index chunks;
};

/// One way for chunks to reach a device and come back. It notes when the device did each part.
class TransferMethod {
 public:
  TransferMethod() = default;
  TransferMethod(const TransferMethod&) = delete;
  TransferMethod& operator=(const TransferMethod&) = delete;
  virtual ~TransferMethod() = default;

  /// Starts its clock, and forgets the last job.
  virtual void start() = 0;
  /// Host memory to write a chunk's inputs into.
  virtual void* open(const Chunk& chunk) = 0;
  /// Queues the upload, the kernel and the download.
  virtual void send(const Chunk& chunk) = 0;
  /// Waits for a chunk's prices.
  virtual void* collect(const Chunk& chunk) = 0;
  virtual void finish() {}
  [[nodiscard]] virtual Timeline timeline() const = 0;
};

/// The host writes every chunk, sends them all, and reads each one's prices as they arrive.
Launch run_job(const JobProblem& problem, Buffers& buffers, const std::vector<Chunk>& chunks,
               const std::shared_ptr<TransferMethod>& method);

inline KernelInfo job_method(const char* name, const char* idea) {
  return {.experiment = "pricing-job", .name = name, .idea = idea};
}

Experiment job_experiment();

}  // namespace gx::options
