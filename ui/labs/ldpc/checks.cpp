#include "ui/labs/ldpc/checks.h"

#include "ui/drawing/qformat.h"
#include "ui/labs/ldpc/bit_map.h"

namespace gx::ui {
namespace {

std::vector<Index> bits_of(const ldpc::Code& code, Index check) {
  std::vector<Index> positions;
  for (const ldpc::Edge& edge : code.rows[check / code.zc])
    positions.push_back(Index{edge.column} * code.zc + (check + edge.shift) % code.zc);
  return positions;
}

}  // namespace

QString check_text(const ldpc::Code& code, const ldpc::Bits& word, Index check) {
  constexpr qsizetype bits_in_a_line = 10;
  QString positions;
  QStringList values;
  int sum = 0;
  for (const Index position : bits_of(code, check)) {
    if (!values.empty()) positions += values.size() % bits_in_a_line == 0 ? ",\n" : ", ";
    positions += QString::number(position);
    values << QString::number(word[position]);
    sum ^= word[position];
  }
  return qformat("Check {} of row {} {}\nXOR of bits {}:\n{} = {}{}", check % code.zc, check / code.zc,
                 sum != 0 ? "fails" : "holds", positions, values.join(" ⊕ "), sum,
                 sum != 0 ? ", and should be 0" : "");
}

std::vector<Index> draw_checks(Canvas& canvas, const QRectF& area, const ldpc::Code& code,
                               const ldpc::Bits& word, const ldpc::Bits& syndrome, const QString& heading) {
  const Theme& theme = canvas.theme();
  const std::optional<Index> hovered = draw_bit_map(
      canvas, area,
      {.heading = heading,
       .zc = code.zc,
       .columns = std::ssize(syndrome) / code.zc,
       .colour =
           [&](Index check) { return syndrome[check] != 0 ? theme.series(5) : theme.tint(theme.line, 0.6); },
       .tip = [code, word](Index check) { return check_text(code, word, check); },
       .marked = ones_in(syndrome),
       .zoom_part = 1,
       .rings_pointer = true});
  return hovered ? bits_of(code, *hovered) : std::vector<Index>();
}

}  // namespace gx::ui
