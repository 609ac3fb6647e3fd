#include <ranges>

#include "compute/core/text.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "ui/drawing/grid.h"
#include "ui/labs/ldpc/bit_map.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::Bits;
using ldpc::ReceiveProblem;
using ldpc::state_of;

/// The first code block that a retransmission rescued, or else that failed, or else the first of all.
Index block_to_show(const Result& result) {
  const auto interest = [&](Index block) {
    const int passed_at = state_of(result.arrays, block).passed_at;
    return passed_at > 1 ? 2 : 1 - passed_at;
  };
  Index shown = 0;
  for (Index block = 1; block < result.arrays[ReceiveProblem::states].rows(); ++block) {
    if (interest(block) > interest(shown)) shown = block;
  }
  return shown;
}

struct Story {
  const ReceiveProblem& problem;
  const Arrays& arrays;
  Index block;
  ldpc::BlockState state = state_of(arrays, block);
  /// The whole codeword. With a user's LLRs, it is known only once the block has passed.
  Bits sent;

  [[nodiscard]] Index row_after(int transmission) const {
    return transmission * problem.batch_code_blocks() + block;
  }
  [[nodiscard]] bool is_filler(Index bit) const {
    return bit >= problem.code.message_bits() - problem.plan.fillers() && bit < problem.code.message_bits();
  }
};

Bits codeword_sent(const Story& story) {
  const bool simulated = !story.problem.given_llrs;
  if (!simulated && story.state.passed_at == 0) return {};
  const Array& messages = story.arrays[simulated ? ReceiveProblem::messages : ReceiveProblem::received];
  const Array message = messages.row(story.row_after(simulated ? 0 : story.problem.transmissions() - 1))
                            .reshaped({1, messages.columns()});
  return ldpc::whole_codeword(story.problem.code, message, ldpc::encode_on_host(story.problem.code, message));
}

QColor right_colour(const Theme& theme) { return theme.series(0); }
QColor wrong_colour(const Theme& theme) { return theme.series(5); }
QColor unknown_colour(const Theme& theme) { return theme.tint(theme.line, 0.5); }

void draw_llrs(Canvas& canvas, const QRectF& area, const Story& story, int transmission, Index bits) {
  const ReceiveProblem& problem = story.problem;
  const Theme& theme = canvas.theme();
  // Only its own transport block's LLRs are read, since the rest may be far away.
  ldpc::Reception reception = problem.reception(0, transmission);
  const Index length = reception.matching.output_bits;
  std::vector<std::int8_t> received;
  for (Index each = 0; each <= transmission; ++each) {
    const Index row = each * reception.transport_blocks + story.block / reception.code_blocks;
    const Array part = story.arrays[ReceiveProblem::llrs].part(row * length, length);
    received.insert(received.end(), part.data<std::int8_t>(), part.data<std::int8_t>() + length);
  }
  reception.transport_blocks = 1;
  std::vector<int> llrs(bits);
  Bits wrong(bits);
  for (int bit = 0; bit < bits; ++bit) {
    if (story.is_filler(bit)) continue;
    llrs[bit] =
        combined_llr(reception, received.data(), static_cast<int>(story.block % reception.code_blocks),
                     bit - 2 * problem.code.zc);
    wrong[bit] = !story.sent.empty() && llrs[bit] * (1 - 2 * story.sent[bit]) < 0 ? 1 : 0;
  }
  const auto colour = [&](Index bit) {
    if (story.is_filler(bit)) return theme.muted;
    if (llrs[bit] == 0) return unknown_colour(theme);
    return wrong[bit] != 0 ? wrong_colour(theme)
                           : theme.tint(right_colour(theme), std::min(0.8, 0.2 + std::abs(llrs[bit]) / 80.0));
  };
  const auto tip = [story, llrs](Index bit) {
    if (story.is_filler(bit)) return qformat("Bit {} is a filler, known to be 0", bit);
    return qformat(
        "Bit {}{}\n{}", bit,
        story.sent.empty()     ? ""
        : story.sent[bit] != 0 ? " was sent as 1"
                               : " was sent as 0",
        llrs[bit] == 0 ? QString("Nothing is known of it") : "Its LLRs add up to " + short_number(llrs[bit]));
  };
  const auto known = static_cast<double>(bits - std::ranges::count(llrs, 0));
  const auto misled = static_cast<double>(std::ranges::count(wrong, 1));
  const QString heading =
      qformat("{} rv {}: {} {}", transmission == 0 ? "From" : "Adding", problem.versions[transmission],
              counted(known - misled, "bit"),
              story.sent.empty() ? "with an LLR" : "right, " + format_count(misled) + " wrong");
  draw_bit_map(canvas, area,
               {.heading = heading,
                .zc = problem.code.zc,
                .columns = bits / problem.code.zc,
                .colour = colour,
                .tip = tip});
}

void draw_decoded(Canvas& canvas, const QRectF& area, const Story& story, int transmission) {
  const Theme& theme = canvas.theme();
  const ldpc::Code& code = story.problem.code;
  const Bits decoded = ldpc::unpack(story.arrays[ReceiveProblem::received], story.row_after(transmission));
  const bool passed = story.state.passed_at == transmission + 1;
  Bits wrong(code.message_bits());
  if (!story.sent.empty())
    std::ranges::transform(decoded | std::views::take(wrong.size()), story.sent, wrong.begin(),
                           std::bit_xor<>());
  const auto colour = [&](Index bit) {
    if (story.is_filler(bit)) return theme.muted;
    if (story.sent.empty()) return unknown_colour(theme);
    return wrong[bit] != 0 ? wrong_colour(theme) : theme.tint(right_colour(theme), 0.45);
  };
  const auto tip = [decoded, wrong](Index bit) {
    return qformat("Bit {} is decoded as {}{}", bit, decoded[bit], wrong[bit] != 0 ? ", which is wrong" : "");
  };
  QString heading = passed ? "✓ Decoded: the CRC holds" : "✗ Decoded: the CRC fails";
  if (!passed && !story.sent.empty())
    heading += qformat(", {} wrong", format_count(static_cast<double>(std::ranges::count(wrong, 1))));
  draw_bit_map(canvas, area,
               {.heading = heading,
                .zc = code.zc,
                .columns = code.message_columns(),
                .colour = colour,
                .tip = tip,
                .zoom_part = 1});
}

void draw_rescue(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<ReceiveProblem>();
  const Theme& theme = canvas.theme();
  Story story{problem, result.arrays, block_to_show(result)};
  story.sent = codeword_sent(story);
  const bool has_truth = !story.sent.empty();
  std::vector<std::pair<QColor, QString>> key{
      {theme.tint(right_colour(theme), 0.6), has_truth ? "Right: fuller is surer" : "Fuller is surer"},
      {unknown_colour(theme), "Unknown"},
      {theme.muted, "Filler"}};
  if (has_truth) key.insert(key.begin() + 1, {wrong_colour(theme), "Wrong"});
  draw_colour_key(canvas, take_bottom(area, 22), key);

  const int needed = story.state.passed_at > 0 ? std::min(story.state.passed_at, problem.transmissions())
                                               : problem.transmissions();
  const double height = area.height() / needed;
  for (int transmission = 0; transmission < needed; ++transmission) {
    QRectF row = take_top(area, height);
    draw_decoded(canvas, take_right(row, row.width() * 0.36), story, transmission);
    draw_llrs(canvas, row.adjusted(0, 0, -18, 0), story, transmission, problem.decodings[needed - 1].bits());
  }
}

QString rescue_caption(const Result& result) {
  const auto& problem = result.problem<ReceiveProblem>();
  const Index block = block_to_show(result);
  if (problem.given_llrs) {
    const std::vector<Output> outputs = result.outputs();
    const OutputValue verdict = std::ranges::find(outputs, "verdict", &Output::name)->value();
    return qformat("{} This is code block {}.", std::get<std::string>(verdict), block + 1);
  }
  const auto* outcomes = result.arrays[ReceiveProblem::outcomes].data<std::uint8_t>();
  const auto count = [&](int outcome) {
    return static_cast<double>(std::count(outcomes, outcomes + problem.blocks, outcome));
  };
  const int passed_at = state_of(result.arrays, block).passed_at;
  const std::string later =
      format_count(static_cast<double>(problem.blocks) - count(0) - count(1)) + " after more, ";
  return qformat("{} Of the transport blocks, {} got through at once, {}and {} never.",
                 passed_at > 1    ? "This code block failed, but its LLRs were kept and added to."
                 : passed_at == 1 ? "This code block needed one transmission."
                                  : "This code block is lost.",
                 format_count(count(1)), problem.transmissions() > 1 ? later : "", format_count(count(0)));
}

}  // namespace

View rescue_view() { return {"rescue", "Transmissions", rescue_caption, draw_rescue}; }

}  // namespace gx::ui
