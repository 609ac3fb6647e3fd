// The sizes of a launch, and the names of its threads.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace gx::sim {

using Sizes = std::array<unsigned, 3>;

struct ThreadId {
  std::uint64_t block = 0;
  /// Within its block, with x running fastest.
  unsigned thread = 0;
};

struct Shape {
  Sizes grid{1, 1, 1};
  Sizes block{1, 1, 1};
  std::uint64_t dynamic_shared_bytes = 0;

  [[nodiscard]] std::uint64_t blocks() const { return std::uint64_t{grid[0]} * grid[1] * grid[2]; }
  [[nodiscard]] std::uint64_t block_threads() const { return std::uint64_t{block[0]} * block[1] * block[2]; }
  /// "thread (3,0) of block 1". The block goes unsaid where there is only one, or where it is `known_block`.
  [[nodiscard]] std::string name(ThreadId id, std::uint64_t known_block = ~std::uint64_t{0}) const;
};

constexpr Sizes coordinates(std::uint64_t index, const Sizes& sizes) {
  return {static_cast<unsigned>(index % sizes[0]), static_cast<unsigned>(index / sizes[0] % sizes[1]),
          static_cast<unsigned>(index / sizes[0] / sizes[1])};
}

}  // namespace gx::sim
