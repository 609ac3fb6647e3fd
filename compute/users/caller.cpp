#include "compute/users/caller.h"

#include <fmt/format.h>

#include <regex>

#include "compute/core/text.h"
#include "compute/programs/link.h"

namespace gx {
namespace {

/// `whole` stands for the type of an i64, which has two spellings.
std::string arguments_text(const Call& call, Backend backend, const std::string& whole) {
  constexpr std::array members{"gx_handle", "gx_integer", "gx_real"};
  std::vector<std::string> arguments;
  for (const Call::Argument& argument : call.arguments) {
    const std::string type = replaced(replaced(argument.type, "const ", ""), "long long", whole);
    const std::string word =
        fmt::format("gx_words[{}].{}", arguments.size(), members.at(argument.value.index()));
    const bool is_buffer = backend == Backend::opencl && std::holds_alternative<Call::Slot>(argument.value);
    arguments.push_back(is_buffer ? "Buffer{" + word + "}" : fmt::format("({}){}", type, word));
  }
  return fmt::to_string(fmt::join(arguments, ", "));
}

/// Only the preprocessor's lines, other than includes.
std::string directives_of(std::string_view text) {
  std::string kept;
  bool goes_on = false;
  for (const std::string& line : split(text, '\n')) {
    const bool is_kept = goes_on || (line.starts_with('#') && line.find("include") == std::string::npos &&
                                     line.find("pragma") == std::string::npos);
    kept += (is_kept ? line : "") + '\n';
    goes_on = is_kept && line.ends_with('\\');
  }
  kept.pop_back();
  return kept;
}

}  // namespace

// gx_try returns a long long if solve() takes its arguments, and otherwise a long.
std::string caller_text(const Call& call, Backend backend) {
  return fmt::format(R"(

#line 1 "the call of solve"
union GxWord {{ void* gx_handle; long long gx_integer; double gx_real; }};
template <class... Gx> auto gx_try(int, Gx... gx) -> decltype(solve(gx...), 0LL) {{ solve(gx...); return 0; }}
template <class... Gx> long gx_try(long, Gx...) {{ return 0; }}
constexpr bool gx_took(long long) {{ return true; }}
constexpr bool gx_took(long) {{ return false; }}
extern "C" const char* {0}(const GxWord* gx_words) {{
  using GxWhole = decltype(gx_try(0, {1}));
  static_assert(gx_took(decltype(gx_try(0, {2}))()), "{3}");
  gx_try(0, {2});
  {4}
}}
)",
                     solve_caller_name, arguments_text(call, backend, "long long"),
                     arguments_text(call, backend, "GxWhole"), other_signature,
                     backend == Backend::opencl || backend == Backend::cpu
                         ? "return nullptr;"
                         : "return cudaPeekAtLastError() == cudaSuccess ? nullptr : "
                           "cudaGetErrorString(cudaGetLastError());");
}

std::string host_side_of(const std::string& text, const Call& call) {
  static const std::regex side(R"(#\s{0,9}if(n?)def\s{1,9}__OPENCL_VERSION__)");
  if (std::smatch found; std::regex_search(text, found, side))
    return found.length(1) == 0
               ? text
               : directives_of(text.substr(0, found.position())) + text.substr(found.position());
  return fmt::format("void {} {{ launch(\"\", {}, 0, {}); }}", call.signature(Backend::opencl),
                     call.items_in_words, call.names());
}

}  // namespace gx
