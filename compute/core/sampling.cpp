#include "compute/core/sampling.h"

#include <charconv>
#include <cstring>
#include <map>

#include "compute/core/errors.h"
#include "compute/core/timing.h"

namespace gx {
namespace {

double longest_sampling_ms() {
  const char* given = std::getenv("GPU_EXPLORER_SAMPLING_MS");
  if (given == nullptr || *given == '\0') return 1000;
  const char* end = given + std::strlen(given);
  int milliseconds = 0;
  if (std::from_chars(given, end, milliseconds).ptr != end || milliseconds < 1)
    throw InputError(std::string("GPU_EXPLORER_SAMPLING_MS should be a whole number above 0, not ") + given);
  return milliseconds;
}

}  // namespace

Samples take_samples(Device& device, const Launch& launch, const Sampling& sampling) {
  // The device idled while the host checked, and its clocks need a moment to rise again.
  constexpr double warm_up_ms = 20;
  // A launch that takes the host longer than this is waiting for the device, which no stall can hide.
  constexpr double longest_launch_ms = 1;
  constexpr double clock_period_ms = 5;

  const double longest_ms = longest_sampling_ms();
  double launch_ms = HUGE_VAL;
  const auto timed_launch = [&] {
    throw_if_stopped(sampling.stop);
    Steps steps(device, sampling.stop);
    return device.time([&] {
      const double link_before = device.link_ms();
      const double waited_ms = host_time_ms([&] { launch.run(steps); });
      launch_ms = std::min(launch_ms, waited_ms - (device.link_ms() - link_before));
    });
  };
  for (const Stopwatch warming; warming.elapsed_ms() < warm_up_ms;) timed_launch();

  Samples samples;
  std::vector<double> clock_shares;
  std::map<double, Timeline> timelines;
  double next_clock_ms = 0;
  for (const Stopwatch elapsed; !enough_samples(samples.times_ms, elapsed.elapsed_ms(), longest_ms);) {
    sampling.prepare();
    if (!sampling.hides_launch) device.time([] {});  // a flush evicts the timer's own code too
    if (sampling.hides_launch && launch_ms < longest_launch_ms) device.stall(0.03 + 1.5 * launch_ms);
    samples.times_ms.push_back(timed_launch());
    if (launch.timeline) timelines[samples.times_ms.back()] = launch.timeline();
    if (elapsed.elapsed_ms() < next_clock_ms) continue;
    next_clock_ms = elapsed.elapsed_ms() + clock_period_ms;
    if (const auto share = device.clock_share()) clock_shares.push_back(*share);
  }
  if (!clock_shares.empty()) samples.clock_share = summarise(clock_shares).median_ms;
  if (launch.timeline)
    samples.median_timeline = timelines.lower_bound(summarise(samples.times_ms).median_ms)->second;
  return samples;
}

}  // namespace gx
