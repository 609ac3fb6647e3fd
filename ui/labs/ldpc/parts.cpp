#include "ui/labs/ldpc/parts.h"

#include "compute/core/text.h"
#include "ui/drawing/plot.h"

namespace gx::ui {

Part part_of(const ldpc::Code& code, Index position, Index fillers) {
  if (position < Index{ldpc::Code::punctured_columns} * code.zc) return Part::punctured;
  if (position < code.message_bits())
    return position < code.message_bits() - fillers ? Part::message : Part::filler;
  return position < code.message_bits() + ldpc::Code::core_rows * code.zc ? Part::core : Part::extension;
}

QString name_of(Part part) {
  return std::array{"Punctured", "Message", "Filler", "Core parity", "Extension parity"}.at(
      static_cast<std::size_t>(part));
}

QColor colour_of(const Theme& theme, Part part) {
  return std::array{theme.series(3), theme.series(0), theme.muted, theme.series(1), theme.series(2)}.at(
      static_cast<std::size_t>(part));
}

void draw_parts_key(const Canvas& canvas, QRectF& area, const ldpc::Code& code, Index fillers,
                    std::optional<Index> length) {
  std::map<Part, double> bits;
  for (int position = 0; position < length.value_or(code.columns() * code.zc); ++position)
    ++bits[part_of(code, position, fillers)];
  std::vector<Series> key;
  key.reserve(bits.size());
  for (const auto& [part, count] : bits)
    key.push_back({.name = name_of(part) + qt(": " + counted(count, "bit")),
                   .colour = colour_of(canvas.theme(), part),
                   .line = Qt::NoPen});
  draw_legend(canvas, area, key);
  take_top(area, 4);
}

}  // namespace gx::ui
