#include "compute/core/random.h"

#include <cmath>

namespace gx {
namespace {

// Twelve uniform values have variance 1. Unlike Box-Muller, their sum needs no maths library,
// whose last bit differs between machines.
double normal(Random random, Index index) {
  double sum = -6;
  for (int term = 0; term < 12; ++term) sum += random.unit(index * 12 + term);
  return sum;
}

template <class T>
T element(Distribution distribution, Random random, Index index) {
  constexpr bool whole = std::is_integral_v<T>;
  switch (distribution) {
    case Distribution::uniform:
      return whole ? static_cast<T>(random.bits(index)) : static_cast<T>(2 * random.unit(index) - 1);
    case Distribution::normal:
      return static_cast<T>(whole ? std::round(1000 + 100 * normal(random, index)) : normal(random, index));
    case Distribution::digits:
      return static_cast<T>(random.bits(index) % 10);
    case Distribution::ramp:
      return static_cast<T>(index + 1);
    case Distribution::ones:
      break;
  }
  return 1;
}

}  // namespace

double generate_real(Distribution distribution, Random random, Index index) {
  return element<double>(distribution, random, index);
}

Array generate(ElementType type, const Shape& shape, Distribution distribution, Random random,
               const std::stop_token& stop) {
  return visit_type(type, [&]<class T>(T) {
    return tabulate<T>(shape, stop, [&](Index i) { return element<T>(distribution, random, i); });
  });
}

}  // namespace gx
