#include "compute/labs/ldpc/problem.h"
#include "ui/drawing/grid.h"
#include "ui/labs/ldpc/checks.h"
#include "ui/labs/ldpc/parts.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::Code;
using ldpc::Edge;

/// A window on the lifted matrix.
struct Lens {
  QRectF area;
  VisibleCells shown;

  [[nodiscard]] QRectF cells(Index row, Index column, Index side) const {
    return cells_in(area, shown.rows.count, shown.columns.count,
                    {{row - shown.rows.first, side}, {column - shown.columns.first, side}});
  }
};

/// Solid while it is small, and then its ones.
void draw_block(const Canvas& canvas, const Lens& lens, const Code& code, Index row, const Edge& edge,
                bool labelled) {
  const Theme& theme = canvas.theme();
  const Index zc = code.zc;
  const QRectF whole = lens.cells(row * zc, edge.column * zc, zc);
  const QRectF seen = whole & lens.area;
  if (seen.isEmpty()) return;
  const QColor colour = colour_of(theme, part_of(code, edge.column * zc));
  const bool opened = whole.width() >= 30;
  canvas.box(seen, opened ? theme.tint(colour, 0.25) : colour, 0, opened ? theme.surface : QColor());
  for (Index check = 0; opened && check < zc; ++check) {
    const QRectF one = lens.cells(row * zc + check, edge.column * zc + (check + edge.shift) % zc, 1);
    if (lens.area.contains(one.center())) canvas.box(centred(one, one.size().expandedTo({1.5, 1.5})), colour);
  }
  if (!labelled || seen.width() < 16 || seen.height() < 12) return;
  canvas.text(seen, QString::number(edge.shift),
              {.pixels = std::clamp(static_cast<int>(seen.width() * 0.3), 9, 20),
               .colour = opened ? theme.text : ink_on(colour),
               .align = opened ? Qt::AlignBottom | (edge.shift < zc / 4 ? Qt::AlignLeft : Qt::AlignRight)
                               : Qt::Alignment(Qt::AlignCenter),
               .bold = opened});
}

const Edge* edge_at(const Code& code, Index row, Index column) {
  const auto edge = std::ranges::find(code.rows[row], column, &Edge::column);
  return edge == code.rows[row].end() ? nullptr : &*edge;
}

std::pair<Index, Index> block_at(const Lens& lens, Index zc, QPointF point) {
  const auto [row, column] = cell_at(lens.area, lens.shown.rows.count, lens.shown.columns.count, point);
  return {(lens.shown.rows.first + row) / zc, (lens.shown.columns.first + column) / zc};
}

QString meaning(const Code& code, Index row, Index column) {
  const Edge* edge = edge_at(code, row, column);
  return qformat("Row {}, column {}\n", row, column) +
         (edge != nullptr ? qformat("Shift {0}: check i takes bit (i + {0}) mod {1}", edge->shift, code.zc)
                          : "An empty block");
}

/// Each row of the lifted matrix is a check. Nothing until they are tall enough to point at.
QString check_at(const Lens& lens, const Result& result, QPointF point) {
  if (lens.cells(0, 0, 1).height() < 2) return {};
  const auto& problem = result.problem<ldpc::BatchProblem>();
  const ldpc::Bits word = problem.first_codeword(result.arrays);
  if (word.empty()) return {};
  return "\n\nIn the first codeword:\n" + check_text(problem.code, word, block_at(lens, 1, point).first);
}

void draw_graph(Canvas& canvas, QRectF area, const Result& result) {
  const Code& code = result.problem<ldpc::BatchProblem>().code;
  const Theme& theme = canvas.theme();
  const Index zc = code.zc;
  const Index rows = std::ssize(code.rows);
  draw_parts_key(canvas, area, code);
  QRectF side = take_right(area, area.width() * 0.36);
  const Lens lens{fit_grid(area.adjusted(0, 0, -16, 0), rows, code.columns(), 60),
                  canvas.visible(0, rows * zc, code.columns() * zc)};
  canvas.box(lens.area, theme.window);
  for (Index row = 0; row < rows; ++row) {
    for (const Edge& edge : code.rows[row]) draw_block(canvas, lens, code, row, edge, true);
  }
  canvas.zoomable(lens.area, 0, rows * zc, code.columns() * zc);
  canvas.tip(lens.area, [&code, &result, lens](QPointF point) {
    const auto [row, column] = block_at(lens, code.zc, point);
    return meaning(code, row, column) + check_at(lens, result, point);
  });

  const QPointF pointer = canvas.viewpoint().pointer.value_or(QPointF());
  const auto [row, column] =
      lens.area.contains(pointer) ? block_at(lens, zc, pointer) : std::pair<Index, Index>(0, 1);
  if (const QRectF seen = lens.cells(row * zc, column * zc, zc) & lens.area; !seen.isEmpty())
    canvas.outline(seen, theme.text);
  side = centred(side, {side.width(), lens.area.height()});
  canvas.paragraph(take_top(side, 40), meaning(code, row, column), {.bold = true});
  const Lens enlarged{fit_grid(side, zc, zc, 80), {{row * zc, zc}, {column * zc, zc}}};
  canvas.box(enlarged.area, theme.window);
  if (const Edge* edge = edge_at(code, row, column)) draw_block(canvas, enlarged, code, row, *edge, false);
}

QString graph_caption(const Result& result) {
  const Code& code = result.problem<ldpc::BatchProblem>().code;
  return qformat("Each of the {0}×{1} blocks is empty, or a shifted {2}×{2} identity.", code.rows.size(),
                 code.columns(), code.zc);
}

}  // namespace

View graph_view() {
  return {.name = "graph",
          .label = "Graph",
          .caption = graph_caption,
          .draw = draw_graph,
          .follows_pointer = true,
          .hint = fixed_caption("Point at one, or zoom into the lifted matrix, where each row is a check."),
          .origin = "The base graph of 3GPP TS 38.212, section 5.3.2"};
}

}  // namespace gx::ui
