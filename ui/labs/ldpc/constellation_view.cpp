#include <cmath>

#include "compute/core/text.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "ui/drawing/plot.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::ReceiveProblem;

/// In units where the levels are ±1, ±3 and so on. BPSK has only the real axis.
struct Symbol {
  QPointF sent;
  QPointF arrived;
};

int top_level(const ReceiveProblem& problem) { return (1 << (problem.modulation_order + 1) / 2) - 1; }

std::vector<Symbol> symbols_of(const Result& result) {
  const Array& axes = result.arrays[ReceiveProblem::axes];
  const Index width = std::min(2, result.problem<ReceiveProblem>().modulation_order);
  std::vector<Symbol> symbols;
  for (Index axis = 0; axis + width <= axes.rows(); axis += width) {
    const auto point = [&](Index column) {
      return QPointF(axes.at(2 * axis + column), width == 2 ? axes.at(2 * axis + 2 + column) : 0);
    };
    symbols.push_back({point(0), point(1) / int{ldpc::level_unit}});
  }
  return symbols;
}

/// Whether it lies nearer to another point than to the one that was sent.
bool has_strayed(const Symbol& symbol, int top) {
  const auto crossed = [top](double sent, double arrived) {
    return std::abs(std::clamp<double>(arrived, -top, top) - sent) > 1;
  };
  return crossed(symbol.sent.x(), symbol.arrived.x()) || crossed(symbol.sent.y(), symbol.arrived.y());
}

void draw_points(Canvas& canvas, const PlotFrame& frame, const ReceiveProblem& problem) {
  const Theme& theme = canvas.theme();
  const int top = top_level(problem);
  const int highest = problem.modulation_order == 1 ? 0 : top;
  const double spacing = frame.pixel(2, 0).x() - frame.pixel(0, 0).x();
  const double size = std::clamp(spacing / 4, 3.0, 9.0);
  for (int real = -top; real <= top; real += 2) {
    for (int imaginary = -highest; imaginary <= highest; imaginary += 2) {
      const QRectF place{frame.pixel(real, imaginary), QSizeF()};
      canvas.box(centred(place, {size, size}), theme.text, size / 2, theme.surface);
      canvas.tip(centred(place, {spacing, spacing}),
                 qformat("The point {}, {}\nof {}", short_number(real), short_number(imaginary),
                         ldpc::modulation_name(problem.modulation_order)));
    }
  }
}

void draw_symbols(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<ReceiveProblem>();
  const Theme& theme = canvas.theme();
  Series near{.name = "Nearest its own point",
              .colour = theme.tint(theme.series(0), 0.7),
              .line = Qt::NoPen,
              .marker = 0,
              .marker_size = 3};
  Series strayed{
      .name = "Nearer another", .colour = theme.series(5), .line = Qt::NoPen, .marker = 2, .marker_size = 4};
  for (const Symbol& symbol : symbols_of(result))
    (has_strayed(symbol, top_level(problem)) ? strayed : near).points.push_back(symbol.arrived);
  std::vector key{near, strayed};
  for (Series& each : key) each.marker_size = 8;
  draw_legend(canvas, area, key);
  const double reach = top_level(problem) + std::max(1.0, 3 * problem.deviation());
  // Equal margins keep it square.
  const auto axis = [&](const char* label) {
    return PlotAxis{
        .label = label, .range = {-reach, reach}, .whole_numbers = true, .grid = false, .margin = 48};
  };
  const double side = std::min(area.width(), area.height());
  draw_points(
      canvas,
      draw_plot(canvas, centred(area, {side, side}), {axis("In phase"), axis("Quadrature"), {near, strayed}}),
      problem);
}

void draw_histogram(Canvas& canvas, QRectF area, const Result& result) {
  constexpr int bin_width = 5;  // 51 bins hold -127 to 127, with 0 in the middle of one
  const auto& problem = result.problem<ReceiveProblem>();
  const Array llrs =
      result.arrays[ReceiveProblem::llrs].part(0, std::min<Index>(problem.batch_size * problem.g, 1 << 16));
  std::array<double, 52> counts{};
  for (Index i = 0; i < llrs.size(); ++i)
    ++counts.at(std::max(0, llrs.data<std::int8_t>()[i] + 127) / bin_width);
  const double unit = problem.given_llrs ? 1 : int{ldpc::llr_unit};
  canvas.text(take_top(area, 24), qformat("First transmission's LLRs, cut off at ±{:.0f}", 127 / unit),
              {.bold = true});
  const PlotFrame frame = draw_plot(
      canvas, area,
      {.x = {.label = problem.given_llrs ? "surely 1  ←  scaled LLR  →  surely 0"
                                         : "surely 1  ←  LLR  →  surely 0",
             .range = {-132 / unit, 132 / unit}},
       .y = {.label = "Bits", .range = {0, 1.08 * std::ranges::max(counts)}, .whole_numbers = true}});
  for (int bin = 0; bin < 51; ++bin) {
    const double low = bin * bin_width - 127;
    const QRectF bar(frame.pixel((low - 0.5) / unit, counts.at(bin)),
                     frame.pixel((low + bin_width - 0.5) / unit, 0));
    canvas.box(bar.adjusted(0.5, 0, -0.5, 0), canvas.theme().muted);
    canvas.tip({QPointF(bar.left(), frame.area.top()), bar.bottomRight()},
               qformat("LLRs from {} to {}: {}", short_number(low / unit),
                       short_number((low + bin_width - 1) / unit), counted(counts.at(bin), "bit")));
  }
}

void draw_constellation(Canvas& canvas, QRectF area, const Result& result) {
  if (!result.problem<ReceiveProblem>().given_llrs)
    draw_symbols(canvas, take_left(area, area.width() * 0.55), result);
  draw_histogram(canvas, area, result);
}

QString constellation_caption(const Result& result) {
  const auto& problem = result.problem<ReceiveProblem>();
  if (problem.given_llrs)
    return "Your LLRs, as the decoder gets them. They do not tell which symbols arrived.";
  const std::vector<Symbol> symbols = symbols_of(result);
  const auto strayed = std::ranges::count_if(
      symbols, [&](const Symbol& symbol) { return has_strayed(symbol, top_level(problem)); });
  return qformat("Noise took {} of these {} nearer to another point. A bit in doubt gets an LLR near 0.",
                 format_count(static_cast<double>(strayed)),
                 counted(static_cast<double>(symbols.size()), "symbol"));
}

}  // namespace

View constellation_view() {
  return {.name = "constellation",
          .label = "Constellation",
          .caption = constellation_caption,
          .draw = draw_constellation,
          .example = {{"modulation_order", "4"}, {"snr", "14"}}};
}

}  // namespace gx::ui
