#include "compute/core/array.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include "compute/core/errors.h"
#include "compute/core/far_elements.h"

namespace gx {
namespace {

constexpr std::array<std::string_view, 6> type_names{"u8", "i32", "u32", "i64", "f32", "f64"};

template <class T>
bool holds(long double value) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    return value >= Limits::lowest() && value <= Limits::max() && value == std::trunc(value);
  } else {
    return !std::isfinite(value) || std::isfinite(static_cast<T>(value));
  }
}

template <class T>
std::string capacity() {
  using Limits = std::numeric_limits<T>;
  return fmt::format("{} from {} to {}", Limits::is_integer ? "whole numbers" : "numbers", Limits::lowest(),
                     Limits::max());
}

}  // namespace

std::string_view name_of(ElementType type) { return type_names.at(static_cast<std::size_t>(type)); }

ElementType type_named(std::string_view name) {
  const auto* found = std::ranges::find(type_names, name);
  if (found == type_names.end()) throw std::logic_error("no such element type");
  return static_cast<ElementType>(found - type_names.begin());
}

Index size_of(ElementType type) {
  return visit_type(type, [](auto zero) -> Index { return sizeof zero; });
}

Index element_count(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies<>());
}

Array::Array(ElementType type, Shape shape)
    : type_(type),
      shape_(std::move(shape)),
      storage_(::operator new(bytes()), [](void* memory) { ::operator delete(memory); }) {}

const void* Array::fetched() const { return far_->whole().data(); }

Array Array::part(Index begin, Index count) const {
  if (far_) return far_->part(begin, count);
  Array result;
  result.type_ = type_;
  result.shape_ = {count};
  result.storage_ = {storage_, static_cast<std::byte*>(storage_.get()) + begin * size_of(type_)};
  return result;
}

double Array::at(Index index) const {
  if (far_) return part(index, 1).at(0);
  return visit_type(type_, [&]<class T>(T) { return static_cast<double>(data<T>()[index]); });
}

std::string Array::text_at(Index index) const {
  if (far_) return part(index, 1).text_at(0);
  if (std::isnan(at(index))) return "nan";  // whatever its sign bit
  return visit_type(type_, [&]<class T>(T) { return fmt::to_string(data<T>()[index]); });
}

Array Array::reshaped(Shape shape) const {
  if (element_count(shape) != size()) throw std::logic_error("a new shape must keep the size");
  Array result = *this;
  result.shape_ = std::move(shape);
  return result;
}

Array Array::transposed() const {
  const Index height = rows();
  const Index width = columns();
  Array result(type_, {width, height});
  visit_type(type_, [&]<class T>(T) {
    for (Index row = 0; row < height; ++row) {
      for (Index column = 0; column < width; ++column) {
        result.writable<T>()[column * height + row] = data<T>()[row * width + column];
      }
    }
  });
  return result;
}

Array Array::converted(ElementType type) const {
  if (type == type_) return *this;
  Array result(type, shape_);
  const Index count = size();
  visit_type(type_, [&]<class From>(From) {
    visit_type(type, [&]<class To>(To) {
      for (Index i = 0; i < count; ++i) {
        const From value = data<From>()[i];
        if (!holds<To>(value)) {
          throw InputError(fmt::format("number {} is {}, but {} holds {}", i + 1, text_at(i), name_of(type),
                                       capacity<To>()));
        }
        result.writable<To>()[i] = static_cast<To>(value);
      }
    });
  });
  return result;
}

}  // namespace gx
