// A value for each lane of a warp.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace gx::sim {

constexpr int warp_size = 32;

/// A bit for each lane.
using Mask = std::uint32_t;
constexpr Mask all_lanes = ~Mask{0};
constexpr Mask only(int lane) { return Mask{1} << lane; }
constexpr int first_of(Mask lanes) { return std::countr_zero(lanes); }

/// A register of any type. A narrower value lies in the low bits.
using Word = std::uint64_t;
using Lanes = std::array<Word, warp_size>;

/// The lanes go in order.
template <class Work>
[[gnu::always_inline]] inline void for_lanes(Mask lanes, const Work& work) {
  if (lanes == all_lanes) {
    for (int lane = 0; lane < warp_size; ++lane) work(lane);  // the compiler can vectorise this one
  } else {
    for (; lanes != 0; lanes &= lanes - 1) work(first_of(lanes));
  }
}

template <class Test>
[[gnu::always_inline]] inline Mask lanes_where(Mask lanes, const Test& test) {
  Mask found = 0;
  for_lanes(lanes, [&](int lane) { found |= static_cast<Mask>(test(lane)) << lane; });
  return found;
}

template <class T>
T value_of(Word word) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(static_cast<std::uint32_t>(word));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(word);
  else if constexpr (std::is_same_v<T, bool>)
    return (word & 1) != 0;
  else
    return static_cast<T>(word);
}

template <class T>
Word word_of(T value) {
  // A GPU's f32 arithmetic gives only this NaN, where the host's may give one that prints as -nan.
  constexpr std::uint32_t nan = 0x7FFFFFFF;
  if constexpr (std::is_same_v<T, float>)
    return std::isnan(value) ? nan : std::bit_cast<std::uint32_t>(value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<Word>(value);
  else
    return static_cast<Word>(value);
}

/// The low `bytes` of a word, as a whole word.
constexpr Word extended(Word word, int bytes, bool is_signed) {
  const int spare = 64 - 8 * bytes;
  return is_signed ? static_cast<std::int64_t>(word << spare) >> spare : word << spare >> spare;
}

}  // namespace gx::sim
