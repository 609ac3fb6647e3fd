// `cvt`. Whoever runs it has set the rounding.
#include <limits>

#include "compute/simulator/code/arithmetic.h"
#include "compute/simulator/code/narrow_float.h"

namespace gx::sim {
namespace {

template <class Choose>
Arithmetic with_type(NumberType type, const Choose& choose) {
  const bool is_signed = type.kind == 's';
  switch (type.bytes) {
    case 1:
      return is_signed ? choose(std::int8_t{}) : choose(std::uint8_t{});
    case 2:
      return is_signed ? choose(std::int16_t{}) : choose(std::uint16_t{});
    case 4:
      return type.is_float() ? choose(float{}) : is_signed ? choose(std::int32_t{}) : choose(std::uint32_t{});
    case 8:
      return type.is_float() ? choose(double{})
             : is_signed     ? choose(std::int64_t{})
                             : choose(std::uint64_t{});
    default:
      return {};
  }
}

/// A GPU saturates where C++ leaves the result undefined.
template <class Whole, class Float>
Whole saturated(Float value) {
  using Limits = std::numeric_limits<Whole>;
  if (std::isnan(value))
    return static_cast<Whole>(
        sizeof(Whole) == 8 || sizeof(Float) == 8 ? std::numeric_limits<std::make_signed_t<Whole>>::min() : 0);
  const Float rounded = std::nearbyint(value);
  if (rounded >= std::ldexp(Float{1}, Limits::digits)) return Limits::max();
  return rounded <= static_cast<Float>(Limits::min()) ? Limits::min() : static_cast<Whole>(rounded);
}

template <class To, class From>
Arithmetic converted(bool to_whole_number) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    return lanewise([](From value) { return saturated<To>(value); });
  } else {
    if constexpr (std::is_floating_point_v<From>) {
      if (to_whole_number) return lanewise([](From value) -> To { return std::nearbyint(value); });
    }
    return lanewise([](From value) { return static_cast<To>(value); });
  }
}

template <class Narrow>
Arithmetic of_narrow_float(bool widens, NumberType other) {
  if (other.kind != 'f' || other.bytes == 2) return {};
  if (widens) {
    return other.bytes == 4 ? lanewise([](std::uint16_t bits) { return Narrow::widened(bits); })
                            : lanewise([](std::uint16_t bits) -> double { return Narrow::widened(bits); });
  }
  return other.bytes == 4 ? lanewise([](float value) { return Narrow::narrowed(value); })
                          : lanewise([](double value) { return Narrow::narrowed(value); });
}

bool is_narrow(NumberType type) { return type.is_float() && type.bytes == 2; }

}  // namespace

Arithmetic conversion(const Opcode& opcode) {
  if (const bool widens = is_narrow(opcode.source); widens || is_narrow(opcode.type)) {
    const auto [narrow, other] =
        widens ? std::pair(opcode.source, opcode.type) : std::pair(opcode.type, opcode.source);
    return narrow.kind == 'f' ? of_narrow_float<Half>(widens, other)
                              : of_narrow_float<BrainFloat>(widens, other);
  }
  const bool to_whole_number =
      opcode.has("rni") || opcode.has("rzi") || opcode.has("rmi") || opcode.has("rpi");
  return with_type(opcode.type, [&]<class To>(To) {
    return with_type(opcode.source, [&]<class From>(From) { return converted<To, From>(to_whole_number); });
  });
}

}  // namespace gx::sim
