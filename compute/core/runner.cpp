#include "compute/core/runner.h"

#include <cstring>

#include "compute/core/errors.h"
#include "compute/core/parallel.h"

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

Record describe(const Setup& setup, const DeviceInfo& device, const KernelInfo& kernel) {
  Record record{.experiment = setup.experiment->name,
                .title = setup.problem->title(),
                .problem_key = setup.key(),
                .device = device,
                .kernel = kernel,
                .cost = setup.problem->cost(),
                .time = std::chrono::system_clock::now()};
  for (const auto& entry : setup.parameters.entries()) {
    record.parameters.emplace_back(entry.spec->name, to_text(entry.value));
  }
  return record;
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

/// The inputs, with fresh arrays in the places of the outputs.
Arrays with_outputs(Arrays arrays, const std::vector<BufferSpec>& specs) {
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (!specs[i].is_output()) continue;
    arrays[i] = Array(specs[i].type, specs[i].shape);
    // Touches each page, so that the download's time leaves out the page faults.
    for_each_chunk(arrays[i].bytes(), Index{1} << 24, {}, [&](Index begin, Index end) {
      for (Index byte = begin; byte < end; byte += 4096) arrays[i].writable()[byte] = {};
    });
  }
  return arrays;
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

}  // namespace

Result Runner::run(const Setup& setup, Device& device, const Kernel& kernel, const RunOptions& options) {
  if (const std::string reason = kernel.info.refusal(*setup.problem, device.info()); !reason.empty())
    throw Unsupported(kernel.info.name + " " + reason);
  load(setup, device.info(), options);
  Result result{.record = describe(setup, device.info(), kernel.info), .setup = setup};
  Record& record = result.record;
  Timing& timing = record.timing;
  const std::string where = kernel.info.name + " on " + device.info().id;
  const auto specs = loaded_.problem->buffers();

  announce(options, (device.info().backend == "cpu" ? "Preparing " : "Compiling ") + where);
  device.activate();
  Launch launch;
  timing.allocate_ms = host_time_ms([&] { buffers_.allocate(device, specs); });
  timing.compile_ms = host_time_ms([&] { launch = kernel.prepare(device, *loaded_.problem, buffers_); });
  record.scratch_bytes = buffers_.scratch_bytes();
  timing.upload_ms = host_time_ms([&] { buffers_.upload(inputs_); });

  timing.kernel = summarise({checked_launch(device, launch, options, record)});
  if (launch.timeline) result.timeline = launch.timeline();
  result.arrays = with_outputs(inputs_, specs);
  timing.download_ms = host_time_ms([&] { buffers_.download(result.arrays); });

  announce(options, "Checking " + where);
  if (!checker_) checker_ = loaded_.problem->make_checker(inputs_, options.stop);
  record.verdict = checker_(result.arrays, {launch.sum_depth, kernel.info.approximation}, options.stop);
  record.scalar_outputs = scalar_outputs(result);

  if (options.measure && record.verdict.passed) {
    announce(options, "Measuring " + where);
    sample(device, launch, options, result);
    timing.measured = true;
    timing.cache = options.cache;
  }
  if (options.for_views) add_view_data(device, launch, options, result);
  if (options.with_drift) add_drift(device, launch, options, result);
  return result;
}

void Runner::load(const Setup& setup, const DeviceInfo& device, const RunOptions& options) {
  const bool same_problem = loaded_.problem && loaded_.key() == setup.key();
  if (same_problem && loaded_device_ == device.id) return;
  try {
    require_capacity(*setup.problem, device);
  } catch (const Unsupported&) {
    // What is kept from the last run may be all that stands in the way.
    *this = Runner();
    require_capacity(*setup.problem, device);
  }
  if (!loaded_.problem || !same_problem) {
    announce(options, "Making the inputs");
    loaded_ = {};
    checker_ = {};
    inputs_.clear();
    for (const BufferSpec& spec : setup.problem->buffers()) {
      inputs_.push_back(spec.make ? spec.make(options.stop) : Array());
    }
    loaded_ = setup;
  }
  loaded_device_ = device.id;
}

// A first launch may include the driver's own compiling and loading, so its time is thrown away,
// unless this is the preview of a slow kernel that has run before.
double Runner::checked_launch(Device& device, const Launch& launch, const RunOptions& options,
                              Record& record) {
  constexpr double slow_ms = 200;
  const std::string key = record.device.id + " " + record.experiment + " " + record.kernel.name;
  const bool warm = warm_.contains(key);
  if (warm) announce(options, "Running " + record.kernel.name + " on " + record.device.id);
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

  announce(options, "Running " + record.kernel.name + " on " + record.device.id);
  const double second_ms = from_the_start();
  if (!warm) record.timing.compile_ms += std::max(0.0, first_ms - second_ms);
  return second_ms;
}

void Runner::sample(Device& device, const Launch& launch, const RunOptions& options, Result& result) {
  // The device idled while the host checked, and its clocks need a moment to rise again.
  constexpr double warm_up_ms = 20;
  for (const Stopwatch warming; warming.elapsed_ms() < warm_up_ms;) timed_launch(device, launch, options);

  std::vector<double> samples;
  std::map<double, Timeline> timelines;
  for (const Stopwatch sampling; !enough_samples(samples, sampling.elapsed_ms());) {
    if (options.cache == Cache::cold) buffers_.flush_cache();
    samples.push_back(timed_launch(device, launch, options));
    if (launch.timeline) timelines[samples.back()] = launch.timeline();
  }
  result.record.timing.kernel = summarise(samples);
  if (launch.timeline) result.timeline = timelines.lower_bound(result.record.timing.kernel.median_ms)->second;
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
  Arrays second = with_outputs(inputs_, specs);
  buffers_.download(second);
  const auto output = std::ranges::find_if(specs, &BufferSpec::is_output) - specs.begin();
  result.drift = {*errors, Envelope(*errors, options.stop),
                  count_changed(result.arrays[output], second[output])};
}

void Runner::run_again(Device& device, const Launch& launch, const RunOptions& options, Trace* trace) {
  Steps steps(device, options.stop, trace);
  buffers_.poison(inputs_);
  untimed(device, launch.before, options);
  launch.run(steps);
  device.synchronize();
}

}  // namespace gx
