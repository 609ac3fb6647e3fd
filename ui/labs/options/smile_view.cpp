#include <ranges>
#include <set>

#include "compute/core/text.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/plot.h"
#include "ui/labs/options/listed_options.h"

namespace gx::ui {
namespace {

using namespace options;

constexpr Index most_random = 1500;
constexpr Index most_quoted = 30'000;
/// More of them take a ramp of colours.
constexpr std::size_t most_expiries = 7;

struct Quote {
  Index row;
  /// With the volatility that was given or found, or NaN.
  Option option;
  /// Unless the table has no sides.
  std::optional<bool> is_put;
};

Index most_points(const Result& result) { return options_of(result).generated ? most_random : most_quoted; }

std::vector<Quote> quotes_of(const Result& result) {
  const OptionList& options = options_of(result);
  std::vector<Quote> quotes;
  for (Index i = 0; i < std::min(options.count, most_points(result)); ++i) {
    Quote& quote = quotes.emplace_back(i, options.option(i), options.is_put(i));
    if (const ImpliedProblem* implied = as_implied(result))
      quote.option[volatility] = implied->volatility_at(result.arrays, i);
    if (options.is_bad(i)) quote.option.fill(NAN);
  }
  return quotes;
}

QString reason_for(const Result& result, const Quote& quote) {
  const ImpliedProblem* implied = as_implied(result);
  return qt(implied != nullptr ? implied->reason(result.arrays, quote.row)
                               : options_of(result).fault(quote.row));
}

/// In days, if it is a whole number of them under a year.
QString time_text(double time) {
  const double days = 365 * time;
  if (time < 1 && std::abs(days - std::round(days)) < 1e-3) return qt(counted(std::round(days), "day"));
  return short_number(time, 4) + (time == 1 ? " year" : " years");
}

QString percent(double share, int digits) { return short_number(100 * share, digits) + "%"; }

QString describe(const Quote& quote) {
  QString row = QString("Row %1").arg(quote.row + 1);
  if (std::isnan(quote.option[strike])) return row;
  const char* side = !quote.is_put ? "" : *quote.is_put ? "put, " : "call, ";
  return row + QString(" (%1strike %2, %3)")
                   .arg(side, short_number(quote.option[strike], 6), time_text(quote.option[years]));
}

void draw_gaps(Canvas& canvas, QRectF& area, const std::vector<Quote>& gaps, const Result& result) {
  const std::size_t shown = std::min<std::size_t>(gaps.size(), 2);
  const TextStyle style{.pixels = 12, .colour = canvas.theme().bad, .align = align_left};
  QRectF lines = take_bottom(area, 18.0 * static_cast<double>(shown + (gaps.size() > shown ? 1 : 0)));
  for (std::size_t i = 0; i < shown; ++i) {
    const QRectF line = take_top(lines, 18);
    canvas.text(line, describe(gaps[i]) + " has no volatility: " + reason_for(result, gaps[i]) + ".", style);
    canvas.tip(line, reason_for(result, gaps[i]));
  }
  if (gaps.size() > shown)
    canvas.text(lines, QString("The table gives the reasons for %1 more.").arg(gaps.size() - shown), style);
}

/// The legend's entry for each expiry, by the last time that it covers. Where few options share an expiry,
/// they are points in four bands.
std::map<double, Series> expiry_keys(const Theme& theme, const std::vector<Quote>& quotes) {
  std::set<double> distinct;
  for (const Quote& quote : quotes) distinct.insert(quote.option[years]);
  const std::vector<double> times(distinct.begin(), distinct.end());
  const bool banded =
      times.size() > most_expiries && (3 * times.size() > quotes.size() || times.size() > 100);
  const std::size_t count = banded ? 4 : times.size();
  std::map<double, Series> keys;
  for (std::size_t i = 0; i < count; ++i) {
    const double first = times[i * times.size() / count];
    const double last = times[(i + 1) * times.size() / count - 1];
    const double along = 0.85 * static_cast<double>(i) / static_cast<double>(count);
    keys[last] = {
        .name = banded ? short_number(first) + " to " + short_number(last) + " years" : time_text(last),
        .colour = count > most_expiries ? sequential_colour(theme.dark ? 1 - 0.85 * along : along)
                                        : theme.series(i),
        .line = banded ? Qt::NoPen : Qt::SolidLine,
        .marker = static_cast<int>(i),
        .marker_size = quotes.size() > 200 ? 4.0 : 8.0};
  }
  return keys;
}

/// Draws the legend, and returns a line for each expiry and side. Quotes that it has switched off are
/// removed.
std::vector<Series> lines_for(Canvas& canvas, QRectF& area, std::vector<Quote>& quotes,
                              const std::function<QPointF(const Quote&)>& place) {
  const std::map<double, Series> keys = expiry_keys(canvas.theme(), quotes);
  const auto key_of = [&](const Quote& quote) { return keys.lower_bound(quote.option[years]); };
  const std::array sides{Series{.name = "Calls", .colour = canvas.theme().text, .marker = 0},
                         Series{.name = "Puts",
                                .colour = canvas.theme().text,
                                .line = Qt::DashLine,
                                .marker = 0,
                                .fill = Fill::hollow}};
  const bool by_side = quotes.size() > 1 && keys.begin()->second.line != Qt::NoPen;
  std::vector<Series> legend;
  for (const bool put : {false, true}) {
    if (by_side && std::ranges::count(quotes, put, &Quote::is_put) > 0)
      legend.push_back(sides.at(put ? 1 : 0));
  }
  for (const auto& [time, key] : keys) legend.emplace_back(key).line = Qt::NoPen;
  draw_switches(canvas, area, legend);

  const std::set<QString>& hidden = canvas.viewpoint().hidden;
  std::erase_if(quotes, [&](const Quote& quote) {
    return hidden.contains(key_of(quote)->second.name) ||
           (by_side && quote.is_put && hidden.contains(sides.at(*quote.is_put ? 1 : 0).name));
  });
  std::map<std::pair<double, bool>, Series> lines;
  for (const Quote& quote : quotes) {
    const bool dashed = by_side && quote.is_put.value_or(false);
    Series& line = lines.try_emplace({key_of(quote)->first, dashed}, key_of(quote)->second).first->second;
    if (dashed) std::tie(line.line, line.fill) = std::pair(Qt::DashLine, Fill::hollow);
    line.points.push_back(place(quote));
  }
  const auto all = lines | std::views::values;
  return {all.begin(), all.end()};
}

void draw_smile(Canvas& canvas, QRectF area, const Result& result) {
  std::vector<Quote> quotes;
  std::vector<Quote> gaps;
  for (const Quote& quote : quotes_of(result))
    (std::isfinite(quote.option[volatility]) ? quotes : gaps).push_back(quote);
  if (quotes.empty()) {
    const QString reason = reason_for(result, gaps.front());
    canvas.tip(area, reason);
    if (gaps.size() > 1) draw_gaps(canvas, area, gaps, result);
    return canvas.paragraph(area.adjusted(40, 0, -40, 0), "No volatility: " + reason + ".", {.pixels = 20});
  }
  draw_gaps(canvas, area, gaps, result);

  const bool one_spot = std::ranges::all_of(
      quotes, [&](const Quote& each) { return each.option[spot] == quotes[0].option[spot]; });
  const auto place = [one_spot](const Quote& quote) {
    return QPointF(quote.option[strike] / (one_spot ? 1 : quote.option[spot]), quote.option[volatility]);
  };
  const double at_the_money = one_spot ? quotes[0].option[spot] : 1;
  std::vector<Series> lines = lines_for(canvas, area, quotes, place);
  if (quotes.empty()) return canvas.notice(area, "Every line is switched off in the legend.");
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
      .series = std::move(lines)};
  const PlotFrame frame = draw_plot(canvas, area, plot);
  const double middle = frame.pixel(at_the_money, 0).x();
  canvas.line({middle, frame.area.top()}, {middle, frame.area.bottom()}, canvas.theme().muted, 1,
              Qt::DotLine);
  canvas.text({middle + 5, frame.area.top(), 60, 16}, "Spot",
              {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
  for (const Quote& quote : quotes) {
    const QPointF point = frame.pixel(place(quote).x(), place(quote).y());
    canvas.tip(centred({point, point}, {14, 14}), [quote](QPointF) {
      return describe(quote) + "\nVolatility " + percent(quote.option[volatility], 6);
    });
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
              (count > most_points(result) ? " The first " + format_count(most_points(result)) + " are here."
                                           : ""));
  }
  return qt(
      "The model has one volatility for all strikes, which would be a flat line. Markets pay more in the "
      "wings." +
      (count > most_points(result) ? " The first " + format_count(most_points(result)) + " rows are here."
                                   : ""));
}

}  // namespace

View smile_view() { return {"smile", "Smile", smile_caption, draw_smile}; }

}  // namespace gx::ui
