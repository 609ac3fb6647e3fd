#include "compute/remote/shared_measurement.h"

namespace gx::remote {
namespace {

class SharedMeasurement {
 public:
  SharedMeasurement(const std::array<Stepper, 2>& halves, std::vector<KernelChoice> needed,
                    std::size_t device_count)
      : halves_{Half{halves[0]}, Half{halves[1]}}, needed_(std::move(needed)), device_count_(device_count) {}

  bool operator()(const Listener& hear, const std::stop_token& stop) {
    const bool is_first = !std::exchange(has_begun_, true);
    if (is_first) begin(hear, stop);
    Half& behind = *std::ranges::min_element(halves_, {}, &Half::share_done);
    const Cases take{[&](const Progress& progress) { behind.progress = progress; },
                     [](const Failure& failure) { failure.raise(); }};
    const auto hear_half = [&](const Reply& reply) {
      std::visit(take, reply);
      if (!std::holds_alternative<Progress>(reply)) hear(reply);
    };
    if (!is_first) behind.more = behind.step(hear_half, stop);
    const auto& [near, far] = halves_;
    hear(Progress{near.progress.done + far.progress.done, near.progress.total + far.progress.total,
                  near.progress.seconds_left + far.progress.seconds_left});
    return near.more || far.more;
  }

 private:
  struct Half {
    Stepper step;
    Progress progress;
    bool more = true;

    [[nodiscard]] double share_done() const {
      return more ? static_cast<double>(progress.done) /
                        static_cast<double>(std::max<Index>(progress.total, 1))
                  : 2;
    }
  };

  void begin(const Listener& hear, const std::stop_token& stop) {
    std::optional<Settled> settled;
    std::vector<Omission> omissions;
    for (Half& half : halves_) {
      const Cases take{[&](const Settled& each) { settled = each; },
                       [&](const Progress& progress) { half.progress = progress; },
                       [&](const Omission& omission) {
                         // Both tell of the points that are no valid problem.
                         if (omission.point.empty() || &half == halves_.data()) omissions.push_back(omission);
                       },
                       [](const Failure& failure) { failure.raise(); }};
      half.more = half.step([&](const Reply& reply) { std::visit(take, reply); }, stop);
    }
    if (settled) hear(*settled);
    const bool has_points = halves_[0].more || halves_[1].more;
    for (const Omission& omission : omissions) {
      const bool is_needed =
          !omission.asked.may_be_missing() && std::ranges::count(needed_, omission.asked) > 0;
      const auto is_alike = [&](const Omission& other) {
        return other.point.empty() && other.asked == omission.asked;
      };
      if (omission.point.empty() &&
          (!has_points ||
           (is_needed && std::cmp_greater_equal(std::ranges::count_if(omissions, is_alike), device_count_))))
        throw InputError(omission.cause.message);
    }
    for (const Omission& omission : omissions) hear(omission);
  }

  std::array<Half, 2> halves_;
  std::vector<KernelChoice> needed_;
  std::size_t device_count_;
  bool has_begun_ = false;
};

}  // namespace

Stepper shared_measurement(const std::array<Stepper, 2>& halves, const Measure& whole) {
  return SharedMeasurement(halves, whole.needs_every_kernel ? whole.kernels : std::vector<KernelChoice>(),
                           whole.devices.size());
}

}  // namespace gx::remote
