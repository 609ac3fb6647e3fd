#include "compute/exercises/formula.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

class Evaluator {
 public:
  Evaluator(std::string_view formula, const Sizes& sizes) : whole_(formula), rest_(formula), sizes_(sizes) {}

  Index all() {
    if (whole_.size() > 200) refuse("is too long");
    const Index value = sum();
    if (!trimmed(rest_).empty()) refuse("cannot be read from " + in_quotes(rest_) + " on");
    return value;
  }

 private:
  [[noreturn]] void refuse(const std::string& fault) const {
    throw InputError(fmt::format("{} {}", in_quotes(trimmed(whole_)), fault));
  }

  bool take(char sign) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] Index bounded(double value) const {
    if (!(std::abs(value) < 0x1p52)) refuse("is too large, or divides by zero");
    return static_cast<Index>(value);
  }

  Index sum() {
    for (Index value = product();;) {
      if (take('+')) {
        value = bounded(1.0 * value + product());
      } else if (take('-')) {
        value = bounded(1.0 * value - product());
      } else {
        return value;
      }
    }
  }

  Index product() {
    for (Index value = factor();;) {
      if (take('*')) {
        value = bounded(1.0 * value * factor());
      } else if (take('/')) {
        value = bounded(1.0 * value / factor());
      } else {
        return value;
      }
    }
  }

  Index factor() {
    if (take('-')) return -factor();
    if (take('(')) {
      const Index value = sum();
      if (!take(')')) refuse("lacks a closing bracket");
      return value;
    }
    const std::string word(rest_.substr(0, rest_.find_first_of(" \t+-*/()")));
    rest_.remove_prefix(word.size());
    if (sizes_.contains(word)) return sizes_.at(word);
    const auto number = parse_digits(word);
    if (!number) refuse("has " + in_quotes(word) + " where a whole number or a size should be");
    return bounded(static_cast<double>(*number));
  }

  std::string_view whole_;
  std::string_view rest_;
  const Sizes& sizes_;
};

}  // namespace

Index evaluate(std::string_view formula, const Sizes& sizes) { return Evaluator(formula, sizes).all(); }

}  // namespace gx
