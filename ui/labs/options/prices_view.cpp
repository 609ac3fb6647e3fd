#include "compute/core/text.h"
#include "compute/labs/options/options_problem.h"
#include "compute/labs/options/reference.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

using namespace options;

constexpr Index most_points = 1500;

struct Side {
  const char* name;
  Quantity prices;
  /// The payoff's slope in the money.
  double direction;
};
constexpr std::array<Side, 2> sides{{{"Call", call_price, 1}, {"Put", put_price, -1}}};

/// One option is drawn in currency. Several share the axes as multiples of their strikes.
QPointF point_of(const Result& result, const Side& side, Index i) {
  const auto& problem = result.problem<OptionsProblem>();
  if (problem.options.is_bad(i)) return {NAN, NAN};
  const Option option = problem.options.option(i);
  return QPointF(option[spot], problem.value(result.arrays, side.prices, i)) /
         (problem.options.count == 1 ? 1 : option[strike]);
}

Plot prices_plot(const Theme& theme, const Result& result) {
  const auto& problem = result.problem<OptionsProblem>();
  const bool single = problem.options.count == 1;
  const double at_the_money = single ? problem.options.option(0)[strike] : 1;
  Extent spots{0.6 * at_the_money, 1.4 * at_the_money};
  double highest = 0;
  std::vector<Series> prices;
  for (const Side& side : sides) {
    Series& series = prices.emplace_back(Series{.name = QString("%1 price today").arg(side.name),
                                                .colour = theme.series(prices.size()),
                                                .line = Qt::NoPen,
                                                .marker = static_cast<int>(prices.size()),
                                                .marker_size = problem.options.count <= 64 ? 10.0 : 3.0});
    for (Index i = 0; i < std::min(problem.options.count, most_points); ++i) {
      const QPointF point = point_of(result, side, i);
      if (!std::isfinite(point.y())) continue;
      series.points.push_back(point);
      spots.include({point.x() * 0.9, point.x() * 1.05});
      highest = std::max(highest, point.y());
    }
  }
  highest = std::max({highest, spots.high - at_the_money, at_the_money - spots.low});

  Plot plot{.x = {.label = single ? "Spot (currency)" : "Spot ÷ strike", .range = {spots.low, spots.high}},
            .y = {.label = single ? "Price (currency)" : "Price ÷ strike",
                  .range = {-0.03 * highest, 1.1 * highest}},
            .series = prices};
  if (!single && spots.high > 8 * spots.low) {
    plot.x.label += ", log scale";
    plot.x.log_base = 2;
  }
  constexpr int bends = 24;  // on a log scale the payoff is a curve
  for (std::size_t i = 0; i < sides.size(); ++i) {
    Series payoff{.name = QString("%1 payoff at expiry").arg(sides.at(i).name),
                  .colour = theme.series(i),
                  .line = i == 0 ? Qt::DashLine : Qt::DotLine};
    for (int step = -bends; step <= bends; ++step) {
      const double x = at_the_money * std::pow((step < 0 ? spots.low : spots.high) / at_the_money,
                                               std::abs(step) / double{bends});
      payoff.points.emplace_back(x, std::max(0.0, sides.at(i).direction * (x - at_the_money)));
    }
    plot.series.push_back(payoff);
  }
  return plot;
}

/// The formula's price at other spots, which passes through the device's.
Series price_curve(const Theme& theme, Option option, std::size_t side, const PlotAxis& spots) {
  Series curve{.colour = theme.series(side)};
  for (int step = 0; step <= 100; ++step) {
    option[spot] = spots.at(step / 100.0);
    curve.points.emplace_back(option[spot],
                              reference(option, ElementType::f32).quantities.at(sides.at(side).prices).value);
  }
  return curve;
}

void draw_price_tag(const Canvas& canvas, const PlotFrame& frame, const Result& result, std::size_t index) {
  const Side& side = sides.at(index);
  const QPointF value = point_of(result, side, 0);
  const QPointF point = frame.pixel(value.x(), value.y());
  const QString text = QString("%1 %2").arg(side.name, short_number(value.y(), 6));
  const QColor colour = canvas.theme().series(index);
  const TextStyle style{.pixels = 16, .colour = ink_on(colour), .bold = true};
  QRectF tag = centred({point, point}, {Canvas::text_width(text, style) + 20, 28});
  // Above the strike, between the two payoff lines, nothing else is drawn.
  const double at_the_money = frame.pixel(result.problem<OptionsProblem>().options.option(0)[strike], 0).x();
  const double half = tag.width() / 2 + 8;
  tag.moveCenter({std::clamp(at_the_money, frame.area.left() + 2 * half,
                             std::max(frame.area.left() + 2 * half, frame.area.right() - 2 * half)) +
                      side.direction * half,
                  frame.area.top() + frame.area.height() * 0.2});
  canvas.line(point, tag.center(), colour, 1.2);
  canvas.box(tag, colour, 6);
  canvas.text(tag, text, style);
}

void draw_greeks(Canvas& canvas, QRectF area, const Result& result) {
  constexpr std::array<std::tuple<const char*, Quantity, Quantity>, 5> greeks{
      {{"Delta", call_delta, put_delta},
       {"Gamma", option_gamma, option_gamma},
       {"Vega", option_vega, option_vega},
       {"Theta", call_theta, put_theta},
       {"Rho", call_rho, put_rho}}};
  const auto text_of = [&](Quantity quantity) {
    return short_number(result.problem<OptionsProblem>().value(result.arrays, quantity, 0), 4);
  };
  const auto draw_row = [&](const QString& name, const QString& call, const QString& put, const QString& unit,
                            const QColor& colour) {
    QRectF row = take_top(area, 22);
    const QRectF under = take_top(area, unit.isEmpty() ? 2 : 18);
    canvas.text(under.adjusted(0, -3, 0, -3), unit,
                {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
    canvas.line(under.bottomLeft(), under.bottomRight(), canvas.theme().line);
    canvas.text(take_right(row, 72), put, {.colour = colour, .align = align_right});
    canvas.text(take_right(row, 72), call, {.colour = colour, .align = align_right});
    canvas.text(row, name, {.align = align_left, .bold = true});
  };
  area = centred(area, {area.width(), 230});
  draw_row({}, "Call", "Put", {}, canvas.theme().muted);
  for (const auto& [name, call, put] : greeks) {
    canvas.tip({area.topLeft(), QSizeF(area.width(), 40)}, qt(name_of(call).meaning));
    draw_row(name, text_of(call), text_of(put), name_of(call).unit, {});
  }
}

void draw_prices(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<OptionsProblem>();
  if (problem.greeks && problem.options.count == 1) draw_greeks(canvas, take_right(area, 200), result);
  Plot plot = prices_plot(canvas.theme(), result);
  draw_legend(canvas, area, plot.series);
  for (std::size_t side = 0; side < sides.size() && problem.options.count == 1; ++side) {
    const Series& curve =
        plot.series.emplace_back(price_curve(canvas.theme(), problem.options.option(0), side, plot.x));
    for (const QPointF& end : {curve.points.front(), curve.points.back()})
      plot.y.range.max = std::max(plot.y.range.max, std::isfinite(end.y()) ? 1.03 * end.y() : 0);
  }
  const PlotFrame frame = draw_plot(canvas, area, plot);

  for (std::size_t index = 0; index < sides.size(); ++index) {
    if (problem.options.count == 1 && !plot.series[index].points.empty())
      draw_price_tag(canvas, frame, result, index);
    for (Index i = 0; i < std::min(problem.options.count, most_points); ++i) {
      const QPointF value = point_of(result, sides.at(index), i);
      if (std::isnan(value.x())) continue;
      const QPointF point = frame.pixel(value.x(), value.y());
      canvas.tip(centred({point, point}, {12, 12}), [&result, &problem, i, side = sides.at(index)](QPointF) {
        QString text = qt(side.name) + " " + short_number(problem.value(result.arrays, side.prices, i), 7);
        const Option option = problem.options.option(i);
        for (std::size_t field = 0; field < field_count; ++field)
          text += "\n" + qt(field_names()[field]) + " " + short_number(option.at(field), 6);
        return text;
      });
    }
  }
}

QString prices_caption(const Result& result) {
  QString caption = "The gap between a price and its payoff line is the value of the time that is left.";
  if (result.problem<OptionsProblem>().options.count <= most_points) return caption;
  return caption + qt(" The first " + format_count(most_points) + " options are drawn.");
}

}  // namespace

View prices_view() { return {"prices", "Prices", prices_caption, draw_prices}; }

}  // namespace gx::ui
