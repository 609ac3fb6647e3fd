// Integers, bits and predicates. Nothing here is undefined: sums wrap, and shifts stop at the width.
#include <map>

#include "compute/simulator/code/arithmetic.h"

namespace gx::sim {
namespace {

using Table = std::map<std::string_view, Arithmetic>;
using U32 = std::uint32_t;
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

Arithmetic find(const Table& table, std::string_view name) {
  return table.contains(name) ? table.at(name) : Arithmetic();
}

template <class T>
constexpr U32 width = 8 * sizeof(T);

template <class T>
Word high_half(T a, T b) {
  using Twice = std::conditional_t<std::is_signed_v<T>, Int128, Uint128>;
  return static_cast<Word>(Twice{a} * Twice{b} >> width<T>);
}

/// A GPU leaves x / 0 open, and gives all ones.
template <class T>
Word divided(T a, T b, bool wants_remainder) {
  if (b == 0) return ~Word{0};
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return wants_remainder ? 0 : 0 - word_of(a);
  return wants_remainder ? a % b : a / b;
}

template <class T>
Word bit_field(T bits, U32 start, U32 length) {
  start &= 255;
  length = std::min(length & 255, width<T>);
  if (length == 0) return 0;
  const Word shifted = start >= width<T> ? (bits < T{} ? ~Word{0} : 0) : word_of<T>(bits >> start);
  const U32 spare = 64 - length;
  return std::is_signed_v<T> ? static_cast<std::int64_t>(shifted << spare) >> spare
                             : shifted << spare >> spare;
}

Word with_bit_field(Word field, Word bits, U32 start, U32 length) {
  start &= 255;
  if (start >= 64) return bits;
  const Word place = ((length & 255) >= 64 ? ~Word{0} : (Word{1} << (length & 255)) - 1) << start;
  return (bits & ~place) | (field << start & place);
}

U32 permuted(U32 low, U32 high, U32 choices) {
  U32 result = 0;
  for (int i = 0; i < 4; ++i, choices >>= 4) {
    const U32 byte = (Word{high} << 32 | low) >> (8 * (choices & 7)) & 255;
    result |= ((choices & 8) == 0 ? byte : 255 * (byte >> 7)) << (8 * i);
  }
  return result;
}

/// What does not depend on the width, since whoever reads a register drops its upper bits.
Arithmetic of_any_width(const Opcode& opcode) {
  static const Table table{
      {"mov", lanewise([](Word a) { return a; })},
      {"add", lanewise([](Word a, Word b) { return a + b; })},
      {"sub", lanewise([](Word a, Word b) { return a - b; })},
      {"addc", lanewise([](Word a, Word b, Word carry) { return a + b + carry; })},
      {"subc", lanewise([](Word a, Word b, Word borrow) { return a - b - borrow; })},
      {"neg", lanewise([](Word a) { return 0 - a; })},
      {"and", lanewise([](Word a, Word b) { return a & b; })},
      {"or", lanewise([](Word a, Word b) { return a | b; })},
      {"xor", lanewise([](Word a, Word b) { return a ^ b; })},
      {"not", lanewise([](Word a) { return ~a; })},
      {"selp", lanewise([](Word a, Word b, bool first) { return first ? a : b; })},
      {"shl", lanewise([](Word a, U32 by) { return by < 64 ? a << by : 0; })},
      {"bfi", lanewise([](Word a, Word b, U32 c, U32 d) { return with_bit_field(a, b, c, d); })},
      {"prmt", lanewise([](U32 a, U32 b, U32 c) { return permuted(a, b, c); })}};
  return find(table, opcode.name);
}

Arithmetic funnel_shift(const Opcode& opcode) {
  if (opcode.has("l")) {
    return opcode.has("wrap")
               ? lanewise([](U32 a, U32 b, U32 by) { return (Word{b} << 32 | a) << by % 32 >> 32; })
               : lanewise(
                     [](U32 a, U32 b, U32 by) { return (Word{b} << 32 | a) << std::min(by, 32U) >> 32; });
  }
  return opcode.has("wrap")
             ? lanewise([](U32 a, U32 b, U32 by) { return (Word{b} << 32 | a) >> by % 32; })
             : lanewise([](U32 a, U32 b, U32 by) { return (Word{b} << 32 | a) >> std::min(by, 32U); });
}

template <class T>
Arithmetic comparison(std::string_view how) {
  if (how == "eq") return lanewise([](T a, T b) { return a == b; });
  if (how == "ne") return lanewise([](T a, T b) { return a != b; });
  if (how == "lt" || how == "lo") return lanewise([](T a, T b) { return a < b; });
  if (how == "le" || how == "ls") return lanewise([](T a, T b) { return a <= b; });
  if (how == "gt" || how == "hi") return lanewise([](T a, T b) { return a > b; });
  return lanewise([](T a, T b) { return a >= b; });
}

template <class T>
Arithmetic product(const Opcode& opcode) {
  if (opcode.has("cc")) return {};
  if (opcode.name == "mul") {
    return opcode.has("hi") ? lanewise([](T a, T b) { return high_half(a, b); })
                            : lanewise([](T a, T b) { return word_of(a) * word_of(b); });
  }
  return opcode.has("hi") ? lanewise([](T a, T b, Word c) { return high_half(a, b) + c; })
                          : lanewise([](T a, T b, Word c) { return word_of(a) * word_of(b) + c; });
}

template <class T>
Arithmetic of_type(const Opcode& opcode) {
  using Bits = std::make_unsigned_t<T>;
  if (opcode.name == "setp")
    return opcode.modifiers.size() == 1 ? comparison<T>(opcode.modifiers[0]) : Arithmetic();
  if (opcode.name == "mul" || opcode.name == "mad") return product<T>(opcode);
  static const Table table{
      {"div", lanewise([](T a, T b) { return divided(a, b, false); })},
      {"rem", lanewise([](T a, T b) { return divided(a, b, true); })},
      {"min", lanewise([](T a, T b) { return std::min(a, b); })},
      {"max", lanewise([](T a, T b) { return std::max(a, b); })},
      {"abs", lanewise([](T a) { return a < T{} ? 0 - word_of(a) : word_of(a); })},
      {"sad",
       lanewise([](T a, T b, Word c) { return word_of(std::max(a, b)) - word_of(std::min(a, b)) + c; })},
      {"shr", lanewise([](T a, U32 by) -> T { return by < width<T> ? a >> by : (a < T{} ? -1 : 0); })},
      {"bfe", lanewise([](T a, U32 start, U32 length) { return bit_field(a, start, length); })},
      {"popc", lanewise([](Bits a) { return std::popcount(a); })},
      {"clz", lanewise([](Bits a) { return std::countl_zero(a); })},
      {"brev", lanewise([](Bits a) {
         Word reversed = 0;
         for (U32 i = 0; i < width<T>; ++i) reversed = reversed << 1 | (a >> i & 1);
         return reversed;
       })}};
  return find(table, opcode.name);
}

template <class T>
Arithmetic carry_in(bool subtracts) {
  return subtracts ? lanewise([](T a, T b, Word borrow) { return Uint128{a} < Uint128{b} + borrow; })
                   : lanewise([](T a, T b, Word carry) { return (Uint128{a} + b + carry) >> width<T> != 0; });
}

}  // namespace

Arithmetic whole_arithmetic(const Opcode& opcode) {
  if (opcode.name == "shf") return funnel_shift(opcode);
  if (const Arithmetic found = of_any_width(opcode); found.run != nullptr) return found;
  const bool is_signed = opcode.type.kind == 's';
  switch (opcode.type.bytes) {
    case 2:
      return is_signed ? of_type<std::int16_t>(opcode) : of_type<std::uint16_t>(opcode);
    case 4:
      return is_signed ? of_type<std::int32_t>(opcode) : of_type<std::uint32_t>(opcode);
    case 8:
      return is_signed ? of_type<std::int64_t>(opcode) : of_type<std::uint64_t>(opcode);
    default:
      return {};
  }
}

Arithmetic carry_of(const Opcode& opcode) {
  const bool subtracts = opcode.name.starts_with("sub");
  return opcode.type.bytes == 4 ? carry_in<U32>(subtracts) : carry_in<Word>(subtracts);
}

}  // namespace gx::sim
