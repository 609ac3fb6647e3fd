#include "ui/inside/views.h"

#include "ui/charts/counts_view.h"

namespace gx::ui {

namespace {

std::vector<View> simulator_views() {
  return {counts_view(), threads_view(), memory_view(), shared_banks_view(), races_view()};
}

}  // namespace

std::vector<View> program_views(bool is_hand_in) {
  std::vector<View> views = simulator_views();
  if (!is_hand_in) return views.push_back(occupancy_view()), views;
  views.insert(views.begin(), task_view());
  views.emplace_back(check_view()).is_inside = true;
  return views;
}

std::vector<View> views_on(const DeviceId& device, std::vector<View> views, bool is_users) {
  const bool is_simulated = device.backend() == Backend::sim;
  std::vector<View> added = is_simulated ? simulator_views() : std::vector<View>();
  if (is_simulated) added.push_back(side_by_side_view());
  if (is_users) added.emplace_back(check_view()).is_inside = is_simulated;
  // A lab's first view is of the problem, and most others are of our own kernels.
  if (is_users && !views.empty()) views.resize(1);
  // What really ran takes the place of a lab's drawing of the same.
  std::erase_if(views,
                [&](const View& view) { return std::ranges::count(added, view.name, &View::name) > 0; });
  views.insert(views.end(), added.begin(), added.end());
  return views;
}

}  // namespace gx::ui
