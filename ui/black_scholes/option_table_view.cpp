#include "ui/black_scholes/views.h"
#include "ui/drawing/sheet.h"

namespace gx::ui {
namespace {

Sheet table_of(const Result& result) { return std::get<Sheet>(result.outputs().back().value()); }

QString table_caption(const Result& result) {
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
