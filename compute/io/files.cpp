#include "compute/io/files.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <vector>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx {
namespace {

constexpr std::size_t longest_file = std::size_t{1} << 32;

// Numbers and our column names are ASCII, so other characters need only stay visible.
std::string narrowed(std::string_view utf16, bool big_endian) {
  std::string text;
  for (std::size_t i = 0; i + 1 < utf16.size(); i += 2) {
    const char low = utf16[big_endian ? i + 1 : i];
    const char high = utf16[big_endian ? i : i + 1];
    text += high == 0 && (low & 0x80) == 0 ? low : '?';
  }
  return text;
}

/// A shell does not expand the ~ in values=@~/data.csv.
std::string system_path(const std::string& path) {
  const char* home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return home + path.substr(1);
  return path == "-" ? "/dev/stdin" : path;
}

}  // namespace

std::string read_file(const std::string& path) {
  const auto fail = [&](const std::string& reason) {
    return InputError(fmt::format("cannot read {}: {}", path, reason));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(system_path(path).c_str(), "rb"),
                                                             std::fclose);
  if (!file) throw fail(std::generic_category().message(errno));
  std::string bytes;
  std::vector<char> piece(1 << 16);
  while (std::feof(file.get()) == 0) {
    bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw fail(std::generic_category().message(errno));
    if (bytes.size() > longest_file) throw fail("it is longer than " + format_bytes(longest_file));
  }
  return bytes;
}

std::string decode_text(const std::string& bytes) {
  std::string text;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = narrowed(std::string_view(bytes).substr(2), bytes.front() == '\xFE');
  } else {
    text = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  }
  if (text.find('\0') != std::string::npos) throw InputError("it is not text; save it as CSV or .npy");

  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r') {
      plain += text[i];
    } else if (text[i + 1] != '\n') {
      plain += '\n';
    }
  }
  return plain;
}

}  // namespace gx
