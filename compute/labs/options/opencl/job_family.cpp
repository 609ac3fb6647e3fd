// OpenCL has two ways to move a job's data: copy it with write and read, or map the kernel's own buffers.
#include <deque>

#include "compute/backends/opencl/mapping.h"
#include "compute/core/host_memory.h"
#include "compute/labs/options/job.h"
#include "compute/labs/options/opencl/event_log.h"
#include "compute/labs/options/opencl/pricer.h"

namespace gx::options {
namespace {

using Kind = Activity::Kind;

class OpenClTransferMethod : public TransferMethod {
 public:
  OpenClTransferMethod(OpenClDevice& device, const JobProblem& problem)
      : device_(device), price_(device, problem), log_(device) {}

  void start() override { log_.start(device_.queue()); }
  [[nodiscard]] Timeline timeline() const override { return log_.timeline(); }

 protected:
  OpenClDevice& device_;
  Pricer price_;
  EventLog log_;
};

/// Uploads, kernels and downloads each have a queue, so that with several chunks they can overlap.
class Copying : public OpenClTransferMethod {
 public:
  Copying(OpenClDevice& device, const JobProblem& problem, Buffers& buffers, const std::vector<Chunk>& chunks,
          bool pinned)
      : OpenClTransferMethod(device, problem),
        uploads_(device.make_queue()),
        downloads_(device.make_queue()) {
    // OpenCL has no word for pinned memory, but a mapped buffer that the driver allocated usually is.
    const auto on_host = [&](Index bytes) {
      return pinned
                 ? pinned_.emplace_back(device, bytes, CL_MEM_ALLOC_HOST_PTR).map(CL_MAP_READ | CL_MAP_WRITE)
                 : pageable_.emplace_back(allocate_on_host(bytes)).as();
    };
    for (const Chunk& chunk : chunks) {
      parts_.push_back({on_host(chunk.input_bytes), on_host(chunk.value_bytes),
                        &buffers.scratch(chunk.input_bytes), &buffers.scratch(chunk.value_bytes)});
    }
  }

  void* open(const Chunk& chunk) override { return parts_[chunk.number].host_inputs; }

  void send(const Chunk& chunk) override {
    Part& part = parts_[chunk.number];
    part.ready = log_.add(Kind::upload, chunk.number, uploads_(), {}, [&] {
      check_opencl(clEnqueueWriteBuffer(uploads_(), memory_of(*part.inputs), CL_FALSE, 0, chunk.input_bytes,
                                        part.host_inputs, 0, nullptr, nullptr),
                   "clEnqueueWriteBuffer");
    });
    part.ready = log_.add(Kind::kernel, chunk.number, device_.queue(), part.ready,
                          [&] { price_(*part.inputs, *part.values, chunk.stride); });
    part.ready = log_.add(Kind::download, chunk.number, downloads_(), part.ready, [&] {
      check_opencl(clEnqueueReadBuffer(downloads_(), memory_of(*part.values), CL_FALSE, 0, chunk.value_bytes,
                                       part.host_values, 0, nullptr, nullptr),
                   "clEnqueueReadBuffer");
    });
  }

  void* collect(const Chunk& chunk) override {
    check_opencl(parts_[chunk.number].ready.wait(), "clWaitForEvents");
    return parts_[chunk.number].host_values;
  }

 private:
  struct Part {
    void* host_inputs;
    void* host_values;
    const Buffer* inputs;
    const Buffer* values;
    cl::Event ready;
  };

  std::deque<MappableBuffer> pinned_;
  std::vector<Buffer> pageable_;
  std::vector<Part> parts_;
  cl::CommandQueue uploads_;
  cl::CommandQueue downloads_;
};

/// Whatever must travel does so in a map or an unmap, or while the kernel runs.
class Mapping : public OpenClTransferMethod {
 public:
  Mapping(OpenClDevice& device, const JobProblem& problem, const Chunk& whole, cl_mem_flags flags)
      : OpenClTransferMethod(device, problem),
        inputs_(device, whole.input_bytes, flags),
        values_(device, whole.value_bytes, flags) {}

  void* open(const Chunk& /*chunk*/) override {
    return map(Kind::upload, inputs_, CL_MAP_WRITE_INVALIDATE_REGION);
  }
  void send(const Chunk& chunk) override {
    note(Kind::upload, [&] { inputs_.unmap(); });
    note(Kind::kernel, [&] { price_(inputs_.buffer(), values_.buffer(), chunk.stride); });
  }
  void* collect(const Chunk& /*chunk*/) override { return map(Kind::download, values_, CL_MAP_READ); }
  void finish() override { values_.unmap(); }

 private:
  void note(Kind kind, const std::function<void()>& work) { log_.add(kind, 0, device_.queue(), {}, work); }
  void* map(Kind kind, MappableBuffer& buffer, cl_map_flags access) {
    void* memory = nullptr;
    note(kind, [&] { memory = buffer.map(access); });
    device_.synchronize();
    return memory;
  }

  MappableBuffer inputs_;
  MappableBuffer values_;
};

template <bool pipelined>
Launch copying(OpenClDevice& device, const JobProblem& problem, Buffers& buffers) {
  const std::vector<Chunk> chunks = problem.cut_into(pipelined ? problem.chunks : 1);
  return run_job(problem, buffers, chunks,
                 std::make_shared<Copying>(device, problem, buffers, chunks, pipelined));
}

Kernel mapping(const Placement& placement) {
  Kernel kernel{
      placement.method, [flags = placement.flags](Device& device, const Problem& problem, Buffers& buffers) {
        const auto& job = dynamic_cast<const JobProblem&>(problem);
        const std::vector<Chunk> whole = job.cut_into(1);
        return run_job(
            job, buffers, whole,
            std::make_shared<Mapping>(dynamic_cast<OpenClDevice&>(device), job, whole.front(), flags));
      }};
  kernel.info.experiment = "pricing-job";
  return kernel;
}

}  // namespace

Kernels opencl_job_family() {
  Kernels kernels{make_kernel(copying<false>,
                              job_method("copy", "Writes from ordinary memory, and reads back into it."))};
  for (const Placement& placement : placements()) kernels.push_back(mapping(placement));
  kernels.push_back(make_kernel(
      copying<true>,
      job_method("pipelined",
                 "Pinned chunks in three queues, so that copies can overlap kernels and each other.")));
  return kernels;
}

}  // namespace gx::options
