#include "app/cli/destinations.h"

#include <sys/stat.h>

#include <csignal>
#include <filesystem>

#include "app/cli/terminal.h"
#include "app/window/window.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "ui/charts/library_ratios.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

/// Equal for two paths to one file, through links too, and whether or not it exists yet.
std::string identity_of(const std::string& path) {
  struct stat file{};
  if (stat(path == "-" ? "/dev/stdout" : path.c_str(), &file) == 0) {
    // A terminal or /dev/null loses nothing by taking several results.
    return S_ISCHR(file.st_mode) ? path : fmt::format("{} {}", file.st_dev, file.st_ino);
  }
  constexpr int most_links = 40;
  std::error_code ignored;
  std::filesystem::path place = std::filesystem::absolute(path, ignored);
  for (int link = 0; link < most_links && std::filesystem::is_symlink(place, ignored); ++link)
    place = place.parent_path() / std::filesystem::read_symlink(place, ignored);
  return std::filesystem::weakly_canonical(place, ignored);
}

}  // namespace

ui::ExportOptions plot_options(const Arguments& arguments) {
  if (arguments.plot) ui::require_picture_path(*arguments.plot);
  if (!arguments.plot && !arguments.view.empty())
    throw InputError("--view chooses what --plot draws; add --plot FILE");

  constexpr Index longest_side = 16384;
  const auto sides = split(lowercase(arguments.plot_size), 'x');
  const Index width = parse_digits(sides.front()).value_or(0);
  const Index height = parse_digits(sides.back()).value_or(0);
  if (sides.size() != 2 || width < ui::smallest_picture.width() || height < ui::smallest_picture.height() ||
      std::max(width, height) > longest_side) {
    throw InputError("--plot-size cannot be " + in_quotes(arguments.plot_size) +
                     "; it takes WxH, from 320x200 to 16384x16384");
  }
  if (!(arguments.plot_scale >= 0.25 &&
        arguments.plot_scale * static_cast<double>(std::max(width, height)) <= longest_side)) {
    throw InputError(
        "--plot-scale takes a number from 0.25 up, that leaves the picture within 16384 pixels a side");
  }
  const QSize size(static_cast<int>(width), static_cast<int>(height));
  const double font_points = arguments.plot_font_size.value_or(ui::usual_font_points);
  if (!(font_points >= ui::smallest_font_points && font_points <= ui::largest_font_points(size))) {
    throw InputError(fmt::format(
        "--plot-font-size takes {:g} to {:g} points at {}x{}; larger text needs a larger --plot-size",
        ui::smallest_font_points, ui::largest_font_points(size), width, height));
  }
  return {.size = size,
          .scale = arguments.plot_scale,
          .theme = std::ranges::find(ui::named_themes(), arguments.theme, &ui::NamedTheme::first)->second,
          .viewpoint = {.probe = {.thread = arguments.thread, .line = arguments.line}},
          .font_points = font_points,
          .title = arguments.plot_title ? std::optional(ui::qt(*arguments.plot_title)) : std::nullopt,
          .bare = arguments.plot_bare};
}

ui::SweepStyle sweep_style(const Arguments& arguments) {
  const auto place = [](const ui::ChoiceNames& names, const std::string& name) {
    return std::ranges::find(names, name) - names.begin();
  };
  return {static_cast<ui::Metric>(place(ui::metric_names, arguments.metric)),
          static_cast<ui::Scale>(place(ui::scale_names, arguments.x_scale)),
          static_cast<ui::Scale>(place(ui::scale_names, arguments.y_scale)), arguments.with_transfers};
}

void require_chart(const std::string& view, const ui::Axes& axes, const std::string& option) {
  const std::vector<std::string> views{"kernels",        "sweep",    "heat-map",
                                       ui::library_view, "roofline", "samples"};
  if (std::ranges::count(views, view) == 0) throw InputError(unknown_name("timing view", view, views));
  if (view == "sweep" && axes.empty()) throw InputError("the sweep view needs " + option);
  if (view == "heat-map" && axes.size() < 2)
    throw InputError("the heat-map view needs " + option + ", and a second one");
}

void require_ratios(const Records& records, const ui::Axes& axes) {
  if (ui::LibraryRatios(records, axes).groups.empty()) {
    throw InputError(
        "the versus-library view needs the library and a kernel of ours on the same problem and device, as "
        "`bench --kernel library,tuned` measures them");
  }
}

void save_plot(const ui::Figure& figure, const std::string& path, const ui::ExportOptions& options) {
  start_offscreen_graphics();
  ui::save_figure(figure, path, options);
}

Destinations::Destinations(const Arguments& arguments, std::vector<std::string> outputs) {
  // Either would end the program at the first output that fails. Ignored, they are errors of that write.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  for (const auto& path : {arguments.csv, arguments.samples, arguments.plot}) {
    if (path) outputs.push_back(*path);
  }
  if (arguments.json) outputs.emplace_back("-");

  for (const std::string& path : outputs) {
    ui::require_writable(path);
    const auto [other, added] = taken_.try_emplace(identity_of(path), path);
    if (added) continue;
    const std::string alias = other->second == path ? "" : ", which " + path + " also names";
    throw InputError("two results would go to " + (other->second == "-" ? "standard output" : other->second) +
                     alias + "; give each its own file");
  }
  if (taken_.contains(identity_of("-"))) summary_ = stderr;
}

void Destinations::protect(const std::vector<std::string>& inputs) const {
  for (const std::string& input : inputs) {
    if (input == "-" || !taken_.contains(identity_of(input))) continue;
    throw InputError("writing " + taken_.at(identity_of(input)) + " would overwrite the input " + input +
                     "; give the result its own file");
  }
}

void Destinations::attempt(const std::function<void()>& write) try {
  write();
} catch (const std::exception& error) {
  say(stderr, "gpu-explorer: " + explain(error));
  all_written_ = false;
  has_lost_link_ = has_lost_link_ || dynamic_cast<const LinkLost*>(&error) != nullptr;
}

ExitStatus Destinations::status(ExitStatus work) const {
  if (has_lost_link_ && work != check_failed) return device_failed;
  return all_written_ || work == check_failed || work == device_failed ? work : bad_input;
}

}  // namespace gx::app
