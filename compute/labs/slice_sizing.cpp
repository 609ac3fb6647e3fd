#include "compute/labs/slice_sizing.h"

#include <cmath>

#include "compute/core/buffers.h"
#include "compute/io/settings.h"
#include "compute/labs/arithmetic/problem.h"

namespace gx {
namespace {

constexpr double slice_ms = 100;
/// A trial this long hides the cost of its launch.
constexpr double long_trial_ms = 2;

struct TimedWork {
  double flops = 0;
  double ms = HUGE_VAL;
};

TimedWork time_arithmetic(Machine& machine, Device& device, ElementType type, Index batches) {
  const Setup setup = make_setup(arithmetic::arithmetic_experiment(), {{"type", std::string(name_of(type))},
                                                                       {"batches", std::to_string(batches)}});
  const Kernel& kernel = machine.kernel(setup, device, KernelChoice::Role::tuned);
  device.activate();
  Buffers buffers;
  buffers.allocate(device, setup.problem->buffers());
  device.fill(buffers[arithmetic::ChainsProblem::input], 0);
  const Launch launch = kernel.prepare(device, *setup.problem, buffers);
  Steps steps(device, {});
  TimedWork best{setup.problem->cost().flops};
  // The first launch may load the kernel, and any may meet another program's work.
  for (int i = 0; i < 4; ++i) best.ms = std::min(best.ms, device.time([&] { launch.run(steps); }));
  return best;
}

}  // namespace

void size_slices(Machine& machine, Device& device, ElementType type) {
  if (device.has_sized_slices(type)) return;
  const double most = device.slice_work(type);
  double work = 0;
  try {
    for (Index batches = std::max(1, device.info().compute_units); work < most; batches *= 4) {
      const TimedWork trial = time_arithmetic(machine, device, type, batches);
      work = std::max(work, trial.flops / trial.ms * slice_ms);
      if (trial.ms >= long_trial_ms) break;
    }
  } catch (const Unsupported&) {
    work = most;
  } catch (const DeviceError&) {
    return;  // the run that follows reports a broken device
  }
  // A power of two, so that noise seldom changes the slices from one start to the next.
  device.set_slice_work(type, std::min(most, std::exp2(std::floor(std::log2(work)))));
}

void size_slices_for(const Problem& problem, Machine& machine, Device& device) {
  if (!device.info().is_gpu || device.info().is_simulated()) return;
  size_slices(machine, device, ElementType::f32);
  if (device.info().has_doubles &&
      std::ranges::count(problem.buffers(), ElementType::f64, &BufferSpec::type) > 0)
    size_slices(machine, device, ElementType::f64);
}

}  // namespace gx
