#include "compute/exercises/grade.h"
#include "ui/drawing/controls.h"
#include "ui/drawing/qformat.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

void write(const Canvas& canvas, QRectF& area, const QString& text, const QColor& colour) {
  const TextStyle style{.colour = colour, .align = Qt::AlignLeft | Qt::AlignTop};
  const double height = std::min(area.height(), Canvas::paragraph_height(area.width(), text, style) + 6);
  canvas.paragraph(take_top(area, height), QString(text).remove('`'), style);
}

/// Only the first failure is explained, since the others mostly follow from it.
void draw_checks(Canvas& canvas, QRectF& area, const Graded& graded) {
  QRectF row;
  for (const Graded::Check& check : graded.checks) {
    const QString text = check.sign() + (" " + qt(check.title));
    const TextStyle style{.colour = check.passed      ? canvas.theme().good
                                    : check.was_tried ? canvas.theme().bad
                                                      : canvas.theme().muted,
                          .align = align_left,
                          .bold = true};
    const double width = Canvas::text_width(text, style) + 18;
    if (row.width() < width) row = take_top(area, 22);
    const QRectF place = take_left(row, width);
    canvas.text(place, text, style);
    canvas.tip(place,
               qt(check.remark.empty() ? "The answer is right at this size" : check.remark).remove('`'));
  }
  take_top(area, 4);
  if (const Graded::Check* failure = graded.first_failure())
    write(canvas, area, qt(failure->title + ": " + failure->remark), canvas.theme().bad);
}

void draw_hints(Canvas& canvas, QRectF& area, const std::vector<std::string>& hints) {
  QStringList labels{"No hint"};
  for (std::size_t i = 1; i <= hints.size(); ++i) labels << qformat("Hint {}", i);
  QRectF row = take_top(area, 28);
  const Index chosen = draw_choices(canvas, row, labels, 0);
  take_top(area, 6);
  if (chosen > 0 && chosen <= std::ssize(hints))
    write(canvas, area, qt(hints[chosen - 1]), canvas.theme().text);
}

void draw_task(Canvas& canvas, QRectF area, const SharedProgramRun& run) {
  constexpr double least_picture = 110;
  const Attempt& attempt = *run->attempt;
  for (QString& paragraph : qt(attempt.statement).split("\n\n"))
    write(canvas, area, paragraph.replace('\n', ' '), canvas.theme().text);
  draw_checks(canvas, area, attempt.graded);
  if (attempt.graded.first_failure() != nullptr) draw_hints(canvas, area, attempt.hints);
  if (area.height() < least_picture || attempt.verdict.method.empty()) return;
  write(canvas, area, qt(attempt.output_name + ", at " + attempt.sizes), canvas.theme().muted);
  check_view().of_program(run).draw(canvas, area);
}

Figure task_figure(const SharedProgramRun& run) {
  if (!run->attempt) return notice_figure({});
  const bool passed = run->attempt->graded.first_failure() == nullptr;
  return {.title = qt(run->attempt->title),
          .caption = passed ? "Passed." : "",
          .hint = passed ? "The next one is under Write, in Exercises." : "",
          .origin = "Simulator",
          .draw = [run](Canvas& canvas, QRectF area) { draw_task(canvas, area, run); }};
}

}  // namespace

View task_view() { return {.name = "task", .label = "Task", .is_inside = true, .of_program = task_figure}; }

}  // namespace gx::ui
