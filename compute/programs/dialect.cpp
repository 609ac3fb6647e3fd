#include "compute/programs/dialect.h"

#include <regex>

namespace gx {
namespace {

/// std::regex recurses for each character.
constexpr std::size_t longest_line = 1000;

/// `rest` is the text after it.
std::string respelt_line(const std::string& written, std::string_view rest) {
  std::string line = written;
  // Some editors lay a launch out as `kernel << <1, 1 >> > ()`.
  if (line.find("<< ") != std::string::npos) {
    static const std::regex launch(R"(^(?![^"]*operator)([^"]*)<<( +)<([^;"]*)>>( *)>)");
    line = std::regex_replace(line, launch, "$1$2<<<$3>>>$4");
  }
  if (line.find("asm") != std::string::npos) {
    static const std::regex special(R"((\basm\b.*[^%])%(laneid|warpid|lanemask_|smid|clock))");
    line = std::regex_replace(line, special, "$1%%$2");
  }
  if (line.find("unroll") != std::string::npos) {
    static const std::regex pragma(R"(^\s*#pragma\s+unroll.*)");
    static const std::regex may_be_loop(R"(^\s*(for|while|do|#|/))");
    if (!std::regex_search(std::string(rest.substr(0, longest_line)), may_be_loop))
      line = std::regex_replace(line, pragma, "");
  }
  return line;
}

std::string by_line(std::string_view source, std::string (*respell)(const std::string&, std::string_view)) {
  std::string result;
  while (!source.empty()) {
    const std::string line(source.substr(0, std::min(source.find('\n'), source.size() - 1) + 1));
    source.remove_prefix(line.size());
    result += line.size() > longest_line ? line : respell(line, source);
  }
  return result;
}

}  // namespace

std::string respelt_for_clang(std::string_view source) { return by_line(source, respelt_line); }

bool refuses_constructors(const std::string& messages) {
  return messages.find("initialization is not supported for __shared__") != std::string::npos;
}

std::string without_shared_constructors(std::string_view source) {
  return by_line(source, [](const std::string& line, std::string_view) {
    static const std::regex inner(R"((\s)__shared__ +([\w:<> ]+) +(\w+) *((\[[^\]]+\])*) *;)");
    return std::regex_replace(line, inner, "$1__shared__ gxUnbuilt<$2$4> $3_; auto& $3 = $3_.__value;");
  });
}

}  // namespace gx
