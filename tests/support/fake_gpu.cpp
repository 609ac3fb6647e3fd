#include "tests/support/fake_gpu.h"

#include "compute/backends/backends.h"
#include "compute/backends/cpu/cpu_device.h"

namespace gx::test {
namespace {

CpuDevice& host() {
  static CpuDevice device;
  return device;
}

class ClockedDevice : public Device {
 public:
  ClockedDevice(const std::string& name, double& clock_ms)
      : Device({.id = Backend::cpu,
                .name = name,
                .is_gpu = true,
                .memory_bytes = 1 << 26,
                .largest_buffer_bytes = 1 << 26}),
        clock_ms_(clock_ms) {}

  Buffer allocate(Index bytes) override { return host().allocate(bytes); }
  void upload(const Buffer& target, const void* source, Index bytes) override {
    host().upload(target, source, bytes);
  }
  void download(void* target, const Buffer& source, Index bytes) override {
    host().download(target, source, bytes);
  }
  void fill(const Buffer& target, std::uint8_t byte) override { host().fill(target, byte); }
  double time(const std::function<void()>& enqueue) override {
    enqueue();
    return clock_ms_;
  }

 private:
  double& clock_ms_;
};

Kernel real_scan() {
  Kernels kernels;
  Devices devices;
  const Backends backends = standard_backends();
  std::ranges::find(backends, Backend::cpu, &BackendLoader::backend)->open(kernels, devices);
  return *std::ranges::find(kernels, "reduce-then-scan",
                            [](const Kernel& kernel) { return kernel.info.name; });
}

}  // namespace

FakeGpu::FakeGpu(const FakeRungs& rungs, const std::string& name, std::size_t source_hash)
    : engine_({{Backend::cpu, [=, this](Kernels& kernels, Devices& devices) {
                  devices.push_back(std::make_unique<ClockedDevice>(name, clock_ms_));
                  for (const auto& [rung, time] : rungs)
                    kernels.emplace_back(fake_kernel(real_scan(), rung, time)).info.source_hash = source_hash;
                }}}) {}

Kernel FakeGpu::fake_kernel(const Kernel& real, const std::string& name, const FakeTime& time) {
  const auto prepare = [=, this](Device&, const Problem& problem, Buffers& buffers) {
    if (name == "fails") throw DeviceError("too many registers");
    std::vector<Index>& sizes = sizes_run[name];
    sizes.push_back(element_count(problem.buffers().front().shape));
    Launch launch = real.prepare(host(), problem, buffers);
    launch.run = [=, this, &sizes, scan = launch.run](Steps& steps) {
      if (name != "wrong") scan(steps);
      clock_ms_ = time(sizes.back(), static_cast<int>(sizes.size()));
    };
    return launch;
  };
  return {{.experiment = "scan",
           .name = name,
           .approximation = name == "rough" ? 1e-3 : 0,
           .backend = Backend::cpu},
          prepare};
}

std::string FakeGpu::run(const std::string& n) {
  return engine_.ask<SharedResult>(Run{"scan", {{"n", n}}, "cpu", "tuned"})->record.kernel.name;
}

std::vector<std::string> FakeGpu::measure(const std::string& sweep, const std::vector<KernelChoice>& kernels,
                                          const std::stop_token& stop) {
  std::vector<std::string> names;
  const Cases note{[&](const Outcome& outcome) {
    names.push_back(outcome.record ? outcome.record->kernel.name : outcome.omission.cause.message);
  }};
  engine_.serve(
      Measure{"scan", {}, {Backend::cpu}, kernels, {sweep}, Cache::hot},
      [&](const Reply& reply) { std::visit(note, reply); }, stop);
  return names;
}

}  // namespace gx::test
