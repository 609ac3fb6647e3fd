// Counts what makes a GPU slow, line by line.
#pragma once

#include <unordered_map>

#include "compute/simulator/machine/warp.h"

namespace gx::sim {

/// The halves of a vector count as one access, which is put down to the lower.
int counted_bytes(const Access& access);

class Counter : public Observer {
 public:
  explicit Counter(const Linkage& linkage) : places_(linkage.places), counts_(places_.size()) {}

  void executes(const Warp& warp, const Instruction& instruction, Mask lanes) override;
  void accessed(const Warp& warp, const Access& access) override;
  void block_synchronised(const Warp& warp) override { ++counts_[warp.place()].barriers; }

  void add_to(SimulatedLaunch& launch) const;

 private:
  void count_atomics(const Warp& warp, const Access& access, Counts& counts);

  const std::vector<Place>& places_;
  std::vector<Counts> counts_;
  /// The last thread to use an atomic on each address.
  std::unordered_map<Address, ThreadId> atomic_users_;
};

}  // namespace gx::sim
