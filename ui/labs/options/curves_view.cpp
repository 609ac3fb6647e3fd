#include "compute/labs/options/options_problem.h"
#include "compute/labs/options/reference.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

using namespace options;

constexpr int points_in_curve = 161;

/// One line of a small plot.
struct Curve {
  QString name;
  std::function<double(const Option&)> at;
  /// What the device wrote at the option's own spot, if it did.
  std::optional<double> found;
  Qt::PenStyle line = Qt::SolidLine;
  std::size_t colour = 0;
};

struct Panel {
  QString title;
  QString unit;
  QString meaning;
  std::vector<Curve> curves;
};

Index first_good(const OptionList& options) {
  Index index = 0;
  while (options.is_bad(index)) ++index;
  return index;
}

/// With `sign` 1 it is d₁, and with -1 d₂.
double distance(const Option& option, double sign) {
  const double deviation = option[volatility] * std::sqrt(option[years]);
  const double growth = (option[rate] - option[dividend]) * option[years];
  return (std::log(option[spot] / option[strike]) + growth) / deviation + sign * deviation / 2;
}

Panel panel_of(const Result& result, const char* title, Quantity call, Quantity put) {
  const auto& problem = result.problem<OptionsProblem>();
  const auto curve = [&](const char* name, Quantity quantity, Qt::PenStyle line, std::size_t colour) {
    const auto at = [quantity](const Option& option) {
      return reference(option, ElementType::f32).quantities.at(quantity).value;
    };
    Curve made{name, at, {}, line, colour};
    if (quantity < problem.value_rows())
      made.found = problem.value(result.arrays, quantity, first_good(problem.options));
    return made;
  };
  Panel panel{title, name_of(call).unit, name_of(call).meaning};
  if (call == put) panel.curves = {curve("both", call, Qt::SolidLine, 2)};
  if (call != put) panel.curves = {curve("call", call, Qt::SolidLine, 0), curve("put", put, Qt::DashLine, 1)};
  return panel;
}

std::vector<Panel> panels_of(const Result& result) {
  Panel price = panel_of(result, "Price", call_price, put_price);
  for (const double sign : {1, -1}) {
    const auto payoff = [sign](const Option& option) {
      return std::max(0.0, sign * (option[spot] - option[strike]));
    };
    price.curves.push_back({{}, payoff, {}, Qt::DotLine, sign > 0 ? 0U : 1U});
  }
  const Panel distances{
      "d₁, d₂",
      "standard deviations",
      "N(d₂) is the model's chance that the call ends in the money. N(d₁) is its delta, before dividends.",
      {{"d₁", [](const Option& option) { return distance(option, 1); }, {}, Qt::SolidLine, 4},
       {"d₂", [](const Option& option) { return distance(option, -1); }, {}, Qt::DashDotLine, 5}}};
  return {price,
          distances,
          panel_of(result, "Delta", call_delta, put_delta),
          panel_of(result, "Gamma", option_gamma, option_gamma),
          panel_of(result, "Vega", option_vega, option_vega),
          panel_of(result, "Theta", call_theta, put_theta),
          panel_of(result, "Rho", call_rho, put_rho)};
}

/// Far enough either side of the strike for the curves to flatten, and as far as the spot.
Range spots_for(const Option& option) {
  const double reach = std::clamp(3 * option[volatility] * std::sqrt(option[years]), 0.05, 0.8);
  return {std::min((1 - reach) * option[strike], 0.95 * option[spot]),
          std::max((1 + reach) * option[strike], 1.05 * option[spot])};
}

QString values_at(const Panel& panel, const Option& option, bool as_found) {
  QStringList values;
  for (const Curve& curve : panel.curves) {
    const double value = as_found && curve.found ? *curve.found : curve.at(option);
    const QString name = panel.curves.size() > 1 ? curve.name + " " : "";
    if (!curve.name.isEmpty()) values << name + (std::isnan(value) ? "none" : short_number(value, 4));
  }
  return values.join(",  ");
}

void draw_panel(Canvas& canvas, QRectF area, const Panel& panel, const Option& option, bool with_label) {
  const Theme& theme = canvas.theme();
  take_top(area, 5);
  QRectF heading = take_top(area, 16).adjusted(8, 0, 0, 0);
  const TextStyle bold{.align = align_left, .bold = true};
  canvas.text(take_left(heading, Canvas::text_width(panel.title, bold) + 6), panel.title, bold);
  canvas.text(heading, panel.unit, {.pixels = 12, .colour = theme.muted, .align = align_left});
  canvas.text(take_top(area, 15).adjusted(8, 0, 0, 0), values_at(panel, option, true),
              {.pixels = 12, .align = align_left});

  Plot plot{.x = {.label = with_label ? "Spot (currency)" : "", .range = spots_for(option)},
            .y = {.margin = 44}};
  Extent heights{0, 0};
  for (const Curve& curve : panel.curves) {
    Series& series =
        plot.series.emplace_back(Series{.colour = theme.series(curve.colour), .line = curve.line});
    for (int i = 0; i < points_in_curve; ++i) {
      Option moved = option;
      moved[spot] = plot.x.at(i / (points_in_curve - 1.0));
      const double value = curve.at(moved);
      if (!std::isfinite(value)) continue;
      series.points.emplace_back(moved[spot], value);
      heights.include({value, value});
    }
  }
  const double margin = heights.high > heights.low ? 0.08 * (heights.high - heights.low) : 1;
  plot.y.range = {heights.low - margin, heights.high + margin};
  const PlotFrame frame = draw_plot(canvas, area, plot);
  const double x = frame.pixel(option[spot], 0).x();
  canvas.line({x, frame.area.top()}, {x, frame.area.bottom()}, theme.muted);
  for (const Curve& curve : panel.curves) {
    const QPointF point = frame.pixel(option[spot], curve.found.value_or(NAN));
    if (frame.area.contains(point) && std::isfinite(point.y()))
      draw_marker(canvas, point, {.colour = theme.series(curve.colour), .marker = 0});
  }
  canvas.tip(frame.area, [=](QPointF pointer) {
    Option moved = option;
    moved[spot] = frame.x.at((pointer.x() - frame.area.left()) / frame.area.width());
    return QString("%1\nAt a spot of %2: %3")
        .arg(panel.meaning, short_number(moved[spot], 4), values_at(panel, moved, false));
  });
}

void draw_curves(Canvas& canvas, QRectF area, const Result& result) {
  const OptionList& options = result.problem<OptionsProblem>().options;
  const Option option = options.option(first_good(options));
  const Theme& theme = canvas.theme();
  draw_legend(canvas, area,
              {{"Call", theme.series(0)},
               {"Put", theme.series(1), {}, Qt::DashLine},
               {"Both", theme.series(2)},
               {"Payoff at expiry", theme.muted, {}, Qt::DotLine},
               {"d₁", theme.series(4)},
               {"d₂", theme.series(5), {}, Qt::DashDotLine},
               {"From the device", theme.muted, {}, Qt::NoPen, 0}});
  const std::vector<Panel> panels = panels_of(result);
  draw_panel(canvas, take_left(area, area.width() * 0.28), panels.front(), option, true);
  const QSizeF size(area.width() / 3, area.height() / 2);
  for (int i = 0; i < 6; ++i) {
    const int row = i / 3;
    const QRectF place(area.topLeft() + QPointF(size.width() * (i % 3), size.height() * row), size);
    draw_panel(canvas, place, panels.at(i + 1), option, false);
  }
}

QString curves_caption(const Result& result) {
  const OptionList& options = result.problem<OptionsProblem>().options;
  return "The formula against the spot: delta is the price's slope, and gamma is delta's." +
         (options.count > 1 ? QString(" This is option %1.").arg(first_good(options) + 1) : "");
}

}  // namespace

View curves_view() { return {"curves", "Curves", curves_caption, draw_curves}; }

}  // namespace gx::ui
