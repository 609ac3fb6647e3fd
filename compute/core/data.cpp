#include "compute/core/data.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "compute/core/text.h"

namespace gx {
namespace {

/// 0.1 is no f32, but the nearest f32 prints as 0.1.
bool prints_alike_in_f32(double value) {
  const std::string text = fmt::to_string(static_cast<float>(value));
  double again = 0;
  std::from_chars(text.data(), text.data() + text.size(), again);
  return again == value;
}

template <class To, class From>
bool survives(From value) {
  const long double exact = value;  // 64 bits of precision, so no i64 is rounded
  if constexpr (std::is_integral_v<To>) {
    return exact >= std::numeric_limits<To>::lowest() && exact <= std::numeric_limits<To>::max() &&
           exact == std::trunc(exact);
  } else {
    if (std::isnan(exact) || static_cast<To>(value) == exact) return true;
    return std::is_same_v<From, double> && prints_alike_in_f32(static_cast<double>(value));
  }
}

}  // namespace

std::string Reading::outline() const {
  const std::string size = shape.size() == 2 ? fmt::format("{}×{} {}s", shape[0], shape[1], noun)
                                             : counted(static_cast<double>(element_count(shape)), noun);
  return size + (type.empty() ? "" : " as " + type) + (format.empty() ? "" : ", from " + format);
}

std::vector<std::string> Reading::details() const {
  std::vector<std::string> lines;
  std::vector<std::string> plain;
  for (const auto& [name, source] : columns) {
    const bool as_named = lowercase(source) == in_quotes(name);
    as_named ? plain.push_back(name) : lines.push_back(fmt::format("{}: {}", name, source));
  }
  if (!plain.empty())
    lines.insert(lines.begin(), listed(plain, "and") + (plain.size() == 1 ? ": the column of that name"
                                                                          : ": the columns of those names"));
  for (const std::string& part : skipped) lines.push_back("skipped " + part);
  lines.insert(lines.end(), notes.begin(), notes.end());
  return lines;
}

bool Data::fits(ElementType type) const {
  if (!rounded.empty()) return false;
  if (type == numbers.type()) return true;
  return visit_type(numbers.type(), [&]<class From>(From) {
    return visit_type(type, [&]<class To>(To) {
      return std::all_of(numbers.data<From>(), numbers.data<From>() + numbers.size(), survives<To, From>);
    });
  });
}

Data make_data(Array numbers, std::vector<std::string> columns) {
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  const auto absorb = [&](std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes) hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
  };
  const std::string layout = fmt::format("{} {} {}", name_of(numbers.type()), fmt::join(numbers.shape(), "x"),
                                         fmt::join(columns, ","));
  absorb(std::as_bytes(std::span(layout)));
  absorb({numbers.data(), static_cast<std::size_t>(numbers.bytes())});
  return {std::move(numbers), std::move(columns), fmt::format("fnv1a:{:016x}", hash)};
}

}  // namespace gx
