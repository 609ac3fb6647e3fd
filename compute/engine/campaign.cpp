#include "compute/engine/campaign.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/core/timed_devices.h"
#include "compute/engine/forecast.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/users/constants.h"

namespace gx {

Campaign::Campaign(Executor& executor, Measure request, const Listener& hear)
    : executor_(executor), request_(std::move(request)) {
  const Experiment& experiment =
      with_constants(find_experiment(all_experiments(), request_.experiment), request_.sources);
  sweep_ = sweep_points(experiment, request_.settings, parse_sweeps(experiment, request_.sweeps));
  hear(Settled{sweep_.setups.front()});
  for (const auto& [point, reason] : sweep_.invalid)
    absentees_.push_back({"Every kernel", point, {.message = reason}});
  const KernelChoice all = KernelChoice::Role::all;
  std::set<DeviceId> devices;
  for (const DeviceId& id : request_.devices) {
    Device& device = executor.machine().device(id);
    require_times(device.info());
    if (!devices.insert(device.info().id).second) continue;
    for (const KernelChoice& kernel : request_.kernels) {
      if (kernel != all) add_lane(device, kernel, true);
    }
    if (std::ranges::count(request_.kernels, all) == 0) continue;
    for (const KernelInfo& kernel : executor.ladder(experiment, device, request_.sources))
      add_lane(device, kernel.name, false);
  }
  // A setup's points stay together, since they share its inputs and reference.
  std::ranges::stable_sort(points_, {}, &Point::setup);
  drop_repeats();
  if (!request_.is_half && (request_.needs_every_kernel || points_.empty())) require_every_kernel();
  for (const Omission& absentee : absentees_) hear(absentee);
}

void Campaign::drop_repeats() {
  std::set<std::tuple<std::size_t, Device*, int, bool>> seen;
  const auto repeats = std::ranges::remove_if(points_ | std::views::drop(next_), [&](const Point& point) {
    return point.refusal.empty() &&
           !seen.emplace(point.setup, point.target.device, point.target.rung, point.awaits_race).second;
  });
  points_.erase(repeats.begin(), repeats.end());
}

void Campaign::add_lane(Device& device, const KernelChoice& kernel, bool asked_for) {
  using enum KernelChoice::Role;
  // Where every rung is measured anyway, a race would add nothing.
  const bool is_tuned = device.info().is_gpu && (kernel == tuned || kernel == usual) &&
                        std::ranges::count(request_.kernels, KernelChoice(all)) == 0;
  std::vector<Point> points;
  for (const Setup& setup : sweep_.setups) {
    Point& point = points.emplace_back(Point{points.size(), lanes_.size(), work_of(setup), {&device}});
    try {
      point.target = executor_.target(setup, device.info().id, kernel, request_.sources);
      const KernelInfo& info = point.target.kernel->info;
      point.awaits_race = is_tuned && !info.is_library;
      if (const std::string reason =
              info.refusal(*(asked_for ? point.target.suited(setup) : setup).problem, device.info());
          !reason.empty())
        point.refusal = info.name + " " + reason;
    } catch (const Unsupported& refusal) {
      point.refusal = refusal.what();
    }
  }
  const std::string name =
      (kernel.text().empty() ? "the default kernel" : kernel.text()) + " on " + device.info().id.text();
  const Point& first = points.front();
  if (std::ranges::any_of(points, &std::string::empty, &Point::refusal)) {
    lanes_.push_back({.name = name, .is_tuned = is_tuned});
    points_.insert(points_.end(), points.begin(), points.end());
    unplaced_[kernel].clear();
    return;
  }
  if (asked_for) unplaced_.try_emplace(kernel, first.refusal);
  // A rung that is for other problems is no loss, but one that wants another device is.
  const auto suits = [&](const KernelInfo& info) {
    return !info.limit || info.limit(*sweep_.setups.front().problem).empty();
  };
  if (asked_for || suits(first.target.kernel->info))
    absentees_.push_back({name, "", {Failure::Kind::unsupported, first.refusal}, kernel});
}

void Campaign::require_every_kernel() const {
  for (const auto& [kernel, reason] : unplaced_) {
    if (!reason.empty() && (points_.empty() || !kernel.may_be_missing())) throw InputError(reason);
  }
}

std::vector<std::string> Campaign::lines_through(const Point& point) const {
  const Lane& lane = lanes_[point.lane];
  std::vector<std::string> lines;
  for (const std::vector<std::string>& along : sweep_.axes) {
    std::string& line = lines.emplace_back(lane.is_tuned ? lane.name : point.target.name());
    for (const std::string& name : sweep_.swept)
      line += "\n" +
              (std::ranges::count(along, name) > 0 ? "" : sweep_.setups[point.setup].parameters.word(name));
  }
  return lines;
}

double Campaign::expected_ms(Past past, double work) const {
  // A time far below the limit may be mostly overhead, which does not grow with the size.
  const bool tells = past.kernel_ms > request_.time_limit_ms / 40 && work > past.work;
  return tells ? past.kernel_ms * work / past.work : 0;
}

void Campaign::refuse_if_slow(const Point& point) const {
  for (const std::string& line : lines_through(point)) {
    const double expected =
        latest_on_line_.contains(line) ? expected_ms(latest_on_line_.at(line), point.work) : 0;
    if (expected > request_.time_limit_ms) {
      throw Unsupported(
          fmt::format("it has become too slow: one run would take about {}, and the limit is {}",
                      format_time(expected), format_time(request_.time_limit_ms)));
    }
  }
}

SharedRecord Campaign::measure(const Point& point, const RunOptions& options) {
  const Stopwatch stopwatch;
  Record record =
      executor_.run(point.target.suited(sweep_.setups[point.setup]), point.target, options).record;
  record.swept = sweep_.swept;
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

bool Campaign::race(const RunOptions& options) {
  const std::size_t problem = points_.at(next_).setup;
  const auto point = std::ranges::find_if(points_ | std::views::drop(next_), [&](const Point& each) {
    return each.setup != problem || each.awaits_race;
  });
  if (point == points_.end() || point->setup != problem) return false;
  const Setup setup = point->target.suited(sweep_.setups[problem]);
  if (!race_) race_.emplace(executor_, setup, point->target, request_.cache);
  if (!race_->finished()) {
    race_->step(options);
    return true;
  }
  point->target = race_->winner();
  point->awaits_race = false;
  race_.reset();
  executor_.measure_ceilings_for(setup, point->target, options);
  drop_repeats();
  return true;
}

Outcome Campaign::step(RunOptions options) {
  if (next_ == 0) {
    for (const Point& point : points_) {
      if (point.refusal.empty())
        executor_.measure_ceilings_for(sweep_.setups[point.setup], point.target, options);
    }
  }
  options.measure = true;
  options.cache = request_.cache;
  if (!request_.patient && request_.sweeps.empty())
    options.patience_ms = usual_patience_ms;  // a sweep has its own limit
  const Point& point = points_.at(next_);
  const Setup& setup = sweep_.setups[point.setup];
  Outcome outcome{.problem = point.setup, .title = setup.problem->title()};
  outcome.omission = {lanes_[point.lane].name, place_in_sweep(setup.parameters, sweep_.swept)};
  try {
    if (!point.refusal.empty()) throw Unsupported(point.refusal);
    outcome.omission.kernel = point.target.name();
    refuse_if_slow(point);
    outcome.record = measure(point, options);
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception& error) {
    outcome.omission.cause = Failure::from(error);
  }
  ++next_;
  return outcome;
}

Progress Campaign::progress() const {
  constexpr double untried_step_ms = 200;
  double left_ms = 0;
  for (const Point& point : std::span(points_).subspan(next_)) {
    const Lane& lane = lanes_[point.lane];
    if (!point.refusal.empty() || expected_ms(lane.last, point.work) > request_.time_limit_ms) continue;
    left_ms +=
        lane.last.work > 0 ? lane.shortest_step_ms + lane.step_ms_per_work * point.work : untried_step_ms;
  }
  return {static_cast<Index>(next_), std::ssize(points_), left_ms / 1000};
}

}  // namespace gx
