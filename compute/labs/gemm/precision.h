#pragma once

#include <bit>

#include "compute/core/array.h"

namespace gx::gemm {

/// The type of A and B. C and the sums are f32, unless it is f64. In the order of `type`'s choices.
enum class Precision : std::uint8_t { f32, f64, tf32, f16, bf16 };

struct NumberFormat {
  const char* name;
  int exponent_bits;
  int fraction_bits;
  /// In memory. A tf32 is an f32 whose last 13 bits go unused.
  Index bytes;
};

constexpr std::array<NumberFormat, 5> number_formats{
    {{"f32", 8, 23, 4}, {"f64", 11, 52, 8}, {"tf32", 8, 10, 4}, {"f16", 5, 10, 2}, {"bf16", 8, 7, 2}}};

constexpr NumberFormat format_of(Precision precision) {
  return number_formats.at(static_cast<std::size_t>(precision));
}

/// Either 16-bit type, to code that only moves it.
using Bits16 = std::uint16_t;

/// The upper half of an f32.
struct BFloat16 {
  std::uint16_t bits;

  constexpr operator float() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }
};

/// IEEE 754's 16-bit type.
struct Half {
  std::uint16_t bits;

  constexpr operator float() const {
    const std::uint32_t moved = (bits & 0x8000U) << 16 | (bits & 0x7FFFU) << 13;
    const bool finite = (bits & 0x7C00) != 0x7C00;
    return finite ? std::bit_cast<float>(moved) * rebias : std::bit_cast<float>(moved | 0x7F800000);
  }

  /// An f32's exponent has a bias of 127, and an f16's of 15.
  static constexpr float rebias = 0x1p112F;
};

/// Calls `function` with a zero of the inputs' type, and one of C's.
template <class Function>
auto visit_precision(Precision precision, const Function& function) {
  if (precision == Precision::f64) return function(double{}, double{});
  if (precision == Precision::f16) return function(Half{}, float{});
  if (precision == Precision::bf16) return function(BFloat16{}, float{});
  return function(float{}, float{});
}

/// The nearest number of that precision, with ties to even. Too large a number becomes infinite.
double rounded(double value, Precision precision);

/// These reach an element of a buffer. Array has no 16-bit types, so it holds those as pairs of bytes.
double load(const Array& memory, Precision precision, Index offset);
void store(Array& memory, Precision precision, Index offset, double value);

}  // namespace gx::gemm
