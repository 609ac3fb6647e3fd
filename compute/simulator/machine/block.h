// A block's warps, and the barrier at which they wait for each other.
#pragma once

#include "compute/simulator/machine/warp.h"

namespace gx::sim {

class Block {
 public:
  Block(LaunchContext& launch, std::size_t slot);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block() = default;

  void start(std::uint64_t index);
  /// Gives each warp a turn. Returns the liveliest warp's state, which is never `blocked`.
  Warp::State run();
  /// Ends the launch, with a fault of the lanes that are running.
  [[noreturn]] void give_up(Finding::Kind kind, const std::string& text);

 private:
  void check_collectives();
  void check_barrier(Warp& first);
  void release_barrier();

  LaunchContext& launch_;
  BlockContext context_;
  std::vector<Warp> warps_;
};

}  // namespace gx::sim
