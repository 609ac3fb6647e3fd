// The two floats of 16 bits.
#pragma once

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstdint>

namespace gx::sim {

template <int fraction_bits>
struct NarrowFloat {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr int unit = 1 << fraction_bits;
  static constexpr int infinity = 0x8000 - unit;

  static float widened(std::uint16_t bits) {
    const int size = bits & 0x7FFF;
    const int exponent = std::max(size >> fraction_bits, 1);
    const float finite =
        std::ldexp(static_cast<float>(size - (exponent - 1) * unit), exponent - bias - fraction_bits);
    const float value = size < infinity ? finite : size == infinity ? INFINITY : NAN;
    return bits < 0x8000 ? value : -value;
  }

  /// Rounds as fesetround says.
  static std::uint16_t narrowed(double value) {
    if (std::isnan(value)) return 0x7FFF;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return sign | infinity;
    const int exponent = std::max(std::ilogb(value), 1 - bias);
    const auto units =
        static_cast<int>(std::abs(std::nearbyint(std::ldexp(value, fraction_bits - exponent))));
    const bool may_overflow =
        std::fegetround() == FE_TONEAREST || std::fegetround() == (sign == 0 ? FE_UPWARD : FE_DOWNWARD);
    return sign | std::min((exponent + bias - 1) * unit + units, may_overflow ? infinity : infinity - 1);
  }
};

using Half = NarrowFloat<10>;
using BrainFloat = NarrowFloat<7>;

}  // namespace gx::sim
