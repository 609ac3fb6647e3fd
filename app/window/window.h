#pragma once

#include <vector>

#include "compute/core/machine.h"

namespace gx::app {

/// Opens the window, with the file that `argv` names if any, and returns the exit status once it has closed.
int run_window(int argc, char** argv, const Backends& backends);

/// The portable archive brings its own, for a machine that has none. This comes before a QApplication.
void use_bundled_fonts();

/// Lets figures be drawn with no display. The first call takes a moment, so commands without a plot skip it.
void start_offscreen_graphics();

/// What ssh starts when it has a question and no terminal. The answer goes to standard output.
int ask_for_login(int argc, char** argv);

}  // namespace gx::app
