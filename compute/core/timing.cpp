#include "compute/core/timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/core/text.h"

namespace gx {

Statistics summarise(std::vector<double> samples_ms) {
  if (samples_ms.empty()) return {};
  std::ranges::sort(samples_ms);
  const auto quantile = [&](double share) {
    const double place = share * static_cast<double>(samples_ms.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const auto above = std::min(below + 1, samples_ms.size() - 1);
    return std::lerp(samples_ms[below], samples_ms[above], place - static_cast<double>(below));
  };
  return {std::ssize(samples_ms), quantile(0.5), quantile(0.25), quantile(0.75), samples_ms.front()};
}

bool within_noise(const Statistics& a, const Statistics& b) {
  const auto [shorter, longer] = std::minmax(a.median_ms, b.median_ms);
  return (a.q1_ms <= b.q3_ms && b.q1_ms <= a.q3_ms) || longer <= 1.03 * shorter;
}

bool too_noisy_to_tell(const Statistics& a, const Statistics& b) {
  const auto [shorter, longer] = std::minmax(a.median_ms, b.median_ms);
  return within_noise(a, b) && longer > 1.25 * shorter;
}

std::string compare_times(const Statistics& time, const Statistics& baseline) {
  if (too_noisy_to_tell(time, baseline)) return "too noisy to tell";
  if (within_noise(time, baseline)) return "within noise";
  const auto [shorter, longer] = std::minmax(time.median_ms, baseline.median_ms);
  const char* way = time.median_ms < baseline.median_ms ? "faster" : "slower";
  const double factor = longer / shorter;
  if (factor < 2) return fmt::format("{} by {:.0f}%", way, 100 * (factor - 1));
  return fmt::format("{} by a factor of {}", way,
                     factor < 10 ? fmt::format("{:.1f}", factor) : format_count(std::round(factor)));
}

bool is_noisy(const Statistics& time) { return time.samples < 3 || time.spread() > 0.05; }

bool slowed_down(const std::vector<double>& samples_ms) {
  const auto third = std::ssize(samples_ms) / 3;
  if (third < 5) return false;
  const Statistics first = summarise({samples_ms.begin(), samples_ms.begin() + third});
  const Statistics last = summarise({samples_ms.end() - third, samples_ms.end()});
  return last.median_ms > 1.1 * first.median_ms && last.q1_ms > first.q3_ms;
}

bool enough_samples(const std::vector<double>& samples_ms, double elapsed_ms, double longest_ms) {
  constexpr double shortest_ms = 50;
  constexpr double target_error = 0.005;

  const std::size_t count = samples_ms.size();
  if (count >= 2000 || (count >= 3 && elapsed_ms >= longest_ms)) return true;
  if (count < 20 || elapsed_ms < shortest_ms) return false;
  // The standard error of a median is 1.25 sigma / sqrt(n), and sigma is 1.48 half-spreads.
  return 1.86 * summarise(samples_ms).spread() / std::sqrt(static_cast<double>(count)) <= target_error;
}

}  // namespace gx
