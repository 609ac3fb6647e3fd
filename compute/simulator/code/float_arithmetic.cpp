// f32 and f64. An approximate instruction gets the exact answer, which lies within its stated error.
#include <cmath>
#include <map>

#include "compute/simulator/code/arithmetic.h"

namespace gx::sim {
namespace {

using Table = std::map<std::string_view, Arithmetic>;

/// A NaN loses, and -0 is less than +0.
template <class T>
T least(T a, T b) {
  return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class T>
const Table& comparisons() {
  static const Table table{{"eq", lanewise([](T a, T b) { return a == b; })},
                           {"ne", lanewise([](T a, T b) { return a < b || a > b; })},
                           {"lt", lanewise([](T a, T b) { return a < b; })},
                           {"le", lanewise([](T a, T b) { return a <= b; })},
                           {"gt", lanewise([](T a, T b) { return a > b; })},
                           {"ge", lanewise([](T a, T b) { return a >= b; })},
                           {"equ", lanewise([](T a, T b) { return !(a < b || a > b); })},
                           {"neu", lanewise([](T a, T b) { return a != b; })},
                           {"ltu", lanewise([](T a, T b) { return !(a >= b); })},
                           {"leu", lanewise([](T a, T b) { return !(a > b); })},
                           {"gtu", lanewise([](T a, T b) { return !(a <= b); })},
                           {"geu", lanewise([](T a, T b) { return !(a < b); })},
                           {"num", lanewise([](T a, T b) { return !std::isunordered(a, b); })},
                           {"nan", lanewise([](T a, T b) { return std::isunordered(a, b); })}};
  return table;
}

template <class T>
const Table& operations() {
  constexpr Word sign = Word{1} << (8 * sizeof(T) - 1);
  static const Table table{
      {"add", lanewise([](T a, T b) { return a + b; }, 1)},
      {"sub", lanewise([](T a, T b) { return a - b; }, 1)},
      {"mul", lanewise([](T a, T b) { return a * b; }, 1)},
      {"div", lanewise([](T a, T b) { return a / b; }, 1)},
      {"fma", lanewise([](T a, T b, T c) { return std::fma(a, b, c); }, 2)},
      {"rcp", lanewise([](T a) { return 1 / a; }, 1)},
      {"sqrt", lanewise([](T a) { return std::sqrt(a); }, 1)},
      {"rsqrt", lanewise([](T a) -> T { return 1 / std::sqrt(double{a}); }, 1)},
      {"ex2", lanewise([](T a) { return std::exp2(a); }, 1)},
      {"lg2", lanewise([](T a) { return std::log2(a); }, 1)},
      {"sin", lanewise([](T a) { return std::sin(a); }, 1)},
      {"cos", lanewise([](T a) { return std::cos(a); }, 1)},
      {"tanh", lanewise([](T a) { return std::tanh(a); }, 1)},
      {"min", lanewise([](T a, T b) { return least(a, b); })},
      {"max", lanewise([](T a, T b) { return -least(-a, -b); })},
      {"neg", lanewise([](Word a) { return a ^ sign; })},
      {"abs", lanewise([](Word a) { return a & ~sign; })},
      {"copysign", lanewise([](Word from, Word to) { return (from & sign) | (to & ~sign); })}};
  return table;
}

template <class T>
Arithmetic of_type(const Opcode& opcode) {
  const bool compares = opcode.name == "setp" && opcode.modifiers.size() == 1;
  const Table& table = compares ? comparisons<T>() : operations<T>();
  const auto found = table.find(compares ? opcode.modifiers[0] : opcode.name);
  return found == table.end() ? Arithmetic() : found->second;
}

}  // namespace

Arithmetic float_arithmetic(const Opcode& opcode) {
  if (opcode.type.bytes == 2) return {};
  return opcode.type.bytes == 4 ? of_type<float>(opcode) : of_type<double>(opcode);
}

}  // namespace gx::sim
