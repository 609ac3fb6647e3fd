#include "compute/simulator/machine/shape.h"

#include <fmt/format.h>

namespace gx::sim {
namespace {

std::string place_in(std::uint64_t index, const Sizes& sizes) {
  const auto [x, y, z] = coordinates(index, sizes);
  if (sizes[2] > 1) return fmt::format("({},{},{})", x, y, z);
  return sizes[1] > 1 ? fmt::format("({},{})", x, y) : std::to_string(x);
}

}  // namespace

std::string Shape::name(ThreadId id, std::uint64_t known_block) const {
  const std::string thread = "thread " + place_in(id.thread, block);
  return blocks() == 1 || id.block == known_block ? thread : thread + " of block " + place_in(id.block, grid);
}

}  // namespace gx::sim
