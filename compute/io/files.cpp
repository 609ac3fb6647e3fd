#include "compute/io/files.h"

#include <fmt/format.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <system_error>
#include <vector>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/npy.h"

namespace gx {
namespace {

constexpr Index longest_npy = Index{1} << 32;

/// Nothing, unless the bytes are all text in that encoding.
std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  std::string text(bytes.size() * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", encoding), iconv_close);
  iconv(converter.get(), &from, &unread, &to, &room);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string as_utf8(const std::string& bytes) {
  std::optional<std::string> text;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = to_utf8(bytes, "UTF-16");
    if (!text) throw InputError("its UTF-16 is cut short or damaged");
  } else if (std::ranges::none_of(bytes, [](char byte) { return (byte & 0x80) != 0; })) {
    text = bytes;
  } else {
    text = to_utf8(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0), "UTF-8");
    if (!text) text = to_utf8(bytes, "WINDOWS-1252");
  }
  if (!text || text->find('\0') != std::string::npos)
    throw InputError("it is not text; save it as CSV or .npy");
  return *std::move(text);
}

/// A shell does not expand the ~ in values=@~/data.csv.
std::string system_path(const std::string& path) {
  const char* home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return home + path.substr(1);
  return path == "-" ? "/dev/stdin" : path;
}

}  // namespace

std::string read_file(const std::string& path, Index longest) {
  const auto fail = [&](const std::string& reason) {
    return InputError(fmt::format("cannot read {}: {}", path, reason));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(system_path(path).c_str(), "rb"),
                                                             std::fclose);
  if (!file) throw fail(std::generic_category().message(errno));
  struct stat status{};
  fstat(fileno(file.get()), &status);
  std::string bytes;
  std::vector<char> piece(1 << 16);
  while (std::feof(file.get()) == 0) {
    bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw fail(std::generic_category().message(errno));
    const Index length = std::max<Index>(status.st_size, std::ssize(bytes));
    const Index limit = is_npy(bytes) ? longest_npy : longest;
    if (length > limit) {
      throw fail(fmt::format(
          "it is longer than {}{}", format_bytes(static_cast<double>(limit)),
          limit == longest_text ? "; numbers may come as .npy, up to " + format_bytes(longest_npy) : ""));
    }
    if (bytes.size() == piece.size() && 3 * length > available_host_memory())
      throw fail("there is too little free memory for its " + format_bytes(static_cast<double>(length)));
    bytes.reserve(status.st_size);
  }
  return bytes;
}

std::string decode_text(const std::string& bytes) {
  const std::string text = as_utf8(bytes);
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
