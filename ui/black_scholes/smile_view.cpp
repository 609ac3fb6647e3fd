#include <set>

#include "compute/black_scholes/implied_problem.h"
#include "compute/black_scholes/options_problem.h"
#include "compute/core/text.h"
#include "ui/black_scholes/views.h"
#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

using namespace black_scholes;

constexpr Index most_points = 1500;
constexpr std::size_t most_expiries = 7;

struct Quote {
  Index row;
  /// With the volatility that was given or found, or NaN.
  Option option;
  QString reason;
};

const ImpliedProblem* as_implied(const Result& result) {
  return dynamic_cast<const ImpliedProblem*>(result.setup.problem.get());
}

const OptionList& options_of(const Result& result) {
  return as_implied(result) != nullptr ? as_implied(result)->options
                                       : result.problem<OptionsProblem>().options;
}

std::vector<Quote> quotes_of(const Result& result) {
  std::vector<Quote> quotes;
  for (Index i = 0; i < std::min(options_of(result).count, most_points); ++i) {
    Quote& quote = quotes.emplace_back(i + 1, options_of(result).option(i));
    if (const ImpliedProblem* implied = as_implied(result)) {
      quote.option[volatility] = implied->volatility_at(result.arrays, i);
      quote.reason = qt(implied->reason(result.arrays, i));
    }
  }
  return quotes;
}

QString percent(double share, int digits) { return short_number(100 * share, digits) + "%"; }

QString describe(const Quote& quote) {
  return QString("Row %1, strike %2, %3")
      .arg(quote.row)
      .arg(short_number(quote.option[strike], 6),
           short_number(quote.option[years], 4) + (quote.option[years] == 1 ? " year" : " years"));
}

void draw_gaps(Canvas& canvas, QRectF& area, const std::vector<Quote>& gaps) {
  const std::size_t shown = std::min<std::size_t>(gaps.size(), 2);
  const TextStyle style{.pixels = 12, .colour = canvas.theme().bad, .align = align_left};
  QRectF lines = take_bottom(area, 18.0 * static_cast<double>(shown + (gaps.size() > shown ? 1 : 0)));
  for (std::size_t i = 0; i < shown; ++i) {
    const QRectF line = take_top(lines, 18);
    canvas.text(line, describe(gaps[i]) + ", has no volatility: " + gaps[i].reason + ".", style);
    canvas.tip(line, gaps[i].reason);
  }
  if (gaps.size() > shown)
    canvas.text(lines, QString("The table gives the reasons for %1 more.").arg(gaps.size() - shown), style);
}

/// A line for each expiry, if there are few. Otherwise points, in bands of expiry.
std::vector<Series> by_expiry(const Theme& theme, const std::vector<Quote>& quotes,
                              const std::function<QPointF(const Quote&)>& place) {
  std::set<double> distinct;
  for (const Quote& quote : quotes) distinct.insert(quote.option[years]);
  const std::vector<double> times(distinct.begin(), distinct.end());
  const bool banded = times.size() > most_expiries;
  const std::size_t count = banded ? 4 : times.size();
  std::vector<Series> series;
  for (std::size_t i = 0; i < count; ++i) {
    const double first = times[i * times.size() / count];
    const double last = times[(i + 1) * times.size() / count - 1];
    Series& line = series.emplace_back(Series{.name = (banded ? short_number(first) + " to " : "") +
                                                      short_number(last) + (last == 1 ? " year" : " years"),
                                              .colour = theme.series(i),
                                              .line = banded ? Qt::NoPen : Qt::SolidLine,
                                              .marker = static_cast<int>(i),
                                              .marker_size = quotes.size() > 200 ? 4.0 : 8.0});
    for (const Quote& quote : quotes) {
      if (quote.option[years] >= first && quote.option[years] <= last) line.points.push_back(place(quote));
    }
  }
  return series;
}

void draw_smile(Canvas& canvas, QRectF area, const Result& result) {
  std::vector<Quote> quotes;
  std::vector<Quote> gaps;
  for (const Quote& quote : quotes_of(result))
    (std::isfinite(quote.option[volatility]) ? quotes : gaps).push_back(quote);
  if (quotes.empty()) {
    canvas.tip(area, gaps.front().reason);
    if (gaps.size() > 1) draw_gaps(canvas, area, gaps);
    return canvas.paragraph(area.adjusted(40, 0, -40, 0), "No volatility: " + gaps.front().reason + ".",
                            {.pixels = 20});
  }
  draw_gaps(canvas, area, gaps);

  const bool one_spot = std::ranges::all_of(
      quotes, [&](const Quote& each) { return each.option[spot] == quotes[0].option[spot]; });
  const auto place = [one_spot](const Quote& quote) {
    return QPointF(quote.option[strike] / (one_spot ? 1 : quote.option[spot]), quote.option[volatility]);
  };
  const double at_the_money = one_spot ? quotes[0].option[spot] : 1;
  Extent strikes{0.9 * at_the_money, 1.1 * at_the_money};
  Extent heights;
  for (const Quote& quote : quotes) {
    strikes.include({0.97 * place(quote).x(), 1.03 * place(quote).x()});
    heights.include({0.9 * place(quote).y(), 1.1 * place(quote).y() + 0.001});
  }
  const bool wide = strikes.high > 8 * strikes.low;
  const Plot plot{
      .x = {.label = QString(one_spot ? "Strike (currency)" : "Strike ÷ spot") + (wide ? ", log scale" : ""),
            .range = {strikes.low, strikes.high},
            .log_base = wide ? 2.0 : 0.0},
      .y = {.label =
                as_implied(result) != nullptr ? "Implied volatility (per year)" : "Volatility (per year)",
            .range = {heights.low, heights.high},
            .format = [](double share) { return percent(share, 3); }},
      .series = by_expiry(canvas.theme(), quotes, place)};
  draw_legend(canvas, area, plot.series);
  const PlotFrame frame = draw_plot(canvas, area, plot);
  const double middle = frame.pixel(at_the_money, 0).x();
  canvas.line({middle, frame.area.top()}, {middle, frame.area.bottom()}, canvas.theme().muted, 1,
              Qt::DashLine);
  canvas.text({middle + 5, frame.area.top(), 60, 16}, "Spot",
              {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
  for (const Quote& quote : quotes) {
    const QPointF point = frame.pixel(place(quote).x(), place(quote).y());
    canvas.tip(centred({point, point}, {14, 14}),
               describe(quote) + "\nVolatility " + percent(quote.option[volatility], 6));
    if (quotes.size() == 1)
      canvas.text({point + QPointF(10, -34), QSizeF(120, 30)}, percent(quote.option[volatility], 5),
                  {.pixels = 22, .align = align_left, .bold = true});
  }
}

QString smile_caption(const Result& result) {
  const Index count = options_of(result).count;
  if (count == 1) return "One option is one point. Load a table with several strikes to see a smile.";
  if (options_of(result).generated) {
    return qt("Random options have no smile: each volatility was drawn on its own." +
              std::string(as_implied(result) != nullptr ? " Far from the money, rounding takes all of a "
                                                          "price's time value, which leaves 0% or no answer."
                                                        : "") +
              (count > most_points ? " The first " + format_count(most_points) + " are here." : ""));
  }
  return qt(
      "The model has one volatility for all strikes, which would be a flat line. Markets pay more in the "
      "wings." +
      (count > most_points ? " The first " + format_count(most_points) + " rows are here." : ""));
}

}  // namespace

View smile_view() { return {"smile", "Smile", smile_caption, draw_smile}; }

}  // namespace gx::ui
