// The interpreter only executes. Checks and counts are observers of these events.
#pragma once

#include "compute/simulator/code/instruction.h"
#include "compute/simulator/memory/region.h"

namespace gx::sim {

class Warp;

constexpr MemoryUse use_of(Op op) {
  return op == Op::load ? MemoryUse::load : op == Op::store ? MemoryUse::store : MemoryUse::atomic;
}

/// The lanes of one instruction that reached one region of shared or global memory.
struct Access {
  const Instruction& instruction;
  Region& region;
  Mask lanes;
  const Lanes& addresses;
  /// Those that wrote what was already there.
  Mask unchanged = 0;

  [[nodiscard]] std::int64_t offset(int lane) const { return addresses[lane] - region.address; }
};

/// One lane's access to where it has nothing. A load gives zero, and a store is lost.
struct Stray {
  const Instruction& instruction;
  int lane;
  Address address;
  /// What it seems to have been meant for, if anything: a region or a local variable.
  const Region* region = nullptr;
  const Object* local = nullptr;
};

/// Anything else that the interpreter meets and a program should not do.
struct Fault {
  Finding::Kind kind;
  Mask lanes;
  /// Goes on from the name of the first lane's thread: "divides by zero."
  std::string text;
  Finding::Severity severity = Finding::Severity::error;
  PlaceId other = 0;
  /// Faults of one kind and subject are one bug.
  std::string subject;
  /// Unless set, where the lanes are.
  PlaceId place = 0;
};

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// Comes before each instruction.
  virtual void executes(const Warp& /*warp*/, const Instruction& /*instruction*/, Mask /*lanes*/) {}
  virtual void accessed(const Warp& /*warp*/, const Access& /*access*/) {}
  virtual void strayed(const Warp& /*warp*/, const Stray& /*stray*/) {}
  virtual void misaligned(const Warp& /*warp*/, const Stray& /*stray*/) {}
  /// `offset` is within the variable.
  virtual void read_unset(const Warp& /*warp*/, Mask /*lanes*/, const Object& /*local*/,
                          std::int64_t /*offset*/, int /*bytes*/) {}
  /// Only for a launch that asks for it. `offset` is within the variable.
  virtual void assigned(const Warp& /*warp*/, Mask /*lanes*/, const Object& /*local*/,
                        std::int64_t /*offset*/, int /*bytes*/, const Lanes& /*values*/) {}
  virtual void faulted(const Warp& /*warp*/, const Fault& /*fault*/) {}

  /// These two name the block by one of its warps.
  virtual void block_started(const Warp& /*warp*/) {}
  virtual void block_synchronised(const Warp& /*warp*/) {}
  virtual void lanes_synchronised(const Warp& /*warp*/, Mask /*lanes*/) {}
  virtual void fenced(const Warp& /*warp*/) {}
  /// It keeps reading at that place, as if it waited for another thread.
  virtual void polls(PlaceId /*place*/) {}
};

}  // namespace gx::sim
