#include "compute/labs/ceilings.h"

#include "compute/core/buffers.h"
#include "compute/core/host_memory.h"
#include "compute/core/sampling.h"
#include "compute/core/timing.h"
#include "compute/io/settings.h"
#include "compute/labs/arithmetic/problem.h"
#include "compute/labs/experiments.h"

namespace gx {
namespace {

using Role = KernelChoice::Role;

/// Volta's and Turing's take f16 only. Ampere added f64, tf32 and bf16.
bool has_tensor_cores_for(const std::string& type, const DeviceInfo& device) {
  return !device.is_simulated() && device.compute_capability >= (type == "f16" ? 70 : 80);
}

Setup setup_of(const char* experiment, const Settings& settings) {
  return make_setup(find_experiment(all_experiments(), experiment), settings);
}

}  // namespace

std::vector<std::string> ceiling_names(const DeviceInfo& device) {
  std::vector<std::string> names{"copy", "f32", "f64"};
  if (device.is_gpu) names.insert(names.end(), {"upload", "download"});
  for (const char* name : {"f64 GEMM", "tf32", "f16", "bf16"}) {
    if (has_tensor_cores_for(name, device)) names.emplace_back(name);
  }
  return names;
}

ArithmeticLimit arithmetic_limit_of(const Setup& setup, const DeviceInfo& device, const KernelInfo& kernel) {
  const bool typed = std::ranges::count(setup.experiment->parameters, "type", &ParameterSpec::name) > 0;
  const std::string type = typed ? setup.parameters.word("type") : "";
  const double products = type == "f32" ? 3 : 1;
  if (kernel.name == "split-operands") return {"tf32", products};
  if (kernel.name == "split-halves") return {"f16", products};
  // Tensor cores serve only matrix products.
  if (type == "f64" && has_tensor_cores_for(type, device) && setup.experiment->name == "gemm")
    return {"f64 GEMM"};
  return {std::ranges::count(ceiling_names(device), type) > 0 ? type : "f32"};
}

std::vector<Trial> trials_for(const std::string& ceiling, const DeviceInfo& device) {
  if (ceiling == "copy") return {};
  if (ceiling == "upload" || ceiling == "download") {
    const Setup transfer = setup_of("transfer", {{"bytes", "2^26"}, {"direction", ceiling}});
    return {{transfer, Role::library}, {transfer, Role::tuned}};
  }
  const std::string type = ceiling.substr(0, ceiling.find(' '));
  std::vector<Trial> trials;
  if (type == "f32" || type == "f64") {
    const Settings settings{{"type", type},
                            {"batches", std::to_string(64 * std::max(1, device.compute_units))}};
    trials.push_back({make_setup(arithmetic::arithmetic_experiment(), settings), Role::tuned});
  }
  if (ceiling != "f32" && ceiling != "f64")
    trials.push_back({setup_of("gemm", {{"size", "4096"}, {"type", type}}), Role::library});
  return trials;
}

double copy_bandwidth(Machine& machine, Device& device, const std::stop_token& stop) {
  // The source and the target would each empty the last cache, whose size an OpenCL driver may not tell.
  const Index past_cache =
      std::max(device.info().cache_flush_bytes, machine.device(Backend::cpu).info().cache_flush_bytes);
  const DeviceInfo& info = device.info();
  const Index bytes = std::min(info.is_gpu ? Index{1} << (info.shares_host_memory ? 28 : 30) : past_cache,
                               info.memory_bytes / 8);
  const Setup setup = setup_of("transfer", {{"bytes", std::to_string(bytes)}, {"direction", "device"}});
  device.activate();
  if (2 * bytes > (info.shares_host_memory ? available_host_memory() : device.free_bytes())) return 0;
  Buffers buffers;
  buffers.allocate(device, setup.problem->buffers());
  for (const int slot : {0, 1})
    device.fill(buffers[slot], 0xA5);  // a page that was never written is not read
  const Launch launch = machine.kernel(setup, device, Role::library).prepare(device, *setup.problem, buffers);
  const Samples samples =
      take_samples(device, launch, {.prepare = [] {}, .hides_launch = info.is_gpu, .stop = stop});
  return setup.problem->cost().bytes / summarise(samples.times_ms).median_ms * 1000;
}

}  // namespace gx
