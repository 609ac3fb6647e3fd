#include "compute/core/result.h"

#include <fmt/format.h>

#include "compute/core/text.h"

namespace gx {

std::optional<double> Record::per_second(double amount) const {
  if (!verdict.passed || amount <= 0 || timing.kernel.median_ms <= 0) return std::nullopt;
  return amount / timing.kernel.median_ms * 1000;
}

NamedTexts parameter_texts(const Setup& setup) {
  NamedTexts texts;
  for (const auto& entry : setup.parameters.entries()) {
    const std::string& section = entry.spec->section;
    if ((section != reading_section && section != constants_section) || entry.given)
      texts.emplace_back(entry.spec->name, to_text(entry.value));
  }
  return texts;
}

std::string Record::problem_key() const {
  NamedTexts sorted = parameters;
  std::ranges::sort(sorted);
  std::string key = experiment;
  for (const auto& [name, text] : sorted) {
    // The first transposes were timed with no type, which meant f32.
    if (!text.empty() && !(name == "type" && text == "f32"))
      key.append(" ").append(name).append("=").append(text);
  }
  return key;
}

std::string Record::parameter(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &NamedTexts::value_type::first);
  return found == parameters.end() ? std::string() : found->second;
}

std::pair<double, std::string> Record::headline_work() const {
  if (cost.headline == Cost::Headline::flops) return {cost.flops, "FLOP/s"};
  if (cost.headline == Cost::Headline::items) return {cost.items, cost.item_rate};
  return {cost.bytes, "B/s"};
}

std::string Record::headline_rate() const {
  const auto [amount, unit] = headline_work();
  const auto rate = per_second(amount);
  return rate ? format_si(*rate, unit) : std::string();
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
  std::string median = format_time(timing.kernel.median_ms);
  if (!timing.measured) return median + " (one run)";
  if (timing.kernel.samples < 2 && timing.kernel.spread() == 0)
    return median;  // from a file that gives no more
  const double percent = 100 * timing.kernel.spread();
  return fmt::format("{} ±{:.{}f}%", median, percent, percent < 9.95 ? 1 : 0);
}

std::string Record::doubts() const {
  if (timing.noisy() && (timing.kernel.samples > 1 || timing.kernel.spread() > 0.05))
    return timing.throttled ? "noisy, throttled" : "noisy";
  return timing.throttled ? "throttled" : "";
}

}  // namespace gx
