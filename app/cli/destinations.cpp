#include "app/cli/destinations.h"

#include "app/window.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/numbers.h"

namespace gx::app {

ui::ExportOptions plot_options(const Arguments& arguments) {
  if (arguments.plot) ui::require_picture_path(*arguments.plot);
  if (!arguments.plot && !arguments.view.empty())
    throw InputError("--view chooses what --plot draws; add --plot FILE");

  constexpr Index longest_side = 16384;
  const auto sides = split(lowercase(arguments.plot_size), 'x');
  const Index width = parse_digits(sides.front()).value_or(0);
  const Index height = parse_digits(sides.back()).value_or(0);
  if (sides.size() != 2 || width < 320 || height < 200 || std::max(width, height) > longest_side) {
    throw InputError("--plot-size cannot be " + in_quotes(arguments.plot_size) +
                     "; it takes WxH, from 320x200 to 16384x16384");
  }
  if (!(arguments.plot_scale >= 0.25 &&
        arguments.plot_scale * static_cast<double>(std::max(width, height)) <= longest_side)) {
    throw InputError(
        "--plot-scale takes a number from 0.25 up, that leaves the picture within 16384 pixels a side");
  }
  return {.size = {static_cast<int>(width), static_cast<int>(height)},
          .scale = arguments.plot_scale,
          .theme = std::ranges::find(ui::named_themes(), arguments.theme, &ui::NamedTheme::first)->second};
}

void save_plot(const ui::Figure& figure, const std::string& path, const ui::ExportOptions& options) {
  start_offscreen_graphics();
  ui::save_figure(figure, path, options);
}

std::FILE* summary_stream(std::vector<std::string> files) {
  std::ranges::sort(files);
  if (const auto twice = std::ranges::adjacent_find(files); twice != files.end()) {
    throw InputError("two results would go to " + (*twice == "-" ? "standard output" : *twice) +
                     "; give each its own file");
  }
  return std::ranges::binary_search(files, "-") ? stderr : stdout;
}

}  // namespace gx::app
