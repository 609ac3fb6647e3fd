#include "compute/labs/transpose/problem.h"
#include "ui/drawing/grid.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using transpose::TransposeProblem;

void draw_transpose(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  const std::array<Array, 2> matrices{result.arrays[TransposeProblem::input],
                                      result.arrays[TransposeProblem::output]};
  const Index rows = matrices[0].rows();
  const Index columns = matrices[0].columns();
  const Index height = columns;  // of the transpose
  const Index width = rows;
  const Extent extent = result.envelopes[TransposeProblem::input].extent(0, rows * columns);
  const double largest = std::max({-extent.low, extent.high, 1e-300});

  take_top(area, 24);
  const QRectF left = take_left(area, area.width() / 2).adjusted(0, 0, -16, -4);
  const double cell =
      std::min(64.0, std::min(left.width(), left.height()) / static_cast<double>(std::max(rows, columns)));
  const std::array places{fit_grid(left, rows, columns, cell),
                          fit_grid(area.adjusted(16, 0, 0, -4), height, width, cell)};
  canvas.text({area.left() - 16, area.top(), 32, area.height()}, "→", {.pixels = 24, .colour = theme.muted});
  for (std::size_t side = 0; side < 2; ++side) {
    const Array& matrix = matrices.at(side);
    const QString name = side == 0 ? "A" : "Aᵀ";
    const auto offset = [matrix](Index row, Index column) { return row * matrix.columns() + column; };
    const auto colour = [&](Index row, Index column) {
      if (std::max(rows, columns) > 14) return theme.diverging(matrix.at(offset(row, column)) / largest);
      return theme.pale(side == 0 ? row : column);
    };
    const auto tip = [=](Index row, Index column) {
      return qformat("{}[{}][{}] = {}, at offset {}", name, row, column, matrix.text_at(offset(row, column)),
                     offset(row, column));
    };
    const QRectF& place = places.at(side);
    canvas.text(centred(place.translated(0, -14 - place.height() / 2), {left.width(), 22}),
                qformat("{}, {}×{}", name, matrix.rows(), matrix.columns()), {.pixels = 15, .bold = true});
    draw_grid(
        canvas, place,
        {matrix.rows(), matrix.columns(), colour,
         [&](Index row, Index column) { return short_number(matrix.at(offset(row, column)), 2); }, tip});
  }

  const QPointF pointer = canvas.viewpoint().pointer.value_or(QPointF());
  if (!places[0].contains(pointer) && !places[1].contains(pointer)) return;
  auto [row, column] = places[0].contains(pointer) ? cell_at(places[0], rows, columns, pointer)
                                                   : cell_at(places[1], height, width, pointer);
  if (places[1].contains(pointer)) std::swap(row, column);
  canvas.outline(cells_in(places[0], rows, columns, {{row, 1}, {column, 1}}), theme.text, 2.5);
  canvas.outline(cells_in(places[1], height, width, {{column, 1}, {row, 1}}), theme.text, 2.5);
}

QString transpose_caption(const Result& result) {
  const auto& problem = result.problem<TransposeProblem>();
  if (problem.rows == 1 || problem.columns == 1)
    return "One row and one column lie alike in memory, so this is a plain copy.";
  return QString(
             "Rows become columns. Neighbours in A's memory land %1 apart, so a kernel must work to keep "
             "both sides in order.")
      .arg(problem.rows);
}

}  // namespace

View transpose_view() {
  return {.name = "matrix",
          .label = "Matrix",
          .caption = transpose_caption,
          .draw = draw_transpose,
          .follows_pointer = true};
}

}  // namespace gx::ui
