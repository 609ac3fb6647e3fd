#include <numeric>

#include "ui/drawing/figure.h"
#include "ui/drawing/sheet.h"
#include "ui/labs/options/listed_options.h"

namespace gx::ui {
namespace {

/// An exchange's many columns would push the answers off the screen.
bool answers_come_first(const Result& result) { return options_of(result).own_columns() > 8; }

Sheet table_of(const Result& result) {
  Sheet sheet = std::get<Sheet>(result.outputs().back().value());
  if (!answers_come_first(result)) return sheet;
  std::vector<std::size_t> order(sheet.header.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [&, own = options_of(result).own_columns()](std::size_t column) {
    using options::Meaning;
    return column >= own || std::ranges::count(options::meanings_of(sheet.header[column]),
                                               options::Role::strike, &Meaning::role) > 0;
  });
  Sheet turned{.rows = sheet.rows, .cell = [order, cell = sheet.cell](Index row, std::size_t column) {
                 return cell(row, order[column]);
               }};
  for (const std::size_t column : order) turned.header.push_back(sheet.header[column]);
  return turned;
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
