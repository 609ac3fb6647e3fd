#include "app/cli/chart_choice.h"

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::app {
namespace {

ui::SweepStyle style_of(const Arguments& arguments) {
  const auto place = [](const ui::ChoiceNames& names, const std::string& name) {
    return std::ranges::find(names, name) - names.begin();
  };
  return {static_cast<ui::Metric>(place(ui::metric_names, arguments.metric)),
          static_cast<ui::Scale>(place(ui::scale_names, arguments.x_scale)),
          static_cast<ui::Scale>(place(ui::scale_names, arguments.y_scale)), arguments.with_transfers};
}

}  // namespace

void require_chart(const std::string& view, const Axes& axes, const std::string& option) {
  const std::vector<std::string> views{"kernels", "sweep", "heat-map", "roofline", "samples"};
  if (std::ranges::count(views, view) == 0) throw InputError(unknown_name("timing view", view, views));
  if (view == "sweep" && axes.empty()) throw InputError("the sweep view needs " + option);
  if (view == "heat-map" && axes.size() < 2)
    throw InputError("the heat-map view needs " + option + ", and a second one");
}

ui::Figure timing_chart(Records records, const Axes& axes, const std::string& view,
                        const Arguments& arguments, SharedRecord chosen) {
  if (view == "sweep") return ui::sweep_chart(records, *axes[0], style_of(arguments));
  if (view == "heat-map") return ui::heat_map(records, *axes[0], *axes[1], style_of(arguments));
  if (view == "roofline") return ui::roofline_chart(std::move(records), std::move(chosen));
  return view == "samples" ? ui::samples_chart(std::move(records)) : ui::kernel_chart(std::move(records));
}

}  // namespace gx::app
