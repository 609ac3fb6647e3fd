#pragma once

#include <functional>
#include <string>

#include "compute/io/text/csv.h"

namespace gx::ui {

/// Writes a file whole or not at all; "-" is standard output. Throws InputError with the system's reason.
void save_file(const std::string& path, const std::function<void(const Sink&)>& write);
void save_file(const std::string& path, std::string_view bytes);

/// Throws what save_file would for a missing folder and the like, before work is spent on the contents.
void require_writable(const std::string& path);
/// Standard output, a pipe or a device, which is written as it is: replacing it would destroy it.
bool is_stream(const std::string& path);

}  // namespace gx::ui
