#pragma once

#include <stop_token>

#include "compute/core/array.h"
#include "compute/core/parallel.h"

namespace gx {

/// A counter-based generator: element i depends on the seed, the stream and i alone, so every
/// machine and every number of threads gives the same inputs.
class Random {
 public:
  constexpr Random(Index seed, Index stream) : key_(mix(mix(seed) + stream)) {}

  [[nodiscard]] constexpr std::uint64_t bits(Index index) const { return mix(key_ + index * golden_ratio); }
  /// In [0, 1).
  [[nodiscard]] constexpr double unit(Index index) const {
    return static_cast<double>(bits(index) >> 11) * 0x1p-53;
  }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

  // SplitMix64 (Steele, Lea and Flood, 2014).
  static constexpr std::uint64_t mix(std::uint64_t value) {
    value += golden_ratio;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
  }

  std::uint64_t key_;
};

/// In the order of the `distribution` parameter's choices.
enum class Distribution : std::uint8_t { uniform, normal, digits, ramp, ones };

/// Independent values around zero, whose rounding errors cancel instead of piling up.
constexpr bool is_noise(Distribution distribution) {
  return distribution == Distribution::uniform || distribution == Distribution::normal;
}

/// An array whose element i is `element(i)`.
template <class T, class Element>
Array tabulate(const Shape& shape, const std::stop_token& stop, const Element& element) {
  Array array(type_of<T>, shape);
  T* values = array.writable<T>();
  for_each_chunk(array.size(), 1 << 16, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) values[i] = static_cast<T>(element(i));
  });
  return array;
}

/// Element `index` of a generated array of floats, before it is rounded to their type.
double generate_real(Distribution distribution, Random random, Index index);
Array generate(ElementType type, const Shape& shape, Distribution distribution, Random random,
               const std::stop_token& stop);

}  // namespace gx
