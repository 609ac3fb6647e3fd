#include "compute/io/npy.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/numbers.h"

namespace gx {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::array<std::string_view, 6> type_codes{"u1", "i4", "u4", "i8", "f4", "f8"};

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

ElementType parse_type(std::string_view description) {
  const auto* code = std::ranges::find(type_codes, description.substr(description.empty() ? 0 : 1));
  if (code == type_codes.end()) {
    throw InputError(
        fmt::format("its elements are {}; save them as float32, float64, int32, uint32, int64 or uint8",
                    in_quotes(description)));
  }
  return static_cast<ElementType>(code - type_codes.begin());
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(magic); }

Array parse_npy(std::string_view bytes) {
  if (bytes.size() < 12) throw damaged();
  const std::size_t length_bytes = bytes[6] == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[8], length_bytes);
  if (bytes.size() < 8 + length_bytes + length) throw damaged();
  const std::string_view header = bytes.substr(8 + length_bytes, length);
  const std::string_view body = bytes.substr(8 + length_bytes + length);

  const std::string_view description = entry(header, "'descr'", '\'', '\'');
  const ElementType type = parse_type(description);
  Shape shape = parse_shape(header);
  auto promised = static_cast<double>(size_of(type));  // a double cannot overflow
  for (const Index extent : shape) promised *= static_cast<double>(extent);
  if (promised != static_cast<double>(body.size())) {
    throw InputError(
        fmt::format("its header promises {:.0f} bytes of numbers, but it has {}", promised, body.size()));
  }
  if (body.empty()) return {type, {0}};

  const bool fortran = shape.size() == 2 && entry(header, "'fortran_order'", ':', ',') == "True";
  if (fortran) std::swap(shape[0], shape[1]);
  Array array(type, shape);
  std::ranges::copy(body, array.writable<char>());
  if (description.front() == '>') {
    const Index width = size_of(type);
    for (Index i = 0; i < std::ssize(body); i += width)
      std::reverse(array.writable() + i, array.writable() + i + width);
  }
  return fortran ? array.transposed() : array;
}

std::string npy_header(const Array& array) {
  std::string dictionary = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({},), }}",
                                       array.type() == ElementType::u8 ? '|' : '<',
                                       type_codes.at(static_cast<std::size_t>(array.type())),
                                       fmt::join(array.shape().empty() ? Shape{1} : array.shape(), ", "));
  constexpr std::size_t length = 128 - 10;  // the elements start on a multiple of 64
  dictionary.resize(length - 1, ' ');
  return std::string(magic) + std::string{1, 0, length, 0} + dictionary + '\n';
}

}  // namespace gx
