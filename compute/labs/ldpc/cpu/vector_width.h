// Builds a function once for each width of vector register. Unlike GX_VECTOR_CLONES, this tells the function
// its width, so that it can keep whole registers from one loop to the next.
#pragma once

#include <type_traits>

namespace gx::ldpc {

/// In bytes.
inline constexpr int widest_vector = 64;

/// A register's worth of T, at any address. Its operators work on each lane.
template <class T, int bytes>
struct VectorOf {
  using Type [[gnu::vector_size(bytes), gnu::aligned(1), gnu::may_alias]] = T;

  static Type& at(T* first) { return *reinterpret_cast<Type*>(first); }
};

#ifdef __x86_64__
inline int native_vector_width() {
  if (__builtin_cpu_supports("avx512bw")) return 64;
  return __builtin_cpu_supports("avx2") ? 32 : 16;
}

[[gnu::flatten, gnu::target("avx512bw")]] auto with_avx512(const auto& function) {
  return function(std::integral_constant<int, 64>());
}

[[gnu::flatten, gnu::target("avx2")]] auto with_avx2(const auto& function) {
  return function(std::integral_constant<int, 32>());
}
#else
inline int native_vector_width() { return 16; }
#endif

/// Calls function(bytes), with bytes as a constant. The CPU must have registers of that width.
auto with_vector_width([[maybe_unused]] int bytes, const auto& function) {
#ifdef __x86_64__
  if (bytes == 64) return with_avx512(function);
  if (bytes == 32) return with_avx2(function);
#endif
  return function(std::integral_constant<int, 16>());
}

}  // namespace gx::ldpc
