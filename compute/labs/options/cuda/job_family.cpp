// Uploads, kernels and downloads each have a stream, and events hand a chunk from one to the next. With one
// chunk they can only take turns. With several, and pinned memory, both copy engines work beside the kernels.
#include "compute/backends/cuda/pinned.h"
#include "compute/core/host_memory.h"
#include "compute/labs/options/cuda/tuned.h"
#include "compute/labs/options/job.h"

namespace gx::options {
namespace {

using Kind = Activity::Kind;
enum class Memory : std::uint8_t { pageable, pinned, mapped };

class CudaTransferMethod : public TransferMethod {
 public:
  CudaTransferMethod(CudaDevice& device, const JobProblem& problem, Buffers& buffers,
                     const std::vector<Chunk>& chunks, Memory memory)
      : device_(device), problem_(problem), copies_(memory != Memory::mapped) {
    const auto allocate = memory == Memory::pageable ? allocate_on_host : allocate_pinned;
    for (const Chunk& chunk : chunks) {
      Part& part = parts_.emplace_back(allocate(chunk.input_bytes), allocate(chunk.value_bytes));
      part.inputs = (copies_ ? buffers.scratch(chunk.input_bytes) : part.host_inputs).as();
      part.values = (copies_ ? buffers.scratch(chunk.value_bytes) : part.host_values).as();
    }
    for (std::size_t i = 0; i < chunks.size() * (copies_ ? 3 : 1); ++i) spans_.emplace_back();
  }

  void start() override {
    used_ = 0;
    GX_CUDA(cudaEventRecord(origin_.get(), device_.stream()));
    GX_CUDA(cudaEventSynchronize(origin_.get()));
  }

  void* open(const Chunk& chunk) override { return parts_[chunk.number].host_inputs.as(); }

  void send(const Chunk& chunk) override {
    Part& part = parts_[chunk.number];
    part.ready = origin_.get();
    if (copies_)
      copy(Kind::upload, chunk, uploads_.get(), part.inputs, part.host_inputs.as(), chunk.input_bytes);
    follow(Kind::kernel, chunk, device_.stream(),
           [&] { price_on_gpu(device_, problem_, {part.inputs, part.values, chunk.stride}); });
    if (copies_)
      copy(Kind::download, chunk, downloads_.get(), part.host_values.as(), part.values, chunk.value_bytes);
  }

  void* collect(const Chunk& chunk) override {
    GX_CUDA(cudaEventSynchronize(parts_[chunk.number].ready));
    return parts_[chunk.number].host_values.as();
  }

  [[nodiscard]] Timeline timeline() const override {
    Timeline timeline;
    for (const Span& span : spans_)
      timeline.push_back(
          {span.kind, span.chunk, elapsed_ms(origin_, span.start), elapsed_ms(origin_, span.end)});
    return timeline;
  }

 private:
  struct Part {
    Buffer host_inputs;
    Buffer host_values;
    /// What the kernel gets.
    void* inputs = nullptr;
    void* values = nullptr;
    /// The end of the last thing queued for it.
    cudaEvent_t ready = nullptr;
  };
  struct Span {
    Kind kind = Kind::kernel;
    int chunk = 0;
    CudaEvent start = make_event();
    CudaEvent end = make_event();
  };

  /// Queues work that waits for the chunk's last, between two events.
  void follow(Kind kind, const Chunk& chunk, cudaStream_t stream, const std::function<void()>& work) {
    Span& span = spans_[used_++];
    span.kind = kind;
    span.chunk = chunk.number;
    GX_CUDA(cudaStreamWaitEvent(stream, std::exchange(parts_[chunk.number].ready, span.end.get())));
    GX_CUDA(cudaEventRecord(span.start.get(), stream));
    work();
    GX_CUDA(cudaEventRecord(span.end.get(), stream));
  }

  void copy(Kind kind, const Chunk& chunk, cudaStream_t stream, void* target, const void* source,
            Index bytes) {
    follow(kind, chunk, stream,
           [&] { GX_CUDA(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream)); });
  }

  CudaDevice& device_;
  const JobProblem& problem_;
  bool copies_;
  CudaStream uploads_ = make_stream();
  CudaStream downloads_ = make_stream();
  CudaEvent origin_ = make_event();
  std::vector<Part> parts_;
  std::vector<Span> spans_;
  std::size_t used_ = 0;
};

template <Memory memory, bool in_chunks = false>
Launch prepare(CudaDevice& device, const JobProblem& problem, Buffers& buffers) {
  const std::vector<Chunk> chunks = problem.cut_into(in_chunks ? problem.chunks : 1);
  return run_job(problem, buffers, chunks,
                 std::make_shared<CudaTransferMethod>(device, problem, buffers, chunks, memory));
}

}  // namespace

Kernels cuda_job_family() {
  return {
      make_kernel(prepare<Memory::pageable>,
                  job_method("pageable", "cudaMemcpy from and to ordinary memory, which the driver stages.")),
      make_kernel(prepare<Memory::pinned>, job_method("pinned", "cudaMemcpy from and to pinned memory.")),
      make_kernel(prepare<Memory::mapped>,
                  job_method("mapped", "No copies: the kernel reads and writes host memory across the bus.")),
      make_kernel(
          prepare<Memory::pinned, true>,
          job_method("pipelined",
                     "Pinned chunks in three streams, so that copies overlap kernels and each other."))};
}

}  // namespace gx::options
