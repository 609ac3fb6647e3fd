#include "compute/core/text.h"
#include "compute/labs/ldpc/problem.h"
#include "compute/labs/ldpc/transport_problem.h"
#include "ui/labs/ldpc/bit_map.h"
#include "ui/labs/ldpc/checks.h"
#include "ui/labs/ldpc/parts.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::Bits;
using ldpc::Code;
using ldpc::TransportProblem;

struct Codeword {
  /// With only the rows that are shown.
  Code code;
  Bits bits;
  Index fillers = 0;
};

Codeword first_codeword(const Result& result) {
  if (const auto* batch = dynamic_cast<const ldpc::BatchProblem*>(result.setup.problem.get())) {
    Codeword word{batch->code, batch->first_codeword(result.arrays)};
    word.code.rows.resize(batch->parity_rows);
    if (!word.bits.empty()) word.bits.resize(Index{word.code.columns()} * word.code.zc);
    return word;
  }
  const auto& problem = result.problem<TransportProblem>();
  return {problem.code,
          ldpc::whole_codeword(problem.code, result.arrays[TransportProblem::messages],
                               result.arrays[TransportProblem::codewords]),
          problem.plan.fillers()};
}

/// The code is linear, so they are the parity of a message that has only this bit set.
std::vector<Index> parity_changed_by(const Code& shown, Index position) {
  const Code code(shown.bg, shown.zc);
  std::vector<std::uint32_t> words(ldpc::packed_code(code).message_words);
  words[position / 32] = 1U << position % 32;
  const Array message = Array::of(words).reshaped({1, std::ssize(words)});
  Bits changed = ldpc::whole_codeword(code, message, ldpc::encode_on_host(code, message));
  changed.resize(Index{shown.columns()} * shown.zc);
  changed[position] = 0;
  return ones_in(changed);
}

void draw_codeword(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  const Codeword word = first_codeword(result);
  const Code& code = word.code;
  if (word.bits.empty())
    return canvas.notice(area, "One stage on its own makes no codeword. Set Stage to all.");
  draw_parts_key(canvas, area, code, word.fillers);

  std::optional<Index> chosen = canvas.viewpoint().choice;
  if (chosen >= std::ssize(word.bits)) chosen.reset();
  const bool in_message = chosen && *chosen < code.message_bits();
  const std::vector<Index> changed = in_message ? parity_changed_by(code, *chosen) : std::vector<Index>();
  QString heading =
      qformat("The first codeword, in {} columns of {} bits. Solid is 1", code.columns(), code.zc);
  if (chosen)
    heading = qformat("Bit {} ({})", *chosen, name_of(part_of(code, *chosen, word.fillers)).toLower());
  if (in_message)
    heading += qt(": encode it flipped, and these " +
                  counted(static_cast<double>(changed.size()), "parity bit") + " change");

  const auto tip = [word](Index position) {
    return qformat("Bit {} is {}\n{}, in column {}", position, word.bits[position],
                   name_of(part_of(word.code, position, word.fillers)), position / word.code.zc);
  };
  const auto colour = [&](Index position) {
    return theme.tint(colour_of(theme, part_of(code, position, word.fillers)),
                      (word.bits[position] != 0 ? 1 : 0.2) * (in_message ? 0.5 : 1));
  };
  const QRectF left = take_left(area, area.width() * 0.66).adjusted(0, 0, -20, 0);

  Bits received = word.bits;
  if (chosen) received[*chosen] ^= 1;
  const Bits failed = ldpc::syndrome(code, received, static_cast<int>(code.rows.size()));
  const auto count = static_cast<double>(std::ranges::count(failed, 1));
  const std::vector<Index> checked =
      draw_checks(canvas, area, code, received, failed,
                  qt(chosen ? "Flipped on its own, it fails " + counted(count, "check")
                            : format_count(count) + " of " +
                                  counted(static_cast<double>(failed.size()), "check") + " fail"));
  draw_bit_map(canvas, left,
               {.heading = heading,
                .zc = code.zc,
                .columns = code.columns(),
                .colour = colour,
                .label = [&](Index position) { return QString::number(word.bits[position]); },
                .tip = tip,
                .marked = changed,
                .chosen = chosen,
                .clickable = true,
                .ringed = checked});
}

}  // namespace

View codeword_view() {
  return {.name = "codeword",
          .label = "Codeword",
          .caption = fixed_caption("In a codeword, the bits of each check XOR to 0."),
          .draw = draw_codeword,
          .follows_pointer = true,
          .hint = fixed_caption("Hover over a check for its XOR, or click a bit to flip it.")};
}

}  // namespace gx::ui
