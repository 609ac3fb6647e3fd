#include "compute/io/text/files.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <vector>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"

namespace gx {
namespace {

constexpr Index longest_npy = Index{1} << 32;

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

std::string file_stamp(const std::string& path) {
  using namespace std::chrono;
  struct stat status{};
  if (path == "-" || stat(system_path(path).c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const auto changed = seconds(status.st_ctim.tv_sec) + nanoseconds(status.st_ctim.tv_nsec);
  // The file system's clock ticks slowly, so a file that has only just changed could do so again unseen.
  if (abs(system_clock::now().time_since_epoch() - changed) < 20ms) return {};
  return fmt::format("{} {} {} {}", status.st_dev, status.st_ino, status.st_size, changed.count());
}

std::string decode_text(const std::string& bytes) {
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  if (encoding == nullptr) {
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), size, &status);
    encoding = status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
  }
  std::string text;
  icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
  if (text.find('\0') != std::string::npos) throw InputError("it is not text; save it as CSV or .npy");

  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

}  // namespace gx
