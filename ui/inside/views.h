// The views of what a kernel's threads did, and of where its result is wrong.
#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View threads_view();
View memory_view();
View shared_banks_view();
View races_view();
View occupancy_view();
View side_by_side_view();
View check_view();
View task_view();

/// A lab's views, then those of the simulator if that is the device, and the check if the kernel is a user's.
std::vector<View> views_on(const DeviceId& device, std::vector<View> views, bool is_users = false);
/// Those that a whole program has, or the hand-in for an exercise.
std::vector<View> program_views(bool is_hand_in = false);

}  // namespace gx::ui
