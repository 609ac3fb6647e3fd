// Compiles a program for the simulator.
#pragma once

#include "compute/programs/program.h"
#include "compute/programs/tools.h"

namespace gx {

Tools tools_for(const Program& program, const std::filesystem::path& folder, const std::stop_token& stop);
/// Throws DeviceError.
void write_source(const std::filesystem::path& path, const std::string& text);

/// Makes .built.so of .built.o, which no source is called. Returns the linker's messages if it fails.
std::optional<std::string> link_program(const Tools& tools);

/// Leaves the sources in the tools' folder, with .built.so for the host and two PTX files for the device.
/// Returns the compiler's messages if it fails.
std::optional<std::string> build_program(const Program& program, Tools tools);
/// For what was built there. It may write in `folder`.
Orders orders_to_run(const Program& program, const std::filesystem::path& built_in,
                     const std::filesystem::path& folder);

}  // namespace gx
