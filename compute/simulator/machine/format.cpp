#include "compute/simulator/machine/format.h"

#include <array>
#include <bit>
#include <cstdio>

namespace gx::sim {
namespace {

/// `start` is "%" with the flags, the width and the precision.
std::string one_value(const std::string& start, std::string_view length, char letter,
                      const PrintedValues& values) {
  std::array<char, 4096> text{};
  const auto print = [&](const std::string& ending, auto value) {
    std::snprintf(text.data(), text.size(), (start + ending + letter).c_str(), value);
  };
  const auto is_one_of = [letter](std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  if (letter == '%') return "%";
  if (letter == 'c') {
    print("", static_cast<int>(values.next(4)));
  } else if (letter == 's') {
    print("", values.text_at(values.next(8)).c_str());
  } else if (letter == 'p') {
    print("", std::bit_cast<void*>(values.next(8)));
  } else if (is_one_of("eEfFgGaA")) {
    print("", std::bit_cast<double>(values.next(8)));
  } else if (!is_one_of("diouxX")) {
    return start + std::string(length) + letter;
  } else if (length.empty() || length[0] == 'h') {
    print(std::string(length), static_cast<int>(values.next(4)));
  } else {
    print("l", values.next(8));
  }
  return text.data();
}

}  // namespace

std::string formatted(const std::string& format, const PrintedValues& values) {
  std::string text;
  for (std::size_t done = 0;;) {
    const std::size_t percent = format.find('%', done);
    const std::size_t length =
        percent == std::string::npos ? percent : format.find_first_not_of("+- #.*0123456789", percent + 1);
    const std::size_t letter = format.find_first_not_of("hlzjt", length);
    if (letter == std::string::npos) return text + format.substr(done);
    std::string start;
    for (const char mark : format.substr(percent, length - percent))
      start += mark == '*' ? std::to_string(static_cast<int>(values.next(4))) : std::string(1, mark);
    text += format.substr(done, percent - done);
    text +=
        one_value(start, std::string_view(format).substr(length, letter - length), format[letter], values);
    done = letter + 1;
  }
}

}  // namespace gx::sim
