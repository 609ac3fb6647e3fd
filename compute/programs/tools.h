// Runs the compiler or the linker, confined as a program is.
#pragma once

#include <optional>

#include "compute/programs/child.h"

namespace gx {

/// The three ways in which a program is compiled. Each has a file of flags.
constexpr std::array<const char*, 3> compilations{"checked", "counted", "host"};

struct Tools {
  /// Each returns the tool's messages if it fails. Throws DeviceError if it is not installed.
  [[nodiscard]] std::optional<std::string> compile(const std::string& compilation,
                                                   const std::vector<std::string>& arguments) const;
  [[nodiscard]] std::optional<std::string> run(const std::string& tool,
                                               std::vector<std::string> arguments) const;

  /// Its folder, what it may read and whether it is confined.
  Orders orders;
  std::stop_token stop;
};

/// Does the work for each compilation, side by side. Returns the first failure.
std::optional<std::string> for_each_compilation(
    const std::function<std::optional<std::string>(const std::string&)>& work);

}  // namespace gx
