// The state behind the runtime's calls.
#pragma once

#include <mutex>

#include "compute/simulator/launch/limits.h"
#include "compute/simulator/observers/recorder.h"
#include "compute/simulator/runtime/host.h"
#include "compute/simulator/runtime/streams.h"

namespace gx::sim {

/// What the compiler's start-up code registers for one source file.
struct Image {
  std::string name;
  std::map<std::string, void*> variables;
  std::unique_ptr<Module> loaded;
};

struct Symbol {
  Image* image = nullptr;
  std::string name;
  std::optional<std::int64_t> most_dynamic_shared_bytes;
};

struct Registry {
  std::deque<Image> images;
  /// By the address that stands for each in the host's code.
  std::map<const void*, Symbol> kernels;
  std::map<const void*, Symbol> variables;
};
Registry& registry();

class Runtime {
 public:
  static Runtime& instance();

  /// Every call goes through here. Once a kernel has failed, they all fail, as in CUDA.
  static cudaError_t call(const std::function<cudaError_t(Runtime&)>& work);
  static cudaError_t last_error(bool clears);

  Module& module_of(Image& image);
  /// Decodes every kernel and sets every variable, so that what the simulator lacks is refused before any
  /// runs.
  void load_all();
  /// Null unless it stands for a variable on the device.
  Region* variable(const void* symbol);

  /// Puts it at the end of the stream.
  void enqueue(CUstream_st& stream, Streams::Work work);
  /// The host waits for that work, or for all. Returns the error of a kernel that has failed.
  cudaError_t wait(const std::optional<StreamClock>& clock = {});
  void reset();
  /// At the program's end.
  void finish();
  /// Explains a fault of the host's, if it is at one of our addresses. Returns whether the host can go on.
  std::optional<bool> host_faulted(Address address);

  /// Reports each kind of finding once for each line.
  void report(const Finding& finding);
  /// Reports a finding at the caller's line, and returns `status`.
  cudaError_t refuse(cudaError_t status, Finding::Kind kind, const std::string& message,
                     Finding::Severity severity = Finding::Severity::error);
  /// Reports it, if data must stay on the device.
  void note_data_for_host(const Place& place);
  /// `deed` is such as "cudaMemcpy reads".
  cudaError_t refuse_freed(const Region& region, const std::string& deed);
  [[noreturn]] void refuse(const Refusal& refusal);
  /// Starts afresh with the same memory: no kernel has failed, and nothing has been reported.
  void recover();

  DeviceMemory memory;
  Streams streams;
  std::map<cudaEvent_t, std::unique_ptr<CUevent_st>> events;
  /// A failed kernel's, which the host learns of only when it waits.
  cudaError_t failure = cudaSuccess;
  bool has_errors = false;
  /// By kernels. It too appears only when the host waits.
  std::string printed;
  Place printed_by;
  std::int64_t launches = 0;
  /// Null unless a replay is wanted.
  std::unique_ptr<Recorder> recorder;

 private:
  std::recursive_mutex mutex_;
  cudaError_t lasting_error_ = cudaSuccess;
  std::set<std::tuple<Finding::Kind, Finding::Severity, Place>> reported_;
};

}  // namespace gx::sim
