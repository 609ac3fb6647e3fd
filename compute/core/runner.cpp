#include "compute/core/runner.h"

#include <cstring>

#include "compute/core/errors.h"
#include "compute/core/host_outputs.h"
#include "compute/core/parallel.h"
#include "compute/core/replay.h"
#include "compute/core/sampling.h"
#include "compute/core/timed_devices.h"
#include "compute/core/version.h"

namespace gx {
namespace {

void announce(const RunOptions& options, const std::string& activity) {
  throw_if_stopped(options.stop);
  if (options.progress) options.progress(activity);
}

double timed_launch(Device& device, const Launch& launch, const RunOptions& options) {
  throw_if_stopped(options.stop);
  Steps steps(device, options.stop);
  return device.time([&] { launch.run(steps); });
}

void untimed(Device& device, const std::function<void(Steps&)>& work, const RunOptions& options) {
  if (!work) return;
  Steps steps(device, options.stop);
  work(steps);
  steps.checkpoint();
}

/// The simulator knows a buffer only by its address.
Replay with_buffers(Replay replay, const Buffers& buffers, const std::vector<BufferSpec>& specs) {
  for (std::size_t slot = 0; slot < specs.size(); ++slot) {
    const auto memory = std::ranges::find(
        replay.memories, reinterpret_cast<std::uint64_t>(buffers[slot].as()), &Replay::Memory::address);
    if (memory == replay.memories.end()) continue;
    const BufferSpec& spec = specs[slot];
    memory->slot = slot;
    memory->columns = spec.shape.size() > 1 ? spec.shape.back() : spec.line;
  }
  return replay;
}

Simulation simulated_launch(Device& device, const Launch& launch, const RunOptions& options,
                            const Buffers& buffers, const std::vector<BufferSpec>& specs) {
  Steps steps(device, options.stop);
  Simulation seen =
      device.simulate([&] { launch.run(steps); }, {options.stop, options.progress, options.focus});
  if (seen.replay) seen.replay = std::make_shared<const Replay>(with_buffers(*seen.replay, buffers, specs));
  return seen;
}

Record describe(const Setup& setup, const DeviceInfo& device, const KernelInfo& kernel) {
  return {.experiment = setup.experiment->name,
          .title = setup.problem->title(),
          .parameters = parameter_texts(setup),
          .device = device,
          .kernel = kernel,
          .cost = setup.problem->cost(),
          .time = std::chrono::system_clock::now(),
          .version = program_version};
}

NamedTexts scalar_outputs(const Result& result) {
  NamedTexts scalars;
  for (const Output& output : result.outputs()) {
    if (output.elements != 1) continue;
    const OutputValue value = output.value();
    if (const auto* array = std::get_if<Array>(&value)) scalars.emplace_back(output.name, array->text_at(0));
    if (const auto* list = std::get_if<WithGaps>(&value)) scalars.emplace_back(output.name, list->text_at(0));
  }
  return scalars;
}

Index count_changed(const Array& first, const Array& second) {
  const Index width = size_of(first.type());
  const Index bytes = first.bytes();
  Index changed = 0;
#pragma omp parallel for reduction(+ : changed) if (bytes > 1 << 20)
  for (Index i = 0; i < bytes; i += width)
    changed += std::memcmp(first.data() + i, second.data() + i, width) == 0 ? 0 : 1;
  return changed;
}

bool crosses_to_host(const Problem& problem) {
  return std::ranges::any_of(problem.buffers(), &BufferSpec::on_host);
}

constexpr double repeat_transfers_below_ms = 50;

/// One reading of a short transfer is unsteady, so it gives way to the median of five.
double steadied(double first_ms, const std::function<double()>& transfer) {
  std::vector times{first_ms};
  while (first_ms < repeat_transfers_below_ms && times.size() < 5) times.push_back(transfer());
  return summarise(times).median_ms;
}

std::vector<Footprint> footprints_of(Device& device, const Launch& launch) {
  Steps steps(device, {});
  try {
    std::vector<Footprint> footprints = device.inspect([&] { launch.run(steps); });
    std::ranges::stable_sort(footprints, std::greater(), [](const Footprint& each) {
      return std::pair(each.registers.value_or(0), each.shared_bytes);
    });
    return footprints;
  } catch (const DeviceError&) {
    return {};  // some launches cannot be recorded, such as those that read a result back
  }
}

}  // namespace

Result Runner::run(const Setup& setup, Device& device, const Kernel& kernel, const RunOptions& options) {
  if (const std::string reason = kernel.info.refusal(*setup.problem, device.info()); !reason.empty())
    throw Unsupported(kernel.info.name + " " + reason);
  if (options.measure) require_times(device.info());
  load(setup, device, options);
  Result result{.record = describe(setup, device.info(), kernel.info), .setup = setup};
  Record& record = result.record;
  Timing& timing = record.timing;
  const std::string where = kernel.info.name + " on " + device.info().id.text();
  const auto specs = loaded_.problem->buffers();

  const bool is_compiled = device.info().backend() != Backend::cpu && !device.info().is_simulated();
  announce(options, (is_compiled ? "Compiling " : "Preparing ") + where);
  device.activate();
  Launch launch;
  timing.allocate_ms = host_time_ms([&] { buffers_.allocate(device, specs); });
  timing.compile_ms = host_time_ms([&] { launch = kernel.prepare(device, *loaded_.problem, buffers_); });
  record.scratch_bytes = buffers_.scratch_bytes();
  timing.upload_ms = buffers_.upload(inputs_);

  if (device.info().is_simulated()) {
    announce(options, "Simulating " + kernel.info.name);
    buffers_.poison(inputs_);
    result.simulation = simulated_launch(device, launch, options, buffers_, specs);
  } else {
    timing.kernel = summarise({checked_launch(device, launch, options, record)});
  }
  if (launch.timeline) result.timeline = launch.timeline();
  result.arrays = inputs_;
  // Only a measurement launches again without filling the outputs first.
  const bool spent = device.info().backend() == Backend::cpu && !options.measure;
  timing.download_ms =
      spent ? move_outputs(buffers_, specs, result.arrays) : download_outputs(buffers_, specs, result.arrays);
  if (crosses_to_host(*loaded_.problem)) timing.upload_ms = timing.download_ms = 0;

  announce(options, "Checking " + where);
  if (!checker_) checker_ = loaded_.problem->make_checker(inputs_, options.stop);
  record.verdict = checker_(result.arrays, {launch.sum_depth, kernel.info.approximation}, options.stop);
  if (const std::string damage = buffers_.damage(inputs_, options.stop); !damage.empty()) {
    record.verdict.passed = false;
    record.verdict.fault = damage;
  }
  if (result.simulation) {
    timing = {};
    if (const Finding* error = result.simulation->first_error()) {
      record.verdict.passed = false;
      record.verdict.fault = error->text();
    }
  }
  record.scalar_outputs = scalar_outputs(result);

  if (options.measure && record.verdict.passed) {
    announce(options, "Measuring " + where);
    measure(device, launch, options, result);
  }
  if (options.for_views) add_view_data(device, launch, options, result);
  if (options.with_drift) add_drift(device, launch, options, result);
  if (timing.measured && !kernel.info.is_library && !crosses_to_host(*loaded_.problem))
    record.footprints = footprints_of(device, launch);
  return result;
}

void Runner::make_room(const Setup& setup, Device& device) {
  if (loaded_.problem && loaded_.key() == setup.key() && loaded_device_ == device.info().id) return;
  try {
    require_capacity(*setup.problem, device.info(), device.free_bytes());
  } catch (const TooLarge&) {
    *this = Runner();
    require_capacity(*setup.problem, device.info(), device.free_bytes());
  }
}

void Runner::load(const Setup& setup, Device& device, const RunOptions& options) {
  if (!loaded_.problem || loaded_.key() != setup.key()) {
    announce(options, "Making the inputs");
    loaded_ = {};
    checker_ = {};
    inputs_.clear();
    for (const BufferSpec& spec : setup.problem->buffers()) {
      inputs_.push_back(spec.make ? spec.make(options.stop) : Array());
    }
    loaded_ = setup;
  }
  loaded_device_ = device.info().id;
}

// A first launch may include the driver's own compiling and loading, so its time is thrown away,
// unless this is the preview of a slow kernel that has run before.
double Runner::checked_launch(Device& device, const Launch& launch, const RunOptions& options,
                              Record& record) {
  constexpr double slow_ms = 200;
  const std::pair key(record.device.id, record.kernel.id());
  const std::string running = "Running " + record.kernel.name + " on " + record.device.id.text();
  const bool warm = warm_.contains(key) && !record.kernel.users_source;  // each of its runs is a new process
  if (warm) announce(options, running);
  const auto from_the_start = [&] {
    buffers_.poison(inputs_);
    untimed(device, launch.before, options);
    const double milliseconds = timed_launch(device, launch, options);
    untimed(device, launch.after, options);
    return milliseconds;
  };
  const double first_ms = from_the_start();
  warm_.insert(key);
  if (warm && first_ms > slow_ms && !options.measure) return first_ms;

  announce(options, running);
  const double second_ms = from_the_start();
  if (!warm) record.timing.compile_ms += std::max(0.0, first_ms - second_ms);
  return second_ms;
}

void Runner::measure(Device& device, const Launch& launch, const RunOptions& options, Result& result) {
  Timing& timing = result.record.timing;
  const auto clear_cache = [&] {
    if (options.cache == Cache::cold) buffers_.flush_cache();
    if (launch.has_own_threads) dismiss_idle_threads();
  };
  // A kernel that copies from the host waits for it, so the host's time is part of its own.
  const bool hides_launch = device.info().is_gpu && !crosses_to_host(*loaded_.problem);
  const Samples samples = take_samples(device, launch, {clear_cache, hides_launch, options.stop});
  constexpr double throttled_below = 0.75;
  timing.kernel = summarise(samples.times_ms);
  timing.measured = true;
  timing.cache = options.cache;
  timing.samples_ms = Array::of(samples.times_ms);
  timing.clock_share = samples.clock_share;
  timing.throttled = samples.clock_share.value_or(1) < throttled_below || slowed_down(samples.times_ms);
  if (launch.timeline) result.timeline = samples.median_timeline;
  if (crosses_to_host(*loaded_.problem)) return;

  Arrays spare = inputs_;
  if (timing.download_ms < repeat_transfers_below_ms)
    download_outputs(buffers_, loaded_.problem->buffers(), spare);
  timing.download_ms = steadied(timing.download_ms, [&] { return buffers_.download(spare); });
  timing.upload_ms = steadied(timing.upload_ms, [&] { return buffers_.upload(inputs_); });
}

void Runner::add_view_data(Device& device, const Launch& launch, const RunOptions& options, Result& result) {
  const auto specs = loaded_.problem->buffers();
  for (std::size_t i = 0; i < specs.size(); ++i) {
    result.envelopes.push_back(specs[i].overview ? Envelope(result.arrays[i], options.stop) : Envelope());
  }
  if (result.record.kernel.traces && loaded_.problem->is_traceable())
    run_again(device, launch, options, &result.trace);
}

void Runner::add_drift(Device& device, const Launch& launch, const RunOptions& options, Result& result) {
  const auto errors = loaded_.problem->drift(result.arrays, options.stop);
  if (!errors) return;
  const auto specs = loaded_.problem->buffers();
  run_again(device, launch, options, nullptr);
  Arrays second = inputs_;
  download_outputs(buffers_, specs, second);
  const auto output = std::ranges::find_if(specs, &BufferSpec::is_output) - specs.begin();
  result.drift = {*errors, Envelope(*errors, options.stop),
                  count_changed(result.arrays[output], second[output])};
}

void Runner::run_again(Device& device, const Launch& launch, const RunOptions& options, Trace* trace) {
  Steps steps(device, options.stop, trace);
  buffers_.poison(inputs_);
  untimed(device, launch.before, options);
  if (device.info().is_simulated()) {
    device.simulate([&] { launch.run(steps); }, {options.stop, options.progress});
  } else {
    launch.run(steps);
  }
  device.synchronize();
}

}  // namespace gx
