// A kernel's printf.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace gx::sim {

struct PrintedValues {
  /// Takes the next argument, of 4 or 8 bytes.
  std::function<std::uint64_t(int bytes)> next;
  std::function<std::string(std::uint64_t address)> text_at;
};

std::string formatted(const std::string& format, const PrintedValues& values);

}  // namespace gx::sim
