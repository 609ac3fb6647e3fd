#include "compute/programs/includes.h"

#include "compute/core/text.h"

namespace gx {
namespace {

/// With a blank for each character of a comment, so that the lines stay where they are.
std::string without_comments(std::string source) {
  for (std::size_t i = 0; (i = source.find_first_of("/\"", i)) != std::string::npos; ++i) {
    if (source[i] == '"') {
      i = std::min(source.find_first_of("\"\n", i + 1), source.size());
      continue;
    }
    if (source[i + 1] != '/' && source[i + 1] != '*') continue;
    const std::size_t close = source[i + 1] == '/' ? source.find('\n', i) : source.find("*/", i + 2);
    const std::size_t end =
        close == std::string::npos ? source.size() : close + (source[i + 1] == '*' ? 2 : 0);
    for (; i < end; ++i) source[i] = source[i] == '\n' ? '\n' : ' ';
    --i;
  }
  return source;
}

}  // namespace

std::vector<Include> includes_of(const std::string& source) {
  std::vector<Include> includes;
  int number = 0;
  bool is_at_top = true;
  for (const std::string& line : split(without_comments(source), '\n')) {
    ++number;
    const std::string_view directive = line.starts_with('#') ? trimmed(std::string_view(line).substr(1)) : "";
    const std::string_view name = directive.starts_with("include") ? trimmed(directive.substr(7)) : "";
    if (name.size() > 2 && name.back() == (name[0] == '<' ? '>' : '"') && name[1] != '/' &&
        name.find("..") == std::string_view::npos) {
      includes.push_back({std::string(name.substr(1, name.size() - 2)), number, name[0] == '"', is_at_top});
    } else {
      is_at_top = is_at_top && line.empty();
    }
  }
  return includes;
}

}  // namespace gx
