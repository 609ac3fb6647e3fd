#include "compute/labs/options/reference.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/drawing/plot.h"
#include "ui/labs/options/questions.h"

namespace gx::ui {
namespace {

using namespace options;

constexpr Range error_range{1e-19, 1e-3};

void draw_error(Canvas& canvas, const PlotFrame& frame, const QRectF& row, const Entrant& run) {
  const Theme& theme = canvas.theme();
  const ElementType type = run.variant->result->problem<OptionsProblem>().options.type;
  const double error = largest_error(run);
  const double allowed = price_accuracy(type) + run.record()->kernel.approximation;
  const auto point = [&](double share) {
    return QPointF(frame.pixel(std::clamp(share, error_range.min, error_range.max), 0).x(), row.center().y());
  };
  canvas.line(point(error), point(allowed), theme.muted, 1, Qt::DotLine);
  canvas.line(point(allowed) - QPointF(0, 7), point(allowed) + QPointF(0, 7), theme.text, 2);
  canvas.box(centred({point(error), QSizeF()}, {11, 11}), kernel_style(theme, *run.record()).colour, 5.5);
  canvas.text({point(error).x() - 68, row.top(), 58, row.height()}, error_text(error),
              {.pixels = 12, .align = align_right});
  canvas.tip(row,
             QString("Largest error %1\nStated tolerance %2").arg(error_text(error), error_text(allowed)));
}

QString answer(const std::vector<Entrant>& runs) {
  if (runs.back().variant == nullptr) return {};
  const auto short_named = [&](std::size_t place, const char* name) {
    return Entrant{name, runs[place].variant};
  };
  QString text = head_to_head(short_named(1, "the polynomial"), short_named(0, "erfc"));
  text = text.isEmpty() ? "A rung did not run" : "In f32, " + text;
  const Entrant& in_double = runs[runs.size() - 2];
  if (in_double.record() == nullptr) return text;
  return text + ". In f64 the polynomial still errs by " + error_text(largest_error(in_double));
}

void draw_accuracy(Canvas& canvas, QRectF area, const Result& result) {
  std::vector<Entrant> runs;
  for (const auto& [changes, kernel] : accuracy_plan(result))
    runs.push_back(entrant(result, runs.size(),
                           qt((kernel == "vector" ? "vector (erfc)" : kernel) + ", " + changes.at("type"))));
  draw_answer(canvas, area, answer(runs));
  const PlotFrame frame = draw_plot(canvas, take_right(area, area.width() * 0.46),
                                    {.x = {.label = "Largest error ● and stated tolerance |, log scale",
                                           .range = error_range,
                                           .log_base = 10,
                                           .format = error_text},
                                     .y = row_axis(14)});
  canvas.text({area.left() + 130, frame.area.bottom() + 20, area.width() - 130, 18},
              "Kernel time (shorter is faster)", {.pixels = 12, .align = align_left});
  QRectF rows(area.left(), frame.area.top(), frame.area.right() - area.left(), frame.area.height());
  for (const Entrant& run : runs) {
    QRectF row = take_top(rows, frame.area.height() / static_cast<double>(runs.size()));
    if (&run == &runs[runs.size() - 3]) canvas.line(row.topLeft(), row.topRight(), canvas.theme().line);
    QRectF left = take_left(row, area.width());
    canvas.text(take_left(left, 140).adjusted(0, 0, -10, 0), run.name, {.align = align_right});
    draw_time_bar(canvas, left, run, longest_time(runs));
    if (run.record() != nullptr) draw_error(canvas, frame, row, run);
  }
}

QString accuracy_caption(const Result& result) {
  return QString(
             "Ways to find the normal distribution. Errors are the calls', as a share of the larger of spot "
             "and strike.") +
         (has_intrinsics(result) ? "" : " Fast intrinsics need an OpenCL or CUDA device.") +
         stand_in_note(result);
}

}  // namespace

View accuracy_view() {
  return {.name = "accuracy",
          .label = "Accuracy",
          .caption = accuracy_caption,
          .draw = draw_accuracy,
          .example = question_example(),
          .extras = {.drift = true, .measured = true, .plan = "accuracy"},
          .title = "How good is the polynomial?"};
}

}  // namespace gx::ui
