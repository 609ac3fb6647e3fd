#pragma once

#include "compute/engine/executor.h"
#include "compute/engine/race.h"
#include "compute/engine/reply.h"
#include "compute/engine/request.h"
#include "compute/io/sweep.h"

namespace gx {

/// Goes through a measurement one point at a time, so that its caller can show each and stop between two.
class Campaign {
 public:
  /// Tells of the kernels that a device lacks or cannot run at any point, and the points that are no valid
  /// problem. Throws InputError.
  Campaign(Executor& executor, Measure request, const Listener& hear);

  [[nodiscard]] bool finished() const { return next_ == points_.size(); }
  /// Takes a step towards settling `tuned` for the next point's problem, or returns false if none is left.
  bool race(const RunOptions& options);
  /// A point that cannot run is dropped with its reason. Throws only Stopped.
  Outcome step(RunOptions options);
  [[nodiscard]] Progress progress() const;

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
    /// Its kernel is whichever of ours is fastest at each point.
    bool is_tuned = false;
  };
  struct Point {
    std::size_t setup = 0;
    std::size_t lane = 0;
    double work = 0;
    Target target;
    std::string refusal;
    /// Until it is over, the target is the top rung.
    bool awaits_race = false;
  };

  void add_lane(Device& device, const KernelChoice& kernel, bool asked_for);
  /// Among the points still to come.
  void drop_repeats();
  void require_every_kernel() const;
  /// For each axis of the sweep, a name for the line of points that differ from this one in it alone.
  [[nodiscard]] std::vector<std::string> lines_through(const Point& point) const;
  /// From a smaller run. Zero if that was too short to tell.
  [[nodiscard]] double expected_ms(Past past, double work) const;
  void refuse_if_slow(const Point& point) const;
  SharedRecord measure(const Point& point, const RunOptions& options);

  Executor& executor_;
  Measure request_;
  SweepPoints sweep_;
  std::vector<Lane> lanes_;
  std::vector<Point> points_;
  std::size_t next_ = 0;
  std::optional<RungRace> race_;
  std::map<std::string, Past> latest_on_line_;
  std::vector<Omission> absentees_;
  /// For each kernel asked for, why it ran nowhere so far, or nothing once it has a place.
  std::map<KernelChoice, std::string> unplaced_;
};

}  // namespace gx
