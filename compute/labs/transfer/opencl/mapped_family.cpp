// The bytes go through a buffer that the host maps. A map alone may move nothing, so the side that is far
// from the buffer touches every byte inside the time: the device if it lies in host memory, and otherwise
// the host. The near side stands for the program's own work on its data, which the plain copy leaves out too.
#include <cstring>

#include "compute/backends/opencl/mapping.h"
#include "compute/core/host_memory.h"
#include "compute/labs/transfer/problem.h"

namespace gx::transfer {
namespace {

struct MappedCopy {
  MappedCopy(OpenClDevice& device, const TransferProblem& problem, Buffers& buffers,
             const Placement& placement)
      : device(device),
        source(buffers[TransferProblem::source]),
        target(buffers[TransferProblem::target]),
        staging(device, problem.bytes, placement.flags) {}

  void host_writes() {
    copy_on_host(staging.map(CL_MAP_WRITE_INVALIDATE_REGION), source.as(), source.bytes());
    staging.unmap();
  }
  void host_reads() {
    copy_on_host(target.as(), staging.map(CL_MAP_READ), target.bytes());
    staging.unmap();
  }
  void device_reads() const { copy(staging.buffer(), target); }
  void device_writes() const { copy(source, staging.buffer()); }
  void copy(const Buffer& from, const Buffer& to) const {
    check_opencl(clEnqueueCopyBuffer(device.queue(), memory_of(from), memory_of(to), 0, 0, source.bytes(), 0,
                                     nullptr, nullptr),
                 "clEnqueueCopyBuffer");
  }

  OpenClDevice& device;
  const Buffer& source;
  const Buffer& target;
  MappableBuffer staging;
};

// It stays mapped, and the device fetches from it or writes to it.
Launch through_host_memory(const std::shared_ptr<MappedCopy>& copy, Direction direction) {
  void* mapped = copy->staging.map(CL_MAP_READ | CL_MAP_WRITE);
  const Index bytes = copy->source.bytes();
  if (direction == Direction::upload) {
    return {.run = [=](Steps&) { copy->device.upload(copy->target, mapped, bytes); },
            .before = [=](Steps&) { copy_on_host(mapped, copy->source.as(), bytes); }};
  }
  return {.run = [=](Steps&) { copy->device.download(mapped, copy->source, bytes); },
          .before = [=](Steps&) { std::memset(mapped, 0, bytes); },
          .after = [=](Steps&) { copy_on_host(copy->target.as(), mapped, bytes); }};
}

// A card's driver may put a transfer off until the device uses the buffer. So there the device's pass, which
// is quick beside the bus, is timed too.
Launch through_device_memory(const std::shared_ptr<MappedCopy>& copy, Direction direction) {
  const bool has_bus = !copy->device.info().shares_host_memory;
  if (direction == Direction::upload) {
    return {.run =
                [=](Steps&) {
                  copy->host_writes();
                  if (has_bus) copy->device_reads();
                },
            .after =
                [=](Steps&) {
                  if (!has_bus) copy->device_reads();
                }};
  }
  return {.run =
              [=](Steps&) {
                if (has_bus) copy->device_writes();
                copy->host_reads();
              },
          .before =
              [=](Steps&) {
                if (!has_bus) copy->device_writes();
              }};
}

}  // namespace

Kernels opencl_mapped_family() {
  Kernels kernels;
  for (const Placement& placement : placements()) {
    const auto prepare = [&placement](Device& device, const Problem& problem, Buffers& buffers) {
      const auto& transfer = dynamic_cast<const TransferProblem&>(problem);
      const auto copy =
          std::make_shared<MappedCopy>(dynamic_cast<OpenClDevice&>(device), transfer, buffers, placement);
      return (placement.is_on_host() ? through_host_memory : through_device_memory)(copy, transfer.direction);
    };
    KernelInfo& info = kernels.emplace_back(placement.method, prepare).info;
    info.experiment = "transfer";
    info.limit = needs_the_host;
  }
  return kernels;
}

}  // namespace gx::transfer
