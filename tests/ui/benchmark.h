// What the files of `./dev benchmark` share.
#pragma once

#include <functional>

namespace gx::test {

/// The longest time that the event loop does not turn, during `work` that runs it.
double longest_stall_ms(const std::function<void()>& work);

/// What large files cost in the window, and what it writes after a click.
void measure_large_files();
/// The same for long lesson steps, and for steps that share a data file.
void measure_large_lessons();
/// A slider and a zoom, with the device 30 ms away and 20 Mbit/s each way.
void measure_slow_link();

}  // namespace gx::test
