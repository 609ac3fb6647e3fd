#include "ui/labs/options/surface.h"

namespace gx::ui {

using namespace options;

Surface::Surface(const Result& result)
    : problem_(result.problem<SurfaceProblem>()), values_(result.arrays[SurfaceProblem::surface]) {
  Extent extent = result.envelopes[SurfaceProblem::surface].extent(0, values_.size());
  if (extent.empty()) extent = {0, 1};
  // Near expiry gamma and theta grow without bound, which would flatten all the rest.
  std::vector<double> sample;
  const std::vector<Index> places = spread_over({0, problem_.resolution}, 48);
  for (const Index row : places) {
    for (const Index column : places) {
      if (std::isfinite(at({row, column}))) sample.push_back(at({row, column}));
    }
  }
  if (sample.size() > 400) {
    std::ranges::sort(sample);
    const double low = sample[sample.size() / 100];
    const double high = sample[sample.size() - 1 - sample.size() / 100];
    const double reach = 2 * (high - low);
    clipped_ = reach > 0 && (extent.low < low - reach || extent.high > high + reach);
    if (clipped_) extent = {std::max(extent.low, low - reach), std::min(extent.high, high + reach)};
  }
  scale_ = {extent.low,
            extent.high > extent.low ? extent.high : extent.low + std::max(1.0, std::abs(extent.low))};
}

double Surface::share_of(double value) const {
  return std::isnan(value) ? value : std::clamp((value - scale_.min) / (scale_.max - scale_.min), 0.0, 1.0);
}

double Surface::input_at(const Axis& axis, double step) const {
  return std::lerp(axis.range.min, axis.range.max, step / (problem_.resolution - 1));
}

std::optional<Cell> Surface::marked() const {
  const auto step_of = [&](const Axis& axis) {
    const double share = (problem_.base.at(axis.field) - axis.range.min) / (axis.range.max - axis.range.min);
    return share >= 0 && share <= 1 ? std::llround(share * (problem_.resolution - 1)) : -1;
  };
  const Cell cell{step_of(problem_.y), step_of(problem_.x)};
  return cell.row >= 0 && cell.column >= 0 ? std::optional(cell) : std::nullopt;
}

// The ends are named too, since unset they would follow the sliders.
Change Surface::mark(Cell cell) const {
  const auto text = [](double value) { return QString::number(value, 'g', 12).toStdString(); };
  Settings settings;
  for (const auto& [name, axis, step] :
       {std::tuple{"x", problem_.x, cell.column}, {"y", problem_.y, cell.row}}) {
    settings[field_names()[axis.field]] = text(input_at(axis, static_cast<double>(step)));
    settings[name + std::string("_min")] = text(axis.range.min);
    settings[name + std::string("_max")] = text(axis.range.max);
  }
  return {settings};
}

QString Surface::describe(Cell cell) const {
  const auto input = [&](const Axis& axis, Index step) {
    return qt(field_parameters()[axis.field].name) + " " +
           short_number(input_at(axis, static_cast<double>(step)), 6);
  };
  return QString("%1 %2 at %3, %4")
      .arg(name_of(problem_.quantity).label, short_number(at(cell), 6), input(problem_.x, cell.column),
           input(problem_.y, cell.row));
}

QString Surface::value_label() const {
  return QString("%1 (%2)").arg(name_of(problem_.quantity).label, name_of(problem_.quantity).unit);
}

QString Surface::label_of(const Axis& axis) {
  const ParameterSpec& spec = field_parameters()[axis.field];
  return qt(spec.label + " (" + spec.unit.substr(0, spec.unit.find(',')) + ")");
}

std::vector<Index> spread_over(Span cells, Index most) {
  const Index count = std::min(cells.count, most);
  std::vector<Index> places{cells.first};
  for (Index i = 1; i < count; ++i)
    places.push_back(cells.first + (2 * i * (cells.count - 1) + count - 1) / (2 * (count - 1)));
  return places;
}

QString surface_caption(const Result& result) {
  const Surface surface(result);
  const SurfaceProblem& problem = surface.problem();
  if (problem.quantity < price_count && problem.x.field == spot && problem.y.field == years)
    return "At expiry the price is the payoff, with its corner at the strike. More time smooths the corner "
           "out.";
  return name_of(problem.quantity).meaning +
         QString(surface.is_clipped() ? " Its peak runs off the scale." : "");
}

}  // namespace gx::ui
