#include "ui/panels/slider_stops.h"

#include <QLocale>

#include <bit>
#include <cmath>

#include "compute/io/settings.h"

namespace gx::ui {

std::vector<double> slider_stops(const ParameterSpec& spec) {
  std::vector<double> stops;
  for (const std::string& choice : spec.choices) stops.push_back(QString::fromStdString(choice).toDouble());
  const auto [low, high] = spec.slider;
  if (high <= low) return stops;

  if (spec.kind == ParameterKind::real) {
    const double steps_per_unit = std::pow(10, std::ceil(std::log10(100 / (high - low))));
    for (auto step = std::llround(low * steps_per_unit); step <= std::llround(high * steps_per_unit);
         ++step) {
      stops.push_back(static_cast<double>(step) / steps_per_unit);
    }
    return stops;
  }
  // A logarithmic slider takes every number up to 8, then four to each doubling.
  for (auto value = static_cast<std::uint64_t>(low); value <= static_cast<std::uint64_t>(high);) {
    stops.push_back(static_cast<double>(value));
    value += spec.logarithmic ? std::max<std::uint64_t>(1, std::bit_floor(value) / 4) : 1;
  }
  return stops;
}

QString field_text(const ParameterSpec& spec, double value) {
  if (spec.kind == ParameterKind::real) return QString::number(value, 'f', QLocale::FloatingPointShortest);
  return QString::fromStdString(integer_text(spec, static_cast<Index>(value)));
}

}  // namespace gx::ui
