// Cuts PTX into words, numbers, quoted texts and single marks.
#pragma once

#include <cctype>
#include <string_view>
#include <utility>

namespace gx::ptx {

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { take(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view peek() const { return next_; }
  [[nodiscard]] bool at_end() const { return next_.empty(); }

  std::string_view take() {
    skip_blanks();
    std::size_t length = rest_.empty() ? 0 : 1;
    if (rest_.starts_with('"')) {
      while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
      ++length;
    } else if (length > 0 && is_in_word(rest_[0])) {
      while (length < rest_.size() && is_in_word(rest_[length])) ++length;
    }
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return std::exchange(next_, token);
  }

  /// Takes the next token if it is this one.
  bool skip(std::string_view token) { return next_ == token && !take().empty(); }

  void skip_past(std::string_view token) {
    while (!at_end() && take() != token) continue;
  }

  static bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
           letter == '%' || letter == '.';
  }

 private:
  void skip_blanks() {
    while (!rest_.empty() && (static_cast<unsigned char>(rest_[0]) <= ' ' || rest_.starts_with("//")))
      rest_.remove_prefix(rest_[0] == '/' ? std::min(rest_.find('\n'), rest_.size()) : 1);
  }

  std::string_view rest_;
  std::string_view next_;
};

}  // namespace gx::ptx
