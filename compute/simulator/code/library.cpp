// CUDA's library of maths functions and intrinsics. A function that is not one instruction is worked out in
// f64 by the host's library, so its last bit may differ from a GPU's.
#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include "compute/simulator/code/arithmetic.h"

namespace gx::sim {
namespace {

using Table = std::map<std::string, Arithmetic, std::less<>>;
using U32 = std::uint32_t;
using std::numbers::pi;
using std::numbers::sqrt2;

/// By bisection over the bits of a positive double, whose order is that of its values.
template <class IsBelow>
double root(const IsBelow& is_below) {
  Word low = 0;
  for (Word high = word_of(30.0); high - low > 1;) {
    const Word middle = low + (high - low) / 2;
    (is_below(value_of<double>(middle)) ? low : high) = middle;
  }
  return value_of<double>(low);
}

double inverse_erfc(double y) {
  if (!(y >= 0 && y <= 2)) return NAN;
  if (y > 1) return -inverse_erfc(2 - y);
  return y == 0 ? INFINITY
                : root([y](double x) { return y < 0.5 ? std::erfc(x) >= y : std::erf(x) <= 1 - y; });
}

double inverse_erf(double y) {
  const double size = std::abs(y);
  return std::copysign(
      size < 0.5 ? root([size](double x) { return std::erf(x) <= size; }) : inverse_erfc(1 - size), y);
}

/// Exact at the whole and half numbers, as sin(pi * x) is not.
double sin_pi(double x) {
  const double turn = std::remainder(x, 2);
  return std::sin(pi * (std::abs(turn) > 0.5 ? std::copysign(1, turn) - turn : turn));
}

template <class T>
void add_functions(Table& table, const std::string& suffix) {
  const auto add = [&](const std::string& name, auto function, int flops = 1) {
    table[name + suffix] = lanewise(function, flops);
  };
#define GX_OF_ONE(name) add(#name, [](T x) -> T { return ::name(double{x}); })
#define GX_OF_TWO(name) add(#name, [](T x, T y) -> T { return ::name(double{x}, double{y}); })
  GX_OF_ONE(acos), GX_OF_ONE(acosh), GX_OF_ONE(asin), GX_OF_ONE(asinh), GX_OF_ONE(atan), GX_OF_ONE(atanh);
  GX_OF_ONE(cos), GX_OF_ONE(cosh), GX_OF_ONE(sin), GX_OF_ONE(sinh), GX_OF_ONE(tan), GX_OF_ONE(tanh);
  GX_OF_ONE(exp), GX_OF_ONE(exp2), GX_OF_ONE(exp10), GX_OF_ONE(expm1), GX_OF_ONE(cbrt);
  GX_OF_ONE(log), GX_OF_ONE(log2), GX_OF_ONE(log10), GX_OF_ONE(log1p), GX_OF_ONE(logb), GX_OF_ONE(round);
  GX_OF_ONE(erf), GX_OF_ONE(erfc), GX_OF_ONE(lgamma), GX_OF_ONE(tgamma);
  GX_OF_ONE(j0), GX_OF_ONE(j1), GX_OF_ONE(y0), GX_OF_ONE(y1);
  GX_OF_TWO(atan2), GX_OF_TWO(pow), GX_OF_TWO(hypot), GX_OF_TWO(fmod), GX_OF_TWO(remainder), GX_OF_TWO(fdim);
#undef GX_OF_ONE
#undef GX_OF_TWO
  add("sinpi", [](T x) -> T { return sin_pi(x); });
  add("cospi", [](T x) -> T { return sin_pi(0.5 - std::abs(std::remainder(x, 2))); });
  add("rcbrt", [](T x) -> T { return 1 / std::cbrt(double{x}); });
  add("rhypot", [](T x, T y) -> T { return 1 / std::hypot(double{x}, double{y}); });
  add("norm3d", [](T x, T y, T z) -> T { return std::hypot(double{x}, double{y}, double{z}); });
  add("rnorm3d", [](T x, T y, T z) -> T { return 1 / std::hypot(double{x}, double{y}, double{z}); });
  add("normcdf", [](T x) -> T { return std::erfc(-x / std::numbers::sqrt2_v<long double>) / 2; });
  add("normcdfinv", [](T p) -> T { return 0 - sqrt2 * inverse_erfc(2.0 * p); });
  add("erfinv", [](T y) -> T { return inverse_erf(y); });
  add("erfcinv", [](T y) -> T { return inverse_erfc(y); });
  add("powi", [](T x, int power) -> T { return std::pow(double{x}, power); });
  add("nextafter", [](T from, T to) { return std::nextafter(from, to); }, 0);
  add("copysign", [](T size, T sign) { return std::copysign(size, sign); }, 0);
  add("ldexp", [](T x, int power) { return std::ldexp(x, power); }, 0);
  add("scalbn", [](T x, int power) { return std::ldexp(x, power); }, 0);
  add("ilogb", [](T x) { return std::ilogb(x); }, 0);
  add("llround", [](T x) { return std::llround(x); }, 0);
  add("nan", [](Word) -> T { return NAN; }, 0);

  const std::string letter = suffix.empty() ? "d" : "f";
  table["isnan" + letter] = lanewise([](T x) { return std::isnan(x); });
  table["isinf" + letter] = lanewise([](T x) { return std::isinf(x); });
  table["signbit" + letter] = lanewise([](Word x) { return x >> (8 * sizeof(T) - 1) & 1; });
  table[suffix.empty() ? "isfinited" : "finitef"] = lanewise([](T x) { return std::isfinite(x); });

  const std::string type = suffix.empty() ? ".f64" : ".f32";
  for (const auto& [name, opcode] : std::map<std::string, std::string>{{"fabs", "abs"},
                                                                       {"fmin", "min"},
                                                                       {"fmax", "max"},
                                                                       {"fma", "fma"},
                                                                       {"sqrt", "sqrt"},
                                                                       {"rsqrt", "rsqrt"},
                                                                       {"floor", "cvt.rmi" + type},
                                                                       {"ceil", "cvt.rpi" + type},
                                                                       {"trunc", "cvt.rzi" + type},
                                                                       {"rint", "cvt.rni" + type},
                                                                       {"nearbyint", "cvt.rni" + type},
                                                                       {"llrint", "cvt.rni.s64"}})
    table[name + suffix] = arithmetic_of(opcode + type);
}

Table all_functions() {
  Table table{
      {"saturatef", lanewise([](float x) { return x > 0 ? std::min(x, 1.0F) : 0.0F; })},
      {"fdividef", arithmetic_of("div.f32")},
      {"ffs", lanewise([](U32 x) { return x == 0 ? 0 : std::countr_zero(x) + 1; })},
      {"ffsll", lanewise([](Word x) { return x == 0 ? 0 : std::countr_zero(x) + 1; })},
      {"mul24", lanewise([](U32 a, U32 b) { return extended(a, 3, true) * extended(b, 3, true); })},
      {"umul24", lanewise([](U32 a, U32 b) { return extended(a, 3, false) * extended(b, 3, false); })},
      {"hadd", lanewise([](int a, int b) { return (std::int64_t{a} + b) >> 1; })},
      {"rhadd", lanewise([](int a, int b) { return (std::int64_t{a} + b + 1) >> 1; })},
      {"uhadd", lanewise([](U32 a, U32 b) { return (Word{a} + b) >> 1; })},
      {"urhadd", lanewise([](U32 a, U32 b) { return (Word{a} + b + 1) >> 1; })},
      {"double2hiint", lanewise([](Word bits) { return bits >> 32; })},
      {"hiloint2double", lanewise([](U32 high, U32 low) { return Word{high} << 32 | low; })},
      {"byte_perm", lanewise([](U32 low, U32 high, U32 choices) {
         U32 result = 0;
         for (int i = 0; i < 4; ++i)
           result |= ((Word{high} << 32 | low) >> 8 * (choices >> 4 * i & 7) & 255) << 8 * i;
         return result;
       })}};
  for (const auto& [name, opcode] : std::map<std::string, std::string_view>{
           {"abs", "abs.s32"},        {"llabs", "abs.s64"},       {"min", "min.s32"},
           {"max", "max.s32"},        {"umin", "min.u32"},        {"umax", "max.u32"},
           {"llmin", "min.s64"},      {"llmax", "max.s64"},       {"ullmin", "min.u64"},
           {"ullmax", "max.u64"},     {"popc", "popc.b32"},       {"popcll", "popc.b64"},
           {"clz", "clz.b32"},        {"clzll", "clz.b64"},       {"brev", "brev.b32"},
           {"brevll", "brev.b64"},    {"mulhi", "mul.hi.s32"},    {"umulhi", "mul.hi.u32"},
           {"mul64hi", "mul.hi.s64"}, {"umul64hi", "mul.hi.u64"}, {"sad", "sad.s32"},
           {"usad", "sad.u32"},       {"double2loint", "mov.b32"}})
    table[name] = arithmetic_of(opcode);
  add_functions<float>(table, "f");
  add_functions<double>(table, "");
  return table;
}

/// The instruction for an intrinsic such as "fadd_rz" or "float2int_rd", less its ending.
std::string rounded_opcode(const std::string& name, const std::string& rounding) {
  static const std::map<std::string, std::string> types{{"float", ".f32"}, {"double", ".f64"},
                                                        {"int", ".s32"},   {"uint", ".u32"},
                                                        {"ll", ".s64"},    {"ull", ".u64"}};
  if (const std::size_t two = name.find('2'); two != std::string::npos) {
    const auto from = types.find(name.substr(0, two));
    const auto to = types.find(name.substr(two + 1));
    return from == types.end() || to == types.end() ? "" : "cvt" + rounding + to->second + from->second;
  }
  if (name.starts_with("fma")) return "fma" + rounding + (name == "fma" ? ".f64" : ".f32");
  return name.substr(1) + rounding + (name[0] == 'd' ? ".f64" : ".f32");
}

}  // namespace

Arithmetic library_function(std::string_view name) {
  if (!name.starts_with("__nv_")) return {};
  name.remove_prefix(name.starts_with("__nv_fast_") ? 10 : 5);
  if (name.find("_as_") != std::string_view::npos) return arithmetic_of("mov.b64");
  for (const auto& [ending, rounding] :
       {std::pair{"_rn", ".rn"}, {"_rz", ".rz"}, {"_rd", ".rm"}, {"_ru", ".rp"}}) {
    if (name.ends_with(ending))
      return arithmetic_of(rounded_opcode(std::string(name, 0, name.size() - 3), rounding));
  }
  static const Table table = all_functions();
  const auto found = table.find(name);
  return found == table.end() ? Arithmetic() : found->second;
}

}  // namespace gx::sim
