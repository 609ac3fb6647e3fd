#include "compute/labs/gemm/precision.h"

#include <cmath>

#include "compute/core/far_elements.h"

namespace gx::gemm {
namespace {

std::uint16_t half_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value / Half::rebias);
  return static_cast<std::uint16_t>((bits >> 16 & 0x8000) | (bits >> 13 & 0x7FFF));
}

}  // namespace

double rounded(double value, Precision precision) {
  if (precision == Precision::f64 || !std::isfinite(value) || value == 0) return value;
  if (precision == Precision::f32) return static_cast<float>(value);
  const NumberFormat format = format_of(precision);
  const int top_exponent = (1 << (format.exponent_bits - 1)) - 1;
  const double step = std::ldexp(1.0, std::max(std::ilogb(value), 1 - top_exponent) - format.fraction_bits);
  const double nearest = std::nearbyint(value / step) * step;
  return std::ilogb(nearest) > top_exponent ? std::copysign(HUGE_VAL, value) : nearest;
}

double load(const Array& memory, Precision precision, Index offset) {
  return visit_precision(precision, [&]<class Input>(Input, auto) {
    return static_cast<double>(element_of<Input>(memory, offset));
  });
}

void store(Array& memory, Precision precision, Index offset, double value) {
  const auto narrow = static_cast<float>(rounded(value, precision));
  if (precision == Precision::f64) {
    memory.writable<double>()[offset] = value;
  } else if (precision == Precision::f16) {
    memory.writable<Half>()[offset] = {half_bits(narrow)};
  } else if (precision == Precision::bf16) {
    memory.writable<BFloat16>()[offset] = {
        static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(narrow) >> 16)};
  } else {
    memory.writable<float>()[offset] = narrow;
  }
}

}  // namespace gx::gemm
