#include "compute/core/text.h"
#include "compute/labs/transfer/problem.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/grid.h"

namespace gx::ui {
namespace {

using transfer::Direction;
using transfer::TransferProblem;

void draw_memory(Canvas& canvas, QRectF area, const Array& bytes, const QString& role, bool on_host) {
  constexpr Index most_bytes = 24;
  const Theme& theme = canvas.theme();
  const QColor colour = theme.series(on_host ? 0 : 2);
  const Index shown = std::min(bytes.size(), most_bytes);
  canvas.box(area, theme.tint(colour, 0.07), 10, theme.tint(colour, 0.5));
  area.adjust(14, 6, -14, -10);
  const QRectF heading = take_top(area, 26);
  canvas.text(heading, role + (on_host ? ", in host memory" : ", in device memory"),
              {.pixels = 14, .align = align_left, .bold = true});
  if (shown < bytes.size())
    canvas.text(heading, QString("the first %1 bytes").arg(shown),
                {.pixels = 12, .colour = theme.muted, .align = align_right});
  draw_grid(
      canvas, fit_grid(area, 1, shown, 48),
      {.rows = 1,
       .columns = shown,
       .colour = [&](Index, Index i) { return theme.tint(colour, 0.15 + 0.6 * bytes.at(i) / 255); },
       .label = [&](Index,
                    Index i) { return QString("%1").arg(static_cast<int>(bytes.at(i)), 2, 16, QChar('0')); },
       .tip = [bytes](Index,
                      Index i) { return qt("Byte " + std::to_string(i) + " is " + bytes.text_at(i)); }});
}

void draw_transfer(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<TransferProblem>();
  area = centred(area, {std::min(area.width(), 1100.0), std::min(area.height(), 380.0)});
  const double height = std::min(104.0, area.height() / 3);
  draw_memory(canvas, take_top(area, height), result.arrays[TransferProblem::source], "Source",
              problem.direction == Direction::upload);
  draw_memory(canvas, take_bottom(area, height), result.arrays[TransferProblem::target], "Copy",
              problem.direction == Direction::download);

  const double middle = area.center().x();
  canvas.arrow({middle, area.top() + 8}, {middle, area.bottom() - 8}, canvas.theme().muted, 7);
  const QRectF left(area.left(), area.top(), area.width() / 2 - 28, area.height());
  canvas.text(left, qt(format_bytes(static_cast<double>(problem.bytes))),
              {.pixels = 26, .align = align_right, .bold = true});
  QRectF right = centred(left.translated(area.width() / 2 + 28, 0), {left.width(), 52});
  canvas.text(take_top(right, 34), qt(result.record.headline_rate()),
              {.pixels = 26, .align = align_left, .bold = true});
  canvas.text(right, qt("in " + result.record.time_text()),
              {.colour = canvas.theme().muted, .align = align_left});
}

QString transfer_caption(const Result& result) {
  if (result.problem<TransferProblem>().direction == Direction::device) {
    return "Bytes read and written both count. At a size well past the caches, this is the limit that "
           "kernels are held against.";
  }
  return result.record.device.shares_host_memory
             ? "This device shares the host's memory, so the transfer is an ordinary copy."
             : "These bytes cross the bus to or from the card, which is far slower than its own memory.";
}

}  // namespace

View transfer_view() { return {"bytes", "Bytes", transfer_caption, draw_transfer}; }

}  // namespace gx::ui
