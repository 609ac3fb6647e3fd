#include "compute/core/far_elements.h"
#include "compute/core/text.h"
#include "compute/labs/ldpc/bridge_problem.h"
#include "ui/charts/contest.h"
#include "ui/drawing/controls.h"
#include "ui/drawing/grid.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::BridgeProblem;

/// The variants are each stage as the user has it, and then each again with the reversal.
constexpr std::size_t stages = 4;

struct Line {
  const char* heading;
  const char* detail;
  const Array& data;
  /// What it would be with the reversal.
  const Array* right;
};

QString binary(unsigned byte) { return QString("%1").arg(byte, 8, 2, QChar('0')); }

void draw_line(Canvas& canvas, QRectF area, const Line& line, bool one_bit_each) {
  const Theme& theme = canvas.theme();
  QRectF words = centred(take_left(area, 190), {190, 36});
  canvas.text(take_top(words, 19), line.heading, {.pixels = 14, .align = align_left, .bold = true});
  canvas.text(words, line.detail, {.pixels = 11, .colour = theme.muted, .align = align_left});
  const Index total = line.data.columns() * size_of(line.data.type());
  const Index room = static_cast<Index>((area.width() - 66) / 46) * (one_bit_each ? 2 : 1);
  area = centred(area, {area.width(), std::min(area.height() - 6, 52.0)});
  canvas.text(take_right(area, 66), qt(counted(static_cast<double>(total), "byte")),
              {.pixels = 11, .colour = theme.muted, .align = align_right});
  for (Index i = 0; i < std::min(total, room); ++i) {
    const unsigned byte = element_of<std::uint8_t>(line.data, i);
    const bool wrong = line.right != nullptr && element_of<std::uint8_t>(*line.right, i) != byte;
    QRectF cell = cells_in(area, 1, room, {{0, 1}, {i, 1}}).adjusted(1, 0, -1, 0);
    canvas.box(cell, theme.tint(theme.series(wrong ? 5 : 0), wrong ? 0.3 : 0.12), 4,
               wrong ? theme.bad : QColor());
    canvas.tip(cell, qformat("Byte {}: {}", i, binary(byte)));
    if (!one_bit_each) {
      draw_grid(canvas, take_bottom(cell, 16).adjusted(3, 2, -3, -4),
                {1, 8, [&](Index, Index bit) {
                   return (byte >> (7 - bit) & 1) != 0 ? theme.text : theme.surface;
                 }});
    }
    canvas.text(cell, QString("%1").arg(byte, 2, 16, QChar('0')),
                {.pixels = one_bit_each ? 12 : 15, .code = true});
  }
}

void draw_bridge(Canvas& canvas, QRectF area, const Result& result) {
  if (const auto fault = first_fault(result)) return canvas.notice(area, *fault);
  const auto& runs = result.variants;
  const auto written = [&](std::size_t run) -> const Array& {
    return runs[run].result->arrays[BridgeProblem::output];
  };
  const bool reverses = runs.front().result->problem<BridgeProblem>().reverses;

  QRectF foot = take_bottom(area, 26);
  draw_button(canvas, foot, reverses ? "Skip the reversal" : "Put the reversal back",
              Change{{{"format", "oai"}, {"reverse", reverses ? "false" : "true"}}});
  const Array& sent = written(stages - 1);
  Index wrong = 0;
  for (Index i = 0; i < sent.columns(); ++i) wrong += sent.at(i) != written(2 * stages - 1).at(i) ? 1 : 0;
  if (!reverses) {
    canvas.text(foot.adjusted(8, 0, 0, 0),
                qt(format_count(static_cast<double>(wrong)) + " of " +
                   counted(static_cast<double>(sent.columns()), "bit") +
                   " differ. It is a valid codeword, so no parity check notices."),
                {.pixels = 14, .colour = canvas.theme().bad, .align = align_left, .bold = true});
  }
  const std::array<Line, 5> lines{
      {{"Segment", "first bit at the top of each byte", runs.front().result->arrays[BridgeProblem::input],
        nullptr},
       {reverses ? "1. Reverse" : "1. Reverse (skipped)",
        reverses ? "first bit at the bottom" : "first bit still at the top", written(0), &written(stages)},
       {"2. Pad", "to whole 32-bit words", written(1), &written(stages + 1)},
       {"3. Encode", "the first 2·Zc bits are dropped", written(2), &written(stages + 2)},
       {"4. Unpack", "a byte for each bit", written(3), &written(stages + 3)}}};
  const double height = (area.height() - 4) / lines.size();
  for (const Line& line : lines) draw_line(canvas, take_top(area, height), line, &line == &lines.back());
}

QString skipped_reversal(const Result& result) {
  const auto* bridge = dynamic_cast<const BridgeProblem*>(result.setup.problem.get());
  return bridge == nullptr || bridge->reverses
             ? ""
             : "The reversal is skipped, so the kernel got each byte's bits in the wrong order.";
}

Extras stage_runs() {
  Extras extras;
  for (const bool as_given : {true, false}) {
    for (const char* stage : {"reverse", "pad", "encode", "unpack"}) {
      // One block is enough to look at, unless the user has given more.
      extras.variants.push_back({{"format", "oai"}, {"stage", stage}, {"blocks", ""}});
      if (!as_given) extras.variants.back()["reverse"] = "true";
    }
  }
  return extras;
}

}  // namespace

View bridge_view() {
  return {.name = "bridge",
          .label = "Bridge",
          .caption = fixed_caption(
              "The first bytes that each stage wrote, on the way from OpenAirInterface's format and "
              "back to it."),
          .draw = draw_bridge,
          .extras = stage_runs(),
          .objection = skipped_reversal};
}

}  // namespace gx::ui
