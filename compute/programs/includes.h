// A source's #include lines.
#pragma once

#include <string>
#include <vector>

namespace gx {

struct Include {
  std::string name;
  int line = 0;
  bool is_quoted = false;
  /// Only comments and other includes come before it.
  bool is_at_top = false;
};

/// Those with a plain relative path. It does not follow #if.
std::vector<Include> includes_of(const std::string& source);

}  // namespace gx
