#include "ui/drawing/sheet.h"

#include "compute/core/text.h"
#include "compute/io/text/numbers.h"

namespace gx::ui {
namespace {

constexpr double row_height = 24;
constexpr int pixels = 12;

double width_of(const Sheet& sheet, std::size_t column, Index rows) {
  double width = Canvas::text_width(qt(sheet.header[column]), {.pixels = pixels, .bold = true});
  for (Index row = 0; row < rows; ++row)
    width = std::max(width, Canvas::text_width(cell_text(sheet.cell(row, column)), {.pixels = pixels}));
  return std::min(width, 420.0) + 12;
}

}  // namespace

QString cell_text(const std::string& cell) {
  const bool long_fraction = cell.size() > 8 && cell.find('.') != std::string::npos && !cell.ends_with('%');
  const auto number = long_fraction ? parse_real(cell) : std::nullopt;
  return number ? QString::number(*number, 'g', std::max<int>(6, static_cast<int>(cell.find('.')) + 2))
                : qt(cell);
}

bool is_numeric(const Sheet& sheet, std::size_t column) {
  for (Index row = 0; row < std::min<Index>(sheet.rows, 100); ++row) {
    std::string cell = sheet.cell(row, column);
    std::erase(cell, ',');
    if (!cell.empty()) return parse_real(cell).has_value();
  }
  return false;
}

void draw_sheet(Canvas& canvas, QRectF area, const Sheet& sheet) {
  const Theme& theme = canvas.theme();
  const QRectF foot = take_bottom(area, 18);
  const Index rows = std::clamp<Index>(static_cast<Index>(area.height() / row_height) - 1, 0, sheet.rows);
  for (Index row = 0; row < rows; row += 2)
    canvas.box(
        {area.left(), area.top() + row_height * static_cast<double>(row + 1), area.width(), row_height},
        theme.window, 4);

  std::size_t column = 0;
  for (; column < sheet.header.size() && width_of(sheet, column, rows) <= area.width(); ++column) {
    QRectF strip = take_left(area, width_of(sheet, column, rows)).adjusted(5, 0, -5, 0);
    const Qt::Alignment align = is_numeric(sheet, column) ? align_right : align_left;
    canvas.text(take_top(strip, row_height), qt(sheet.header[column]),
                {.pixels = pixels, .colour = theme.muted, .align = align, .bold = true});
    for (Index row = 0; row < rows; ++row) {
      const QRectF box = take_top(strip, row_height);
      canvas.text(box, cell_text(sheet.cell(row, column)), {.pixels = pixels, .align = align});
      canvas.tip(box, qt(sheet.cell(row, column)));
    }
  }
  if (rows == sheet.rows && column == sheet.header.size()) return;
  canvas.text(foot,
              QString("%1 of %2 and %3 of %4 columns fit here.")
                  .arg(rows)
                  .arg(qt(counted(static_cast<double>(sheet.rows), "row")))
                  .arg(column)
                  .arg(sheet.header.size()),
              {.pixels = 11, .colour = theme.muted, .align = align_right});
}

}  // namespace gx::ui
