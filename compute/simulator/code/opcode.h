// "cvt.rzi.s32.f32", taken apart.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace gx::sim {

struct NumberType {
  /// 's', 'u', 'b' for plain bits, 'f', 'h' for bfloat16, or 'p' for a predicate. 0 if there is none.
  char kind = 0;
  int bytes = 0;

  [[nodiscard]] bool is_float() const { return kind == 'f' || kind == 'h'; }
};

struct Opcode {
  explicit Opcode(std::string_view text);

  [[nodiscard]] bool has(std::string_view modifier) const {
    return std::ranges::count(modifiers, modifier) > 0;
  }
  /// As fesetround takes it.
  [[nodiscard]] int rounding() const;

  std::string_view name;
  std::vector<std::string_view> modifiers;
  NumberType type;
  /// The second type of a conversion.
  NumberType source;
};

}  // namespace gx::sim
