#include "compute/core/result.h"

#include <fmt/format.h>

#include "compute/core/text.h"

namespace gx {

std::optional<double> Record::per_second(double amount) const {
  if (!verdict.passed || amount <= 0 || timing.kernel.median_ms <= 0) return std::nullopt;
  return amount / timing.kernel.median_ms * 1000;
}

std::string Record::headline_rate() const {
  const auto rate = [&](double amount, std::string_view unit) {
    const auto value = per_second(amount);
    return value ? format_si(*value, unit) : std::string();
  };
  if (cost.headline == Cost::Headline::flops) return rate(cost.flops, "FLOP/s");
  if (cost.headline == Cost::Headline::items) return rate(cost.items, cost.item_rate);
  return rate(cost.bytes, "B/s");
}

std::optional<double> Record::share_of_copy() const {
  const auto bandwidth = per_second(cost.bytes);
  if (!timing.measured || !bandwidth || !copy_bandwidth || !cost.within_device ||
      cost.headline == Cost::Headline::flops) {
    return std::nullopt;
  }
  return *bandwidth / *copy_bandwidth;
}

std::string Record::time_text() const {
  const std::string median = format_time(timing.kernel.median_ms);
  if (!timing.measured) return median + " (one run)";
  const double percent = 100 * timing.kernel.spread();
  return fmt::format("{} ±{:.{}f}%", median, percent, percent < 9.95 ? 1 : 0);
}

}  // namespace gx
