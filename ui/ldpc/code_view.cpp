#include <cmath>

#include "compute/core/text.h"
#include "compute/ldpc/problem.h"
#include "ui/drawing/grid.h"
#include "ui/drawing/plot.h"
#include "ui/ldpc/views.h"

namespace gx::ui {
namespace {

using ldpc::Code;
using ldpc::EncodeProblem;

constexpr std::array part_names{"Punctured message", "Sent message", "Core parity", "Extension parity"};

std::size_t part_of(const Code& code, Index column) {
  if (column < Code::punctured_columns) return 0;
  if (column < code.message_columns()) return 1;
  return column < code.message_columns() + Code::core_rows ? 2 : 3;
}

QColor part_colour(const Theme& theme, std::size_t part) { return theme.series((part + 3) % 4); }

/// A one is solid, and a zero faint.
QColor cell_colour(const Theme& theme, std::size_t part, bool set) {
  return theme.tint(part_colour(theme, part), set ? 1 : 0.13);
}

std::optional<int> shift_at(const Code& code, Index row, Index column) {
  const auto& edges = code.rows[row];
  const auto edge = std::ranges::find(edges, column, &ldpc::Edge::column);
  return edge == edges.end() ? std::nullopt : std::optional(edge->shift);
}

/// Puts a heading over a grid's place.
void draw_heading(const Canvas& canvas, const QRectF& panel, double top, const QString& title,
                  const QString& detail) {
  QRectF lines(panel.left(), top - 38, panel.width(), 38);
  canvas.text(take_top(lines, 18), title, {.bold = true});
  canvas.text(take_top(lines, 16), detail, {.pixels = 12, .colour = canvas.theme().muted});
}

QRectF draw_base_graph(Canvas& canvas, const QRectF& panel, const Code& code) {
  const Theme& theme = canvas.theme();
  const Index rows = std::ssize(code.rows);
  const QRectF cells = fit_grid(panel.adjusted(0, 38, 0, 0), rows, code.columns(), 40);
  draw_heading(canvas, panel, cells.top(), QString("Base graph %1").arg(code.bg),
               QString("%1×%2 blocks; a solid one is a shifted %3×%3 identity")
                   .arg(rows)
                   .arg(code.columns())
                   .arg(code.zc));
  const auto tip = [&code](Index row, Index column) {
    const auto shift = shift_at(code, row, column);
    return QString("Row %1, column %2 (%3)\n")
               .arg(row)
               .arg(column)
               .arg(part_names.at(part_of(code, column))) +
           (shift ? QString("Check i takes bit (i + %1) mod %2 of this column").arg(*shift).arg(code.zc)
                  : QString("An empty block"));
  };
  draw_grid(canvas, cells,
            {.rows = rows,
             .columns = code.columns(),
             .colour =
                 [&](Index row, Index column) {
                   return cell_colour(theme, part_of(code, column), shift_at(code, row, column).has_value());
                 },
             .label =
                 [&](Index row, Index column) {
                   const auto shift = shift_at(code, row, column);
                   return shift ? QString::number(*shift) : QString();
                 },
             .tip = tip,
             .zoom_part = 0});
  return cells;
}

/// The line length nearest to square cells that is a multiple or a divisor of Zc, so that the parts line up.
Index bits_per_line(const Code& code, QSizeF size) {
  const double ideal = std::sqrt(code.columns() * code.zc * size.width() / size.height());
  if (ideal >= code.zc) return std::lround(ideal / code.zc) * code.zc;
  Index best = code.zc;
  for (int length = 1; length < code.zc; ++length) {
    if (code.zc % length == 0 && std::abs(length - ideal) < std::abs(static_cast<double>(best) - ideal))
      best = length;
  }
  return best;
}

void draw_codeword(Canvas& canvas, const QRectF& cells, const Result& result) {
  const Theme& theme = canvas.theme();
  const auto& problem = result.problem<EncodeProblem>();
  const Code& code = problem.code;
  const Index total = Index{code.columns()} * code.zc;
  const Index width = bits_per_line(code, cells.size());
  draw_heading(canvas, cells, cells.top(), problem.blocks > 1 ? "Codeword of the first block" : "Codeword",
               qt(format_count(code.message_bits()) + " message bits in, " +
                  format_count(code.codeword_bits()) + " bits sent; solid is 1"));

  const auto by_position = [=, &problem, &result](auto function) {
    return [=, &problem, &result](Index row, Index column) {
      const Index position = row * width + column;
      using Answer = decltype(function(position, false));
      return position < total ? function(position, problem.bit(result.arrays, 0, static_cast<int>(position)))
                              : Answer();
    };
  };
  draw_grid(canvas, cells,
            {.rows = divide_up(total, width),
             .columns = width,
             .colour = by_position([&](Index position, bool bit) {
               return cell_colour(theme, part_of(code, position / code.zc), bit);
             }),
             .label = by_position([](Index, bool bit) { return QString(bit ? "1" : "0"); }),
             .tip = by_position([&code](Index position, bool bit) {
               return QString("Bit %1 is %2\nColumn %3 of the base graph (%4)")
                   .arg(position)
                   .arg(bit ? 1 : 0)
                   .arg(position / code.zc)
                   .arg(part_names.at(part_of(code, position / code.zc)));
             }),
             .zoom_part = 1});
}

void draw_code(Canvas& canvas, QRectF area, const Result& result) {
  const Code& code = result.problem<EncodeProblem>().code;
  std::array<int, part_names.size()> bits{};
  for (int column = 0; column < code.columns(); ++column) bits.at(part_of(code, column)) += code.zc;
  std::vector<Series> parts;
  for (std::size_t part = 0; part < bits.size(); ++part) {
    parts.push_back({.name = qt(part_names.at(part) + (": " + counted(bits.at(part), "bit"))),
                     .colour = part_colour(canvas.theme(), part),
                     .line = Qt::NoPen});
  }
  draw_legend(canvas, area, parts);
  take_top(area, 6);

  const QRectF graph = draw_base_graph(canvas, take_left(area, area.width() * 0.47), code);
  draw_codeword(canvas, {area.left() + 20, graph.top(), area.width() - 20, graph.height()}, result);
}

}  // namespace

View code_view() {
  const auto caption = [](const Result&) {
    return QString(
        "Each row names the rotated pieces of the codeword that must XOR to zero. Punctured bits are not "
        "sent.");
  };
  return {"code", "Graph and codeword", caption, draw_code};
}

}  // namespace gx::ui
