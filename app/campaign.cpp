#include "app/campaign.h"

#include <fmt/format.h>

#include "app/forecast.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::app {
Campaign::Campaign(Engine& engine, Plan plan) : engine_(engine), plan_(std::move(plan)) {
  for (const auto& [point, reason] : plan_.sweep.invalid)
    absentees_.push_back({"Every kernel", point, reason});
  for (Device* device : plan_.devices) {
    for (const std::string& name : plan_.kernels) {
      if (name != "all") add_lane(*device, name, true);
    }
    if (std::ranges::count(plan_.kernels, "all") == 0) continue;
    for (const KernelInfo& kernel :
         engine.machine().ladder(plan_.sweep.setups.front().experiment->name, *device))
      add_lane(*device, kernel.name, false);
  }
  // A setup's points stay together, since they share its inputs and reference.
  std::ranges::stable_sort(points_, {}, &Point::setup);
  std::set<std::tuple<std::size_t, Device*, const Kernel*>> seen;
  std::erase_if(points_, [&](const Point& point) {
    return point.refusal.empty() &&
           !seen.emplace(point.setup, point.target.device, point.target.kernel).second;
  });
}

void Campaign::add_lane(Device& device, const std::string& kernel, bool by_name) {
  std::vector<Point> points;
  for (const Setup& setup : plan_.sweep.setups) {
    Point& point = points.emplace_back(Point{points.size(), lanes_.size(), work_of(setup), {&device}});
    try {
      point.target.kernel = &engine_.machine().kernel(setup, device, kernel);
      const KernelInfo& info = point.target.kernel->info;
      if (const std::string reason =
              info.refusal(*(by_name ? point.target.suited(setup) : setup).problem, device.info());
          !reason.empty())
        point.refusal = info.name + " " + reason;
    } catch (const Unsupported& refusal) {
      point.refusal = refusal.what();
    }
  }
  const std::string name = (kernel.empty() ? "the default kernel" : kernel) + " on " + device.info().id;
  const Point& first = points.front();
  if (std::ranges::any_of(points, &std::string::empty, &Point::refusal)) {
    lanes_.push_back({name});
    points_.insert(points_.end(), points.begin(), points.end());
    homeless_[kernel].clear();
    return;
  }
  if (by_name) homeless_.try_emplace(kernel, first.refusal);
  // A rung that is for other problems is no loss, but one that wants another device is.
  const auto suits = [&](const KernelInfo& info) {
    return !info.limit || info.limit(*plan_.sweep.setups.front().problem).empty();
  };
  if (by_name || suits(first.target.kernel->info))
    absentees_.push_back({.kernel = name, .reason = first.refusal});
}

void Campaign::require_every_kernel() const {
  for (const auto& [kernel, reason] : homeless_) {
    // Many ladders lack one of these two, which are often asked for together.
    const bool may_lack = (kernel == "library" || kernel == "tuned") && !points_.empty();
    if (!reason.empty() && !may_lack) throw InputError(reason);
  }
}

std::vector<std::string> Campaign::lines_through(const Point& point) const {
  std::vector<std::string> lines;
  for (const std::string& along : plan_.sweep.swept) {
    std::string& line = lines.emplace_back(point.target.name());
    for (const std::string& name : plan_.sweep.swept)
      line += "\n" + (name == along ? "" : plan_.sweep.setups[point.setup].parameters.word(name));
  }
  return lines;
}

double Campaign::expected_ms(Past past, double work) const {
  // A time far below the limit may be mostly overhead, which does not grow with the size.
  const bool tells = past.kernel_ms > plan_.time_limit_ms / 40 && work > past.work;
  return tells ? past.kernel_ms * work / past.work : 0;
}

void Campaign::refuse_if_slow(const Point& point) const {
  for (const std::string& line : lines_through(point)) {
    const double expected =
        latest_on_line_.contains(line) ? expected_ms(latest_on_line_.at(line), point.work) : 0;
    if (expected > plan_.time_limit_ms) {
      throw Unsupported(
          fmt::format("it has become too slow: one run would take about {}, and the limit is {}",
                      format_time(expected), format_time(plan_.time_limit_ms)));
    }
  }
}

SharedRecord Campaign::measure(const Point& point, const RunOptions& options) {
  const Stopwatch stopwatch;
  Record record = engine_.run(plan_.sweep.setups[point.setup], point.target, options).record;
  record.swept = plan_.sweep.swept;
  const Past past{point.work, record.timing.kernel.min_ms};
  for (const std::string& line : lines_through(point)) latest_on_line_[line] = past;

  Lane& lane = lanes_[point.lane];
  const double step_ms = stopwatch.elapsed_ms() - record.timing.compile_ms;
  lane.shortest_step_ms = lane.last.work > 0 ? std::min(lane.shortest_step_ms, step_ms) : step_ms;
  // Among small points, the differences between steps are noise.
  lane.step_ms_per_work =
      step_ms > 2 * lane.shortest_step_ms ? (step_ms - lane.shortest_step_ms) / point.work : 0;
  lane.last = past;
  return std::make_shared<const Record>(std::move(record));
}

Outcome Campaign::step(RunOptions options) {
  if (next_ == 0) {
    for (const Point& point : points_)
      engine_.measure_ceilings_for(plan_.sweep.setups[point.setup], *point.target.device, options);
  }
  options.measure = true;
  options.cache = plan_.cache;
  options.patience_ms = plan_.patience_ms;
  const Point& point = points_.at(next_);
  Outcome outcome{.setup = &plan_.sweep.setups[point.setup], .omission = {.kernel = lanes_[point.lane].name}};
  outcome.omission.point = place_in_sweep(outcome.setup->parameters, plan_.sweep.swept);
  try {
    if (!point.refusal.empty()) throw Unsupported(point.refusal);
    outcome.omission.kernel = point.target.name();
    refuse_if_slow(point);
    outcome.record = measure(point, options);
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception& error) {
    outcome.omission.reason = explain(error);
    outcome.remedy = ui::remedy_for(error);
    outcome.device_failed = dynamic_cast<const DeviceError*>(&error) != nullptr;
  }
  ++next_;
  return outcome;
}

ui::Progress Campaign::progress() const {
  constexpr double untried_step_ms = 200;
  double left_ms = 0;
  for (const Point& point : std::span(points_).subspan(next_)) {
    const Lane& lane = lanes_[point.lane];
    if (!point.refusal.empty() || expected_ms(lane.last, point.work) > plan_.time_limit_ms) continue;
    left_ms +=
        lane.last.work > 0 ? lane.shortest_step_ms + lane.step_ms_per_work * point.work : untried_step_ms;
  }
  return {static_cast<Index>(next_), std::ssize(points_), left_ms / 1000};
}

}  // namespace gx::app
