#include <cmath>

#include "compute/gemm/problem.h"
#include "ui/drawing/grid.h"
#include "ui/gemm/views.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Layout;

constexpr double memory_gap = 18;

/// A matrix and its memory. Each of the three drawings is a different map from cells to offsets.
struct Operand {
  QString name;
  gemm::Matrix matrix;
  Array memory;

  [[nodiscard]] bool row_major() const { return matrix.layout == Layout::row; }
  [[nodiscard]] Index lines() const { return matrix.size() / matrix.leading_dimension(); }
  [[nodiscard]] Index row_of(Index offset) const {
    return row_major() ? offset / matrix.columns : offset % matrix.rows;
  }
  [[nodiscard]] Index column_of(Index offset) const {
    return row_major() ? offset % matrix.columns : offset / matrix.rows;
  }

  /// A row keeps its colour wherever it goes.
  [[nodiscard]] QColor colour(const Theme& theme, Index offset) const {
    if (matrix.rows <= std::ssize(theme.palette))
      return theme.tint(theme.series(row_of(offset)), theme.dark ? 0.5 : 0.36);
    return sequential_colour(static_cast<double>(row_of(offset)) / static_cast<double>(matrix.rows - 1));
  }

  [[nodiscard]] QString tip(Index offset) const {
    const Index row = row_of(offset);
    const Index column = column_of(offset);
    return QString("%1[%2][%3] = %4\noffset = %5 × %6 + %7 = %8")
        .arg(name)
        .arg(row)
        .arg(column)
        .arg(qt(memory.text_at(offset)))
        .arg(row_major() ? row : column)
        .arg(matrix.leading_dimension())
        .arg(row_major() ? column : row)
        .arg(offset);
  }
};

void draw_cells(Canvas& canvas, const QRectF& area, const Operand& operand, Index rows, Index columns,
                Index row_stride, Index column_stride) {
  // Wraps a function of an offset. A wrapped strip may have cells past the end, which get nothing.
  const auto by_offset = [=](const auto& function) {
    return [=](Index row, Index column) {
      const Index offset = row * row_stride + column * column_stride;
      return offset < operand.matrix.size() ? function(offset) : decltype(function(offset))();
    };
  };
  draw_grid(
      canvas, area,
      {.rows = rows,
       .columns = columns,
       .colour = by_offset(
           [operand, theme = &canvas.theme()](Index offset) { return operand.colour(*theme, offset); }),
       .label = by_offset([operand](Index offset) { return short_number(operand.memory.at(offset), 2); }),
       .tip = by_offset([operand](Index offset) { return operand.tip(offset); })});
}

/// Draws a matrix with its name on the left, and returns where its cells went.
QRectF draw_matrix(Canvas& canvas, const QRectF& area, const Operand& operand, bool as_blas_reads,
                   const QString& note, double cell) {
  const gemm::Matrix& matrix = operand.matrix;
  const gemm::Matrix shown =
      as_blas_reads ? gemm::Matrix{matrix.leading_dimension(), operand.lines(), Layout::column} : matrix;
  const QRectF cells = fit_grid(area.adjusted(58, 0, -20, 0), shown.rows, shown.columns, cell);
  draw_cells(canvas, cells, operand, shown.rows, shown.columns, shown.row_stride(), shown.column_stride());

  QRectF labels =
      centred({cells.left() - 62, cells.top(), 56, cells.height()}, {56, note.isEmpty() ? 38.0 : 52.0});
  const TextStyle small{.pixels = 11, .colour = canvas.theme().muted, .align = align_right};
  canvas.text(take_top(labels, 24), operand.name + (as_blas_reads && operand.row_major() ? "ᵀ" : ""),
              {.pixels = 20, .align = align_right, .bold = true});
  canvas.text(take_top(labels, 14), QString("%1×%2").arg(shown.rows).arg(shown.columns), small);
  canvas.text(labels, note, small);
  return cells;
}

/// Memory as one line, or as a few if that keeps its numbers legible.
QRectF draw_memory(Canvas& canvas, QRectF area, const Operand& operand) {
  const Index size = operand.matrix.size();
  area.adjust(memory_gap / 2, 0, -memory_gap / 2, 0);
  const QRectF heading = take_top(area, 17);
  const double legible_width = operand.memory.at(0) == std::trunc(operand.memory.at(0)) ? 18 : 32;
  Index lines = divide_up(size, std::max<Index>(1, static_cast<Index>(area.width() / legible_width)));
  if (static_cast<double>(lines) * 14 > area.height()) lines = 1;
  const Index columns = divide_up(size, lines);
  const double cell = std::min(52.0, area.width() / static_cast<double>(columns));
  const QRectF strip =
      centred(area, {cell * static_cast<double>(columns),
                     std::min(area.height(), std::max(cell, 28.0) * static_cast<double>(lines))});
  draw_cells(canvas, strip, operand, lines, columns, columns, 1);
  canvas.text({area.left(), strip.top() - heading.height(), area.width(), heading.height()},
              operand.name + (operand.row_major() ? ", row by row" : ", column by column"),
              {.pixels = 11, .colour = canvas.theme().muted});
  return strip;
}

/// The three memories share their band in proportion to their sizes, though none gets too little for its
/// heading.
std::array<double, 3> memory_widths(const std::array<Operand, 3>& operands, double band) {
  std::array<double, 3> widths{};
  std::ranges::transform(operands, widths.begin(),
                         [](const Operand& each) { return static_cast<double>(each.matrix.size()); });
  const double least = std::ranges::max(widths) / 2;
  for (double& width : widths) width = std::max(width, least);
  const double scale = (band - 3 * memory_gap) / (widths[0] + widths[1] + widths[2]);
  for (double& width : widths) width = width * scale + memory_gap;
  return widths;
}

QString call_text(const Result& result) {
  const gemm::BlasCall& call = result.problem<GemmProblem>().call;
  const auto op = [](bool transpose) { return transpose ? "T" : "N"; };
  return QString("sgemm(%1, %2, m=%3, n=%4, k=%5, 1, %6, lda=%7, %8, ldb=%9, 0, C, ldc=%10)")
      .arg(op(call.transpose_first), op(call.transpose_second))
      .arg(call.m)
      .arg(call.n)
      .arg(call.k)
      .arg(call.swapped ? "B" : "A")
      .arg(call.lda)
      .arg(call.swapped ? "A" : "B")
      .arg(call.ldb)
      .arg(call.ldc);
}

void draw_call(Canvas& canvas, const QRectF& area, const Result& result) {
  const TextStyle style{.code = true};
  const QString text = call_text(result);
  const QRectF box =
      centred(area, {std::min(area.width(), Canvas::text_width(text, style) + 24), area.height()});
  canvas.box(box, canvas.theme().window, 6);
  canvas.text(box, text, style);
  canvas.tip(
      box, result.record.kernel.is_library
               ? "The column-major call that the library got."
               : "The call that a column-major library would get. This kernel indexes the matrices itself.");
}

/// The gutter's three headings, and the bands of the picture beside them.
struct Bands {
  QRectF written;
  QRectF memory;
  QRectF read;
};

Bands draw_headings(const Canvas& canvas, QRectF area) {
  const double unit = area.height() / 100;
  Bands bands{.written = take_top(area, 28 * unit), .read = take_bottom(area, 35 * unit)};
  bands.memory = area.adjusted(0, 4 * unit, 0, -12 * unit);
  for (auto [band, heading] : {std::pair{&bands.written, "As written"},
                               {&bands.memory, "In memory"},
                               {&bands.read, "As cuBLAS reads it"}}) {
    canvas.paragraph(take_left(*band, 80), heading,
                     {.pixels = 12, .colour = canvas.theme().muted, .align = align_left, .bold = true});
  }
  return bands;
}

void draw_layout(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const std::array<Operand, 3> operands{{{"A", problem.a, result.arrays[GemmProblem::slot_a]},
                                         {"B", problem.b, result.arrays[GemmProblem::slot_b]},
                                         {"C", problem.c, result.arrays[GemmProblem::slot_c]}}};
  QRectF foot = take_bottom(area, 26);
  canvas.paragraph(take_left(foot, 104), "Colours follow the written rows",
                   {.pixels = 11, .colour = canvas.theme().muted, .align = align_left});
  draw_call(canvas, foot, result);
  take_bottom(area, 8);
  Bands bands = draw_headings(canvas, area);
  const auto third = [](const QRectF& band, std::size_t place) {
    return QRectF(band.left() + static_cast<double>(place) * band.width() / 3, band.top(), band.width() / 3,
                  band.height());
  };
  // One size of cell for each band, so that shapes can be compared.
  const auto common_cell = [&](const QRectF& band, bool as_blas_reads) {
    double cell = 52;
    for (const Operand& operand : operands) {
      const Index rows = as_blas_reads ? operand.matrix.leading_dimension() : operand.matrix.rows;
      cell = std::min(
          {cell, band.height() / static_cast<double>(rows),
           (band.width() / 3 - 78) * static_cast<double>(rows) / static_cast<double>(operand.matrix.size())});
    }
    return cell;
  };

  const auto widths = memory_widths(operands, bands.memory.width());
  const std::array transposed{problem.call.transpose_first, problem.call.transpose_second, false};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::size_t place_in_call = problem.call.swapped && i < 2 ? 1 - i : i;
    draw_matrix(canvas, third(bands.written, i), operands.at(i), false, {},
                common_cell(bands.written, false));
    const QRectF strip = draw_memory(canvas, take_left(bands.memory, widths.at(i)), operands.at(i));
    const QRectF read =
        draw_matrix(canvas, third(bands.read, place_in_call), operands.at(i), true,
                    transposed.at(place_in_call) ? "with op T" : "", common_cell(bands.read, true));
    canvas.arrow({strip.center().x(), strip.bottom() + 2}, {read.center().x(), read.top() - 2},
                 canvas.theme().muted, 1.3);
    if (i == 0) continue;
    for (const QRectF& band : {bands.written, bands.read}) {
      canvas.text({third(band, i).left() - 14, band.top(), 24, band.height()}, i == 1 ? "×" : "=",
                  {.pixels = 22, .colour = canvas.theme().muted});
    }
  }
}

QString layout_caption(const Result& result) {
  const gemm::BlasCall& call = result.problem<GemmProblem>().call;
  if (call.transpose_first || call.transpose_second)
    return "An operand stored the other way from C is read as its transpose, and op T turns it back. Nothing "
           "is copied.";
  return call.swapped
             ? "Read column by column, row-major memory is the transpose. So B goes first: Bᵀ · Aᵀ = Cᵀ. "
               "Nothing is copied."
             : "Column-major is the library's own order, so it reads each matrix just as it is written.";
}

}  // namespace

View layout_view() { return {"layout", "Layout", layout_caption, draw_layout}; }

}  // namespace gx::ui
