#include "compute/simulator/code/opcode.h"

#include <cfenv>
#include <map>
#include <string>

#include "compute/simulator/code/arithmetic.h"

namespace gx::sim {

Opcode::Opcode(std::string_view text) : name(text.substr(0, text.find('.'))) {
  static const std::map<std::string_view, NumberType> types{
      {"pred", {'p', 1}}, {"b8", {'b', 1}},  {"b16", {'b', 2}}, {"b32", {'b', 4}}, {"b64", {'b', 8}},
      {"u8", {'u', 1}},   {"u16", {'u', 2}}, {"u32", {'u', 4}}, {"u64", {'u', 8}}, {"s8", {'s', 1}},
      {"s16", {'s', 2}},  {"s32", {'s', 4}}, {"s64", {'s', 8}}, {"f16", {'f', 2}}, {"f32", {'f', 4}},
      {"f64", {'f', 8}},  {"bf16", {'h', 2}}};
  for (text.remove_prefix(name.size()); !text.empty();) {
    const std::string_view part = text.substr(1, text.find('.', 1) - 1);
    text.remove_prefix(part.size() + 1);
    if (types.contains(part)) {
      (type.kind == 0 ? type : source) = types.at(part);
    } else {
      modifiers.push_back(part);
    }
  }
}

int Opcode::rounding() const {
  if (has("rz") || has("rzi")) return FE_TOWARDZERO;
  if (has("rm") || has("rmi")) return FE_DOWNWARD;
  return has("rp") || has("rpi") ? FE_UPWARD : FE_TONEAREST;
}

Arithmetic arithmetic_of(std::string_view text) {
  const Opcode opcode(text);
  // With any other modifier, such as ftz, it would be run wrongly.
  constexpr std::string_view known =
      " rn rz rm rp rni rzi rmi rpi approx full lo hi wide cc l r wrap clamp eq ne lt le gt ge ls hs"
      " equ neu ltu leu gtu geu num nan ";
  const bool is_known = std::ranges::all_of(opcode.modifiers, [&](std::string_view modifier) {
    return known.find(" " + std::string(modifier) + " ") != std::string_view::npos;
  });
  if (!is_known || opcode.type.kind == 0) return {};
  const bool only_moves = opcode.name == "mov" || opcode.name == "selp";
  Arithmetic result = opcode.name == "cvt"                    ? conversion(opcode)
                      : opcode.type.is_float() && !only_moves ? float_arithmetic(opcode)
                                                              : whole_arithmetic(opcode);
  result.rounding = opcode.rounding();
  return result;
}

}  // namespace gx::sim
