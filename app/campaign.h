#pragma once

#include "app/engine.h"
#include "compute/io/sweep.h"
#include "ui/shell/run_service.h"

namespace gx::app {

/// Each of these kernels, on each device, for each setup.
struct Plan {
  SweepPoints sweep;
  std::vector<Device*> devices;
  /// Names, "library", "tuned", "all", or an empty one for the default.
  std::vector<std::string> kernels{"all"};
  Cache cache = Cache::cold;
  /// A kernel is dropped where its smaller points suggest that one run would take longer than this.
  double time_limit_ms = 2000;
  std::optional<double> patience_ms;
};

/// What became of one point.
struct Outcome {
  const Setup* setup = nullptr;
  /// Null if it was dropped.
  SharedRecord record;
  ui::Omission omission;
  bool device_failed = false;
  ui::Remedy remedy = ui::Remedy::none;
};

/// Goes through a plan one point at a time, so that its caller can show each and stop between two.
class Campaign {
 public:
  Campaign(Engine& engine, Plan plan);

  /// Throws InputError if one of the plan's kernels can run nowhere, as after a mistyped name.
  void require_every_kernel() const;
  /// The kernels that were asked for, but that a device lacks or cannot run at any point, and the points
  /// that are no valid problem.
  [[nodiscard]] const std::vector<ui::Omission>& absentees() const { return absentees_; }

  [[nodiscard]] bool finished() const { return next_ == points_.size(); }
  /// A point that cannot run is dropped with its reason. Throws only Stopped.
  Outcome step(RunOptions options);
  [[nodiscard]] ui::Progress progress() const;

 private:
  struct Past {
    double work = 0;
    double kernel_ms = 0;
  };
  /// One kernel name on one device, and how long its points have taken.
  struct Lane {
    std::string name;
    double shortest_step_ms = 0;
    double step_ms_per_work = 0;
    Past last;
  };
  struct Point {
    std::size_t setup = 0;
    std::size_t lane = 0;
    double work = 0;
    Target target;
    std::string refusal;
  };

  void add_lane(Device& device, const std::string& kernel, bool by_name);
  /// For each swept parameter, a name for the line of points that differ from this one in it alone.
  [[nodiscard]] std::vector<std::string> lines_through(const Point& point) const;
  /// From a smaller run. Zero if that was too short to tell.
  [[nodiscard]] double expected_ms(Past past, double work) const;
  void refuse_if_slow(const Point& point) const;
  SharedRecord measure(const Point& point, const RunOptions& options);

  Engine& engine_;
  Plan plan_;
  std::vector<Lane> lanes_;
  std::vector<Point> points_;
  std::size_t next_ = 0;
  std::map<std::string, Past> latest_on_line_;
  std::vector<ui::Omission> absentees_;
  /// For each of the plan's kernels, why it ran nowhere so far, or nothing once it has a place.
  std::map<std::string, std::string> homeless_;
};

}  // namespace gx::app
