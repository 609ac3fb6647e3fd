#include "compute/io/data/npy.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/files.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<std::string_view, 6> type_codes{"u1", "i4", "u4", "i8", "f4", "f8"};
constexpr std::array<std::string_view, 6> other_codes{"b1", "i1", "i2", "u2", "u8", "f2"};

InputError damaged() { return InputError("its .npy header is damaged"); }

/// The text of a dictionary's entry, between the first `open` after its key and the next `close`.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  const auto name = header.find(key);
  if (name == std::string_view::npos) throw damaged();
  const auto begin = header.find(open, name + key.size());
  if (begin == std::string_view::npos) throw damaged();
  return trimmed(header.substr(begin + 1, header.find(close, begin + 1) - begin - 1));
}

Shape parse_shape(std::string_view header) {
  Shape shape;
  for (const std::string& piece : split(entry(header, "'shape'", '(', ')'), ',')) {
    if (piece.empty()) continue;
    const auto extent = parse_digits(piece);
    if (!extent || *extent < 0) throw damaged();
    shape.push_back(*extent);
  }
  if (shape.size() > 2) throw InputError(fmt::format("it has {} dimensions; save one or two", shape.size()));
  return shape.empty() ? Shape{1} : shape;
}

template <class Stored, class Held>
Array widened(
    std::string_view body, const Shape& shape,
    Held (*convert)(Stored) = [](Stored value) { return Held{value}; }) {
  Array array(type_of<Held>, shape);
  for (Index i = 0; i < array.size(); ++i) {
    Stored value{};
    std::memcpy(&value, &body[i * sizeof value], sizeof value);
    array.writable<Held>()[i] = convert(value);
  }
  return array;
}

float from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const auto fraction = static_cast<float>(bits & 1023);
  const float size = exponent == 31
                         ? (fraction == 0 ? INFINITY : NAN)
                         : std::ldexp(fraction + (exponent > 0 ? 1024.0F : 0.0F), std::max(exponent, 1) - 25);
  return bits >> 15 == 0 ? size : -size;
}

Index from_unsigned(std::uint64_t value) {
  if (!std::in_range<Index>(value))
    throw InputError(fmt::format("no type here holds its number {}, which is above 2^63 - 1", value));
  return static_cast<Index>(value);
}

/// Types that the kernels lack become the next larger one.
Array read_elements(std::string_view code, std::string_view body, const Shape& shape) {
  if (code == "i1") return widened<std::int8_t, std::int32_t>(body, shape);
  if (code == "i2") return widened<std::int16_t, std::int32_t>(body, shape);
  if (code == "u2") return widened<std::uint16_t, std::int32_t>(body, shape);
  if (code == "u8") return widened(body, shape, from_unsigned);
  if (code == "f2") return widened(body, shape, from_half);
  Array array(code == "b1"
                  ? ElementType::u8
                  : static_cast<ElementType>(std::ranges::find(type_codes, code) - type_codes.begin()),
              shape);
  std::ranges::copy(body, array.writable<char>());
  return array;
}

}  // namespace

Array parse_npy(std::string_view bytes) {
  if (bytes.size() < 12) throw damaged();
  const std::size_t length_bytes = bytes[6] == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[8], length_bytes);
  if (bytes.size() < 8 + length_bytes + length) throw damaged();
  const std::string_view header = bytes.substr(8 + length_bytes, length);
  const std::string_view body = bytes.substr(8 + length_bytes + length);

  const std::string_view description = entry(header, "'descr'", '\'', '\'');
  const std::string_view code = description.substr(description.empty() ? 0 : 1);
  if (std::ranges::count(type_codes, code) + std::ranges::count(other_codes, code) == 0) {
    throw InputError(fmt::format("its elements are {}; save them as integers, or as floats of up to 64 bits",
                                 in_quotes(description)));
  }
  const Index width = code.back() - '0';
  Shape shape = parse_shape(header);
  auto promised = static_cast<double>(width);  // a double cannot overflow
  for (const Index extent : shape) promised *= static_cast<double>(extent);
  if (promised != static_cast<double>(body.size())) {
    throw InputError(
        fmt::format("its header promises {:.0f} bytes of numbers, but it has {}", promised, body.size()));
  }
  if (body.empty()) return {ElementType::i64, {0}};

  const bool fortran = shape.size() == 2 && entry(header, "'fortran_order'", ':', ',') == "True";
  if (fortran) std::swap(shape[0], shape[1]);
  std::string swapped(description.front() == '>' ? body : "");
  for (auto element = swapped.begin(); element != swapped.end(); element += width)
    std::reverse(element, element + width);
  const Array array = read_elements(code, swapped.empty() ? body : swapped, shape);
  return fortran ? array.transposed() : array;
}

std::string npy_header(const Array& array) {
  std::string dictionary = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({},), }}",
                                       array.type() == ElementType::u8 ? '|' : '<',
                                       type_codes.at(static_cast<std::size_t>(array.type())),
                                       fmt::join(array.shape().empty() ? Shape{1} : array.shape(), ", "));
  constexpr std::size_t length = 128 - 10;  // the elements start on a multiple of 64
  dictionary.resize(length - 1, ' ');
  return std::string(npy_magic) + std::string{1, 0, length, 0} + dictionary + '\n';
}

}  // namespace gx
