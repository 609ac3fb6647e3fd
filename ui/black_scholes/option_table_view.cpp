#include "ui/black_scholes/listed_options.h"
#include "ui/black_scholes/views.h"
#include "ui/drawing/sheet.h"

namespace gx::ui {
namespace {

/// An exchange's many columns would push the answers off the screen.
bool answers_come_first(const Result& result) { return options_of(result).own_columns() > 8; }

Sheet table_of(const Result& result) {
  Sheet sheet = std::get<Sheet>(result.outputs().back().value());
  if (!answers_come_first(result)) return sheet;
  const std::size_t own = options_of(result).own_columns();
  std::ranges::rotate(sheet.header, sheet.header.begin() + static_cast<Index>(own));
  sheet.cell = [own, width = sheet.header.size(), cell = sheet.cell](Index row, std::size_t column) {
    return cell(row, (column + own) % width);
  };
  return sheet;
}

QString table_caption(const Result& result) {
  if (answers_come_first(result))
    return "What each option was taken to be and what the device wrote, then your columns.";
  return result.setup.parameters.has("options") ? "Your columns, then what the device wrote."
                                                : "The inputs as the device got them, then what it wrote.";
}

}  // namespace

View option_table_view() {
  return {.name = "table",
          .label = "Table",
          .caption = table_caption,
          .draw = [](Canvas& canvas, QRectF area,
                     const Result& result) { draw_sheet(canvas, area, table_of(result)); },
          .example = {{"n", "18"}},
          .sheet = table_of};
}

}  // namespace gx::ui
