#include <fmt/format.h>

#include <regex>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/backends/sim/module.h"
#include "compute/core/installation.h"
#include "compute/core/sources.h"
#include "compute/core/text.h"
#include "compute/core/timing.h"
#include "compute/core/version.h"
#include "compute/simulator/runtime/runtime.h"

namespace gx {

/// The build writes it.
Kernels sim_kernels();

// These are about a real GPU's clock and registers.
void CudaDevice::stall(double /*milliseconds*/) {}
std::optional<double> CudaDevice::clock_share() { return std::nullopt; }
std::vector<Footprint> CudaDevice::inspect(const std::function<void()>& /*enqueue*/) { return {}; }

namespace {

struct Watch {
  Simulation seen;
  const Onlooker& onlooker;
  Stopwatch silence;
};
/// Null between simulations, when what the runner's own copies give rise to is dropped.
thread_local Watch* watch = nullptr;

/// "scan<Sum<float> >", since the namespaces of a rung's glue tell its reader nothing.
std::string plain(const std::string& text) {
  static const std::regex ours(R"(gx::(\w+::)*)");
  return std::regex_replace(text, ours, "");
}

class RungHost : public sim::Host {
 public:
  RungHost() {
    folder = simulator_folder();
    // What a rung's glue does is put down to the rung's own line.
    for (const auto& [path, text] : embedded_sources()) {
      if (path.ends_with(".cu") && !path.ends_with("_family.cu")) sources[path] = text;
    }
  }

  void report(const Finding& finding) override {
    last_finding_ = finding.text();
    if (watch == nullptr) return;
    watch->seen.findings.emplace_back(finding).kernel = plain(finding.kernel);
    show(finding.place);
  }
  void report(const SimulatedLaunch& launch) override {
    if (watch == nullptr) return;
    watch->seen.launches.emplace_back(launch).kernel = plain(launch.kernel);
    for (const auto& [place, counts] : launch.lines) show(place);
    pulse();
    // The simulator tells only of a long launch, and some rungs make many short ones.
    if (watch->silence.elapsed_ms() > 1000) {
      progress(fmt::format("Simulating {}: {} launches so far", launch.kernel, watch->seen.launches.size()));
    }
  }
  void progress(const std::string& text) override {
    if (watch == nullptr || !watch->onlooker.progress) return;
    watch->onlooker.progress(plain(text));
    watch->silence = {};
  }
  void pulse() override {
    if (watch != nullptr) throw_if_stopped(watch->onlooker.stop);
  }
  void give_up() override { throw DeviceError("the simulator could not finish a kernel: " + last_finding_); }

 private:
  void show(const Place& place) const {
    if (sources.contains(place.file)) watch->seen.sources.try_emplace(place.file, sources.at(place.file));
  }

  std::string last_finding_;
};

DeviceInfo describe() {
  constexpr Index memory = sim::DeviceMemory::capacity;
  return {.id = Backend::sim,
          .name = "Simulator",
          .driver = "our interpreter of PTX, from clang 19",
          .shares_host_memory = true,
          .compute_units = 4,  // some rungs launch enough blocks to fill them
          .compute_capability = 70,
          .memory_bytes = memory,
          .largest_buffer_bytes = memory,
          .properties = {{"Threads in a group", format_count(sim::most_block_threads)},
                         {"Shared memory of a group", format_bytes(sim::usual_shared_bytes)}}};
}

class SimDevice : public CudaDevice {
 public:
  SimDevice() : CudaDevice(0, describe()) {}

  /// The runner fills with poison, which no kernel should read.
  void fill(const Buffer& target, std::uint8_t byte) override {
    CudaDevice::fill(target, byte);
    sim::Runtime::call([&](sim::Runtime& runtime) {
      sim::Region* region = runtime.memory.near(sim::address_of(target.as()));
      region->written.reset(region->bytes, false);
      return cudaSuccess;
    });
  }

  Simulation simulate(const std::function<void()>& enqueue, const Onlooker& onlooker) override {
    Watch mine{{}, onlooker, {}};
    const auto end = [](Watch*) { watch = nullptr, sim::Runtime::instance().recover(); };
    sim::Runtime::instance().recover();
    auto& recorder = sim::Runtime::instance().recorder;
    if (onlooker.focus) recorder = std::make_unique<sim::Recorder>(*onlooker.focus);
    const std::unique_ptr<Watch, decltype(end)> watching(watch = &mine);
    try {
      enqueue();
      synchronize();
    } catch (const DeviceError&) {
      if (mine.seen.first_error() == nullptr) throw;
    }
    if (recorder) mine.seen.replay = std::make_shared<const Replay>(recorder->finish());
    return std::move(mine.seen);
  }
};

}  // namespace

sim::Host& sim::host() {
  static auto* const one = new RungHost;  // buffers may be freed as the program ends
  return *one;
}

}  // namespace gx

bool gx_register_sim(const char* interface_version, gx::Kernels* kernels, gx::Devices* devices) {
  if (std::string_view(interface_version) != gx::interface_version) return false;
  *kernels = gx::sim_kernels();
  devices->push_back(std::make_unique<gx::SimDevice>());
  return true;
}
