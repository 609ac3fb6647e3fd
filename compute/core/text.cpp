#include "compute/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace gx {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::vector<std::string> words_of(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  std::vector<std::string> words;
  for (std::size_t end = 0, start = 0;
       (start = text.find_first_not_of(blanks, end)) != std::string_view::npos;) {
    end = text.find_first_of(blanks, start);
    words.emplace_back(text.substr(start, end - start));
  }
  return words;
}

std::string replaced(std::string text, std::string_view before, std::string_view after) {
  for (std::size_t at = 0; (at = text.find(before, at)) != std::string::npos; at += after.size())
    text.replace(at, before.size(), after);
  return text;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // inside a character
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, '?');
  return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::string listed(const std::vector<std::string>& words, std::string_view conjunction) {
  if (words.size() < 2) return words.empty() ? "none" : words.front();
  return fmt::format("{} {} {}", fmt::join(words.begin(), words.end() - 1, ", "), conjunction, words.back());
}

std::string unknown_name(std::string_view kind, std::string_view given,
                         const std::vector<std::string>& known) {
  const auto distance = [typed = lowercase(given)](const std::string& name) {
    return edit_distance(typed, name);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  const bool close = nearest != known.end() &&
                     distance(*nearest) <= std::min<std::size_t>(2, given.size() > 3 ? given.size() / 2 : 0);
  return fmt::format("unknown {} {}{}; choose {}", kind, in_quotes(given),
                     close ? fmt::format(" (did you mean {}?)", *nearest) : "", listed(known));
}

std::string format_count(double count) {
  std::string digits = fmt::format("{:.0f}", count);
  for (auto place = std::ssize(digits) - 3; place > (count < 0 ? 1 : 0); place -= 3)
    digits.insert(place, ",");
  return digits;
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_si(double value, std::string_view unit) {
  constexpr std::array prefixes{"n", "µ", "m", "", "k", "M", "G", "T", "P"};
  if (value <= 0 || !std::isfinite(value)) return fmt::format("{} {}", value, unit);
  // 999.5 rounds to 1000, which belongs to the next prefix.
  const int power = std::clamp(static_cast<int>(std::floor(std::log10(value / 0.9995) / 3)), -3, 5);
  const std::string prefix = prefixes.at(power + 3);
  const bool word = unit.ends_with("s/s");  // "G options/s"
  return fmt::format("{:.3g} {}{}{}", value / std::pow(1000.0, power), prefix, word && power != 0 ? " " : "",
                     unit);
}

std::string format_time(double milliseconds) {
  return milliseconds >= 999'500 ? format_count(milliseconds / 1000) + " s"
                                 : format_si(milliseconds / 1000, "s");
}

std::string format_share(double share) {
  return share < 0.001 ? "under 0.1%" : fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0);
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  while (bytes >= 1024 && unit + 1 < units.size()) {
    bytes /= 1024;
    ++unit;
  }
  return fmt::format("{:.{}g} {}", bytes, bytes < 999.5 ? 3 : 4, units.at(unit));
}

}  // namespace gx
