#include "compute/core/far_elements.h"
#include "ui/drawing/grid.h"
#include "ui/drawing/plot.h"
#include "ui/labs/options/questions.h"

namespace gx::ui {
namespace {

using namespace options;

constexpr Index bins = 20;
/// The powers of ten that the colours span.
constexpr Range exponents{-18, -6};

QColor error_colour(double error) {
  return sequential_colour((std::log10(error) - exponents.min) / (exponents.max - exponents.min));
}

/// The largest error in each cell of a grid over how far an option is in the money, and how uncertain.
struct ErrorMap {
  static constexpr Index most_options = 1 << 14;

  explicit ErrorMap(const Result& run) {
    std::vector<std::pair<QPointF, double>> errors;
    const OptionList& options = run.problem<OptionsProblem>().options;
    const Array drift = run.drift ? run.drift->errors : Array();
    for (Index i = 0; i < std::min(drift.size(), most_options); ++i) {
      const Option option = options.option(i);
      const QPointF place(std::log(option[spot] / option[strike]),
                          option[volatility] * std::sqrt(option[years]));
      errors.emplace_back(place, std::abs(drift.at(i)));
      across.include({place.x(), place.x()});
      up.include({place.y(), place.y()});
    }
    const auto bin = [](double value, const Extent& extent) {
      return Span{0, bins}.at((value - extent.low) / (extent.high - extent.low));
    };
    for (const auto& [place, error] : errors) {
      double& cell = cells[bin(place.y(), up) * bins + bin(place.x(), across)];
      cell = std::max(cell, error);
    }
  }

  Extent across{-0.1, 0.1};
  Extent up{0, 0.01};
  /// Negative where there is no option.
  std::vector<double> cells = std::vector<double>(bins * bins, -1);
};

/// Making one takes longer than a painting may, so it is kept for as long as its run is.
ErrorMap map_of(const Entrant& run) {
  static std::map<std::weak_ptr<const Result>, ErrorMap, std::owner_less<>> maps;
  std::erase_if(maps, [](const auto& entry) { return entry.first.expired(); });
  ErrorMap map = maps.try_emplace(run.variant->result, *run.variant->result).first->second;
  if (Rehearsal::has_missed()) maps.erase(run.variant->result);
  return map;
}

void draw_map(Canvas& canvas, const QRectF& area, const Entrant& run) {
  const ErrorMap map = map_of(run);
  const PlotFrame frame =
      draw_plot(canvas, area,
                {.x = {.label = "Spot ÷ strike, log scale",
                       .range = {std::exp(map.across.low), std::exp(map.across.high)},
                       .log_base = 2,
                       .grid = false},
                 .y = {.label = "Volatility × √years", .range = {map.up.low, map.up.high}, .grid = false}});
  const auto error_at = [cells = map.cells](Index row, Index column) { return cells[row * bins + column]; };
  draw_grid(canvas, frame.area,
            {.rows = bins,
             .columns = bins,
             .colour =
                 [=](Index row, Index column) {
                   return error_at(row, column) < 0 ? QColor() : error_colour(error_at(row, column));
                 },
             .tip =
                 [=](Index row, Index column) {
                   return error_at(row, column) < 0 ? "No option lies here"
                                                    : "Largest error " + error_text(error_at(row, column));
                 },
             .upwards = true});
}

QString answer(const Entrant& single, const Entrant& wide) {
  if (wide.variant == nullptr) return {};
  if (single.record() == nullptr || wide.record() == nullptr)
    return "There is no answer: " + (wide.record() == nullptr ? wide : single).excuse();
  return QString("%1. Double cuts the largest error from %2 to %3")
      .arg(head_to_head(single, wide), error_text(largest_error(single)), error_text(largest_error(wide)));
}

void draw_precision(Canvas& canvas, QRectF area, const Result& result) {
  const std::vector runs{entrant(result, 0, "f32"), entrant(result, 1, "f64")};
  draw_answer(canvas, area, answer(runs[0], runs[1]));
  const QRectF scale = take_right(area, 76).adjusted(0, 39, 0, -38);
  draw_colour_bar(canvas, scale, exponents.min, exponents.max, "log₁₀ of the error", sequential_colour);
  const double width = area.width() / 2;
  for (const Entrant& run : runs) {
    QRectF half = take_left(area, width);
    QRectF bar = take_top(half, 30).adjusted(0, 0, -16, 0);
    canvas.text(take_left(bar, 46), run.name, {.pixels = 15, .align = align_left, .bold = true});
    draw_time_bar(canvas, bar, run, longest_time(runs));
    if (run.record() != nullptr) draw_map(canvas, half, run);
  }
}

QString precision_caption(const Result& result) {
  return "The tuned kernel's time, and its calls' errors as a share of the larger of spot and strike." +
         stand_in_note(result);
}

}  // namespace

View precision_view() {
  return {.name = "precision",
          .label = "Precision",
          .caption = precision_caption,
          .draw = draw_precision,
          .example = question_example(),
          .extras = {.drift = true, .measured = true, .plan = "precision"},
          .title = "What does double cost, and what does it buy?"};
}

}  // namespace gx::ui
