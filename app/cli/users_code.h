// The options that several commands have for a user's own code.
#pragma once

#include "app/cli/commands.h"

namespace gx::app {

/// Asks at a terminal, if this system cannot confine it. Throws Stopped if the answer is no, or DeviceError.
Program confined_or_agreed(Program program, const Arguments& arguments);
/// Each --source. Throws InputError.
std::vector<Program> read_sources(const Arguments& arguments);
/// --device, or else the best for each file's language, with commas between them. CUDA falls back on the
/// simulator.
std::string devices_for(Engine& engine, const Arguments& arguments, const std::vector<Program>& sources);
/// The NAME=VALUE words. Unless they or a sweep give the type, it is that of the first source's solve().
Settings settings_for(const Arguments& arguments, const std::vector<Program>& sources);
/// --launch and --block.
Focus focus_of(const Arguments& arguments);
/// Throws InputError if they name a launch or a block that there was not.
void require_focus(const Arguments& arguments, const Simulation& simulation);

}  // namespace gx::app
