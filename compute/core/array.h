#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gx {

/// Sizes and positions. Signed, so that a difference cannot wrap.
using Index = std::int64_t;
using Shape = std::vector<Index>;

constexpr Index divide_up(Index count, Index step) { return (count + step - 1) / step; }

enum class ElementType : std::uint8_t { u8, i32, u32, i64, f32, f64 };

/// Calls `function` with a zero of the C++ type that `type` names.
template <class Function>
auto visit_type(ElementType type, const Function& function) {
  if (type == ElementType::u8) return function(std::uint8_t{});
  if (type == ElementType::i32) return function(std::int32_t{});
  if (type == ElementType::u32) return function(std::uint32_t{});
  if (type == ElementType::i64) return function(std::int64_t{});
  if (type == ElementType::f32) return function(float{});
  return function(double{});
}

/// The same for a type that is f32 or f64.
template <class Function>
auto visit_float(ElementType type, const Function& function) {
  return type == ElementType::f32 ? function(float{}) : function(double{});
}

template <class T>
constexpr ElementType type_of = std::is_same_v<T, std::uint8_t>    ? ElementType::u8
                                : std::is_same_v<T, std::int32_t>  ? ElementType::i32
                                : std::is_same_v<T, std::uint32_t> ? ElementType::u32
                                : std::is_same_v<T, std::int64_t>  ? ElementType::i64
                                : std::is_same_v<T, float>         ? ElementType::f32
                                                                   : ElementType::f64;

std::string_view name_of(ElementType type);
ElementType type_named(std::string_view name);
Index size_of(ElementType type);
Index element_count(const Shape& shape);
constexpr bool is_float(ElementType type) { return type == ElementType::f32 || type == ElementType::f64; }

class FarElements;

/// Numbers in host memory, or on another machine. Copies share the storage, so only its creator writes to it.
class Array {
 public:
  Array() = default;
  /// The elements are left unwritten.
  Array(ElementType type, Shape shape);
  /// Its elements are fetched as they are read, which may throw DeviceError.
  Array(ElementType type, Shape shape, std::shared_ptr<FarElements> far)
      : type_(type), shape_(std::move(shape)), far_(std::move(far)) {}

  template <class T>
  static Array of(const std::vector<T>& values) {
    Array array(type_of<T>, {std::ssize(values)});
    std::copy(values.begin(), values.end(), array.writable<T>());
    return array;
  }

  [[nodiscard]] ElementType type() const { return type_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Index size() const { return element_count(shape_); }
  [[nodiscard]] Index bytes() const { return size() * size_of(type_); }
  [[nodiscard]] Index rows() const { return shape_.front(); }
  [[nodiscard]] Index columns() const { return shape_.size() > 1 ? shape_.back() : 1; }

  /// Null unless it lies on another machine.
  [[nodiscard]] FarElements* far() const { return far_.get(); }
  /// From another machine this fetches it all, so a view takes a `part` first.
  template <class T = std::byte>
  [[nodiscard]] const T* data() const {
    return static_cast<const T*>(far_ ? fetched() : storage_.get());
  }
  template <class T = std::byte>
  T* writable() {
    return static_cast<T*>(storage_.get());
  }

  /// For drawing: a large i64 loses digits.
  [[nodiscard]] double at(Index index) const;
  /// The shortest text that reads back as the same element.
  [[nodiscard]] std::string text_at(Index index) const;

  /// A flat run of elements, in host memory.
  [[nodiscard]] Array part(Index begin, Index count) const;
  [[nodiscard]] Array row(Index index) const { return part(index * columns(), columns()); }

  [[nodiscard]] Array reshaped(Shape shape) const;
  [[nodiscard]] Array transposed() const;
  /// Throws InputError for an element that `type` cannot hold. Floats may round.
  [[nodiscard]] Array converted(ElementType type) const;

 private:
  [[nodiscard, gnu::cold]] const void* fetched() const;

  ElementType type_ = ElementType::u8;
  Shape shape_{0};
  std::shared_ptr<void> storage_;
  std::shared_ptr<FarElements> far_;
};

/// A problem's buffers in host memory, in the order that it declared them.
using Arrays = std::vector<Array>;

}  // namespace gx
