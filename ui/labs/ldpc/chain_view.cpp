#include "compute/core/text.h"
#include "compute/io/text/csv.h"
#include "compute/labs/ldpc/transport_problem.h"
#include "ui/labs/ldpc/parts.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::TransportProblem;

struct Piece {
  QString name;
  double bits;
  QColor colour;
};

struct Stage {
  QString heading;
  QString detail;
  std::vector<Piece> pieces;
};

std::vector<Stage> stages_of(const TransportProblem& problem, const Theme& theme) {
  const ldpc::Segmentation& plan = problem.plan;
  const ldpc::RateMatching& matching = problem.matching;
  const double zc = plan.zc;
  const QColor message = colour_of(theme, Part::message);
  const Piece fillers{"Fillers", 1.0 * plan.fillers(), colour_of(theme, Part::filler)};
  std::vector<Piece> sent;
  for (int block = 0; block < plan.blocks; ++block) {
    sent.push_back({QString("Block %1").arg(block + 1),
                    1.0 * (block < matching.short_blocks ? matching.short_length : matching.long_length),
                    theme.series(block % 2 == 0 ? 4 : 0)});
  }
  return {
      {"1. Add a CRC",
       QString("%1 bits, over the payload").arg(plan.crc.length),
       {{"Payload", 1.0 * plan.payload, message}, {"CRC", 1.0 * plan.crc.length, theme.series(5)}}},
      {"2. Segment",
       qt(counted(plan.blocks, "code block") + (plan.blocks > 1 ? ", each like this" : "")),
       {{"Data", 1.0 * plan.share(), message},
        {"Block CRC", 1.0 * plan.block_crc_bits(), theme.series(5)},
        fillers}},
      {"3. Encode",
       qformat("base graph {}, Zc {}", plan.bg, plan.zc),
       {{"Punctured", 2 * zc, colour_of(theme, Part::punctured)},
        {"Message", problem.code.message_bits() - plan.fillers() - 2 * zc, message},
        fillers,
        {"Core parity", 4 * zc, colour_of(theme, Part::core)},
        {"Extension parity", (static_cast<double>(problem.code.rows.size()) - 4) * zc,
         colour_of(theme, Part::extension)}}},
      {"4. Select, interleave, join",
       qformat("from version {}, {} a symbol", problem.rv, counted(matching.bits_per_symbol, "bit")), sent}};
}

void draw_stage(Canvas& canvas, QRectF area, const Stage& stage) {
  QRectF words = centred(take_left(area, 196), {196, 38});
  canvas.text(take_top(words, 20), stage.heading, {.pixels = 14, .align = align_left, .bold = true});
  canvas.text(words, stage.detail, {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
  double total = 0;
  for (const Piece& piece : stage.pieces) total += piece.bits;
  area = centred(area, {area.width(), std::min(area.height() - 12, 60.0)});
  canvas.text(take_right(area, 96), qt(counted(total, "bit")), {.align = align_right});

  // In a short row, even the smallest piece has room for its name.
  const double least = stage.pieces.size() <= 5 ? 52 : 0;
  const auto present = std::ranges::count_if(stage.pieces, [](const Piece& piece) { return piece.bits > 0; });
  const double scale = (area.width() - least * static_cast<double>(present)) / total;
  for (const Piece& piece : stage.pieces) {
    if (piece.bits == 0) continue;
    const QRectF box = take_left(area, least + piece.bits * scale);
    const QColor colour = canvas.theme().tint(piece.colour, 0.45);
    canvas.box(box.adjusted(0, 0, box.width() > 6 ? -2 : 0, 0), colour, 3);
    canvas.tip(box, piece.name + qt(": " + counted(piece.bits, "bit")));
    if (box.width() < 50) continue;
    QRectF lines = centred(box, {box.width() - 5, 32});
    canvas.text(take_top(lines, 16), piece.name, {.pixels = 12, .colour = ink_on(colour), .bold = true});
    canvas.text(lines, qt(format_count(piece.bits)), {.pixels = 12, .colour = ink_on(colour)});
  }
}

void draw_chain(Canvas& canvas, QRectF area, const Result& result) {
  const Array& output = result.arrays[TransportProblem::output];
  const Array start = output.part(0, std::min<Index>(output.size(), 120));
  QRectF foot = take_bottom(area, 26);
  canvas.text(take_left(foot, 196), "What is sent", {.pixels = 14, .align = align_left, .bold = true});
  canvas.text(foot, qt(hex_text(start.data<std::uint8_t>(), start.size())),
              {.pixels = 14, .align = align_left, .code = true});
  const double height = area.height() / 4;
  for (const Stage& stage : stages_of(result.problem<TransportProblem>(), canvas.theme()))
    draw_stage(canvas, take_top(area, height), stage);
}

}  // namespace

View chain_view() {
  return {"chain", "Chain",
          fixed_caption(
              "From the payload to the bits that are modulated. Small pieces are drawn wider than they are."),
          draw_chain};
}

}  // namespace gx::ui
