#include "compute/simulator/runtime/runtime.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace gx::sim {
namespace {

using Kind = Finding::Kind;

thread_local cudaError_t latest_error = cudaSuccess;
thread_local int calls_in_hand = 0;

std::string read_ptx(const std::string& name) {
  const std::ifstream file(host().folder / name);
  if (!file) throw Refusal("its file " + (host().folder / name).string(), {});
  return (std::ostringstream() << file.rdbuf()).str();
}

}  // namespace

// Neither is ever destroyed, since a program's own destructors may still call the runtime.
Registry& registry() {
  static auto* const one = new Registry;
  return *one;
}
Runtime& Runtime::instance() {
  static auto* const one = new Runtime;
  return *one;
}

cudaError_t Runtime::call(const std::function<cudaError_t(Runtime&)>& work) {
  Runtime& runtime = instance();
  const std::scoped_lock lock(runtime.mutex_);
  const auto leave = [](Runtime* left) {
    if (--calls_in_hand == 0) left->streams.guard(true, left->memory);
  };
  if (calls_in_hand++ == 0) runtime.streams.guard(false, runtime.memory);
  const std::unique_ptr<Runtime, decltype(leave)> leaving(&runtime);
  cudaError_t status = runtime.lasting_error_;
  try {
    if (status == cudaSuccess) status = work(runtime);
  } catch (const Refusal& refusal) {
    runtime.refuse(refusal);
  }
  if (status != cudaSuccess) latest_error = status;
  return status;
}

cudaError_t Runtime::last_error(bool clears) {
  const cudaError_t lasting = instance().lasting_error_;
  const cudaError_t latest = clears ? std::exchange(latest_error, cudaSuccess) : latest_error;
  return lasting == cudaSuccess ? latest : lasting;
}

Module& Runtime::module_of(Image& image) {
  if (!image.loaded) {
    image.loaded = std::make_unique<Module>(memory, host().sources, read_ptx(image.name + ".checked.ptx"),
                                            read_ptx(image.name + ".counted.ptx"));
    image.loaded->linkage.host_variables = image.variables;
  }
  return *image.loaded;
}

void Runtime::load_all() {
  for (const auto& [stub, kernel] : registry().kernels) {
    module_of(*kernel.image).checked.kernel(kernel.name);
    module_of(*kernel.image).counted.kernel(kernel.name);
  }
  for (const auto& [shadow, symbol] : registry().variables) variable(shadow);
}

Region* Runtime::variable(const void* symbol) {
  const auto found = registry().variables.find(symbol);
  return found == registry().variables.end()
             ? nullptr
             : module_of(*found->second.image).checked.variable(found->second.name);
}

void Runtime::enqueue(CUstream_st& stream, Streams::Work work) {
  streams.enqueue(stream);
  if (!streams.has_several()) return;
  if (const auto race = streams.note_work(stream, std::move(work), memory)) report(*race);
}

cudaError_t Runtime::wait(const std::optional<StreamClock>& clock) {
  clock ? streams.wait_for(*clock) : streams.wait_for_all();
  std::fwrite(printed.data(), 1, printed.size(), stdout);
  printed.clear();
  return lasting_error_ = failure;
}

void Runtime::reset() {
  const std::scoped_lock lock(mutex_);
  streams.guard(false, memory);
  wait();
  memory.release_all(host().caller());
  latest_error = failure = lasting_error_ = cudaSuccess;
}

void Runtime::recover() {
  const std::scoped_lock lock(mutex_);
  latest_error = failure = lasting_error_ = cudaSuccess;
  has_errors = false;
  reported_.clear();
  launches = 0;
  recorder.reset();
}

void Runtime::finish() {
  streams.guard(false, memory);
  streams.wait_for_all();
  if (printed.empty()) return;
  report({Kind::race,
          Finding::Severity::warning,
          printed_by,
          printed_by,
          {},
          "The program ends without waiting for this launch, so what its threads print is lost. Call "
          "cudaDeviceSynchronize() after it."});
}

std::optional<bool> Runtime::host_faulted(Address address) {
  if (!memory.is_reserved(address)) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  const Region* region = memory.near(address);
  const bool is_inside = region != nullptr && region->holds(address, 1);
  if (is_inside && region->host_can_use() && !region->freed) {
    if (const auto work = streams.lift_guard(address, memory)) {
      report({Kind::race,
              Finding::Severity::error,
              host().caller(),
              work->place,
              {},
              fmt::format("The host uses memory that {} on line {} may still be writing, since that call "
                          "returns before its work is "
                          "done. Wait first, as with cudaDeviceSynchronize().",
                          work->writer, work->place.line)});
    }
    return true;
  }
  const std::string origin = region == nullptr || region->allocated.line == 0
                                 ? ""
                                 : fmt::format(" on line {}", region->allocated.line);
  if (region == nullptr || !region->host_can_use()) {
    refuse(cudaSuccess, Kind::host_pointer,
           fmt::format("The host uses memory that was allocated on the device{}, which only kernels can "
                       "reach. Copy it with "
                       "cudaMemcpy, or allocate it with cudaMallocManaged. Free it with cudaFree.",
                       origin));
  } else if (region->freed) {
    refuse_freed(*region, "The host uses");
  } else {
    refuse(
        cudaSuccess, Kind::out_of_bounds,
        fmt::format("The host reaches outside the {} bytes that were allocated{}.", region->bytes, origin));
  }
  return false;
}

void Runtime::report(const Finding& finding) {
  has_errors = has_errors || finding.is_error();
  bool is_new = reported_.emplace(finding.kind, finding.severity, finding.place).second;
  // An allocation that is too small, or freed too early, is one bug wherever it is used.
  if (finding.other && finding.other != finding.place &&
      (finding.kind == Kind::use_after_free || finding.kind == Kind::out_of_bounds))
    is_new &= reported_.emplace(finding.kind, finding.severity, *finding.other).second;
  if (is_new) host().report(finding);
}

cudaError_t Runtime::refuse(cudaError_t status, Kind kind, const std::string& message,
                            Finding::Severity severity) {
  report({kind, severity, host().caller(), {}, {}, message});
  return status;
}

void Runtime::note_data_for_host(const Place& place) {
  if (!host().keeps_data_on_device) return;
  report({Kind::host_pointer,
          Finding::Severity::error,
          place,
          {},
          {},
          "This puts data where the host can read it. In an exercise the kernels do all the work, so keep "
          "the data in memory from cudaMalloc."});
}

cudaError_t Runtime::refuse_freed(const Region& region, const std::string& deed) {
  report({Kind::use_after_free,
          Finding::Severity::error,
          host().caller(),
          region.freed,
          {},
          fmt::format("{} memory that was freed on line {}. Free it once, after its last use.", deed,
                      region.freed.value_or(Place()).line)});
  return cudaErrorInvalidValue;
}

void Runtime::refuse(const Refusal& refusal) {
  host().report({Kind::unsupported,
                 Finding::Severity::error,
                 refusal.place.line > 0 ? refusal.place : host().caller(),
                 {},
                 {},
                 refusal.what()});
  host().give_up();
  std::abort();
}

}  // namespace gx::sim
