// The interpreter: 32 threads that take each instruction together.
#pragma once

#include "compute/simulator/machine/context.h"
#include "compute/simulator/machine/frames.h"
#include "compute/simulator/machine/paths.h"

namespace gx::sim {

class Warp {
 public:
  /// From the least lively to the most.
  enum class State : std::uint8_t { finished, blocked, polling, running };

  Warp(LaunchContext& launch, BlockContext& block, int number)
      : launch_(launch), block_(block), number_(number) {}

  /// For the block that its context now names.
  void start();
  /// Goes on until it must wait for other warps, or has had its turn. Throws EarlyEnd.
  State run();

  [[nodiscard]] const BlockContext& block() const { return block_; }
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] ThreadId thread(int lane) const {
    return {block_.index, static_cast<unsigned>(number_ * warp_size + lane)};
  }
  /// The user's line that the path in hand has reached, and its operands there.
  [[nodiscard]] PlaceId place() const { return place_of(*path_); }
  /// The calls that it is inside.
  [[nodiscard]] std::size_t depth() const { return path_->callers.size(); }
  [[nodiscard]] const Lanes& value(Operand operand) const {
    return operand < 0 ? launch_.code.constants[~operand] : window_[operand];
  }

 private:
  friend class Block;

  // warp.cpp
  void take_up(Path& path);
  void follow(std::uint32_t until);
  void compute(const Instruction& instruction);
  void special(const Instruction& instruction);
  bool branch(const Instruction& instruction);
  void call(const Instruction& instruction);
  void leave();
  void open_frame(const Function& function, const Position& at, Mask lanes);
  void pass(Slot from, const Position& source, Slot to, const Position& target, Mask lanes);
  [[nodiscard]] const Function& callee_of(const Instruction& instruction, const Position& at, int lane) const;
  [[nodiscard]] PlaceId place_of(const Path& path) const;
  [[nodiscard]] const Instruction& instruction_of(const Path& path) const {
    return launch_.code.instructions[path.at.pc];
  }
  [[nodiscard]] Mask living() const;
  void report(const Fault& fault) const { launch_.observer.faulted(*this, fault); }
  [[noreturn]] void halt(const Fault& fault, Ending ending) const;

  // warp_memory.cpp
  void access(const Instruction& instruction);
  void access_frame(const Instruction& instruction, std::uint32_t frame, std::uint32_t object,
                    std::int64_t offset, Mask lanes);
  void access_local(const Instruction& instruction, Address address, Mask lanes);
  void access_region(Access access);
  void read(const Access& access);
  Mask write(const Access& access);
  void stray(const Stray& stray);
  Region* region_near(Address address);
  /// Reads with no observer's knowledge. What is not there reads as zero.
  Word peek(Address address, int bytes, int lane);

  // warp_collectives.cpp
  bool release_collectives();
  void exchange(const Instruction& instruction, const Lanes& offered, Mask arrived);
  void shuffle(const Instruction& instruction, const Lanes& offered, Mask arrived);

  // warp_builtins.cpp
  void builtin(const Instruction& instruction);
  void note_bad_index(const Instruction& instruction);
  void manage_heap(const Instruction& instruction, int lane);
  std::string text_at(Address address, int lane);

  LaunchContext& launch_;
  BlockContext& block_;
  int number_;
  /// The lanes that the block has threads for, those that left by `return`, and those whose leaving a barrier
  /// has dealt with.
  Mask present_ = 0;
  Mask returned_ = 0;
  Mask missed_ = 0;
  std::vector<Path> paths_;
  std::vector<Lanes> registers_;
  Frames frames_;

  Path* path_ = nullptr;
  /// Its function's registers.
  Lanes* window_ = nullptr;
  int turns_left_ = 0;
  /// Reads of what another thread might change, since this warp last changed anything.
  int polls_ = 0;
  PlaceId polled_ = 0;
  /// An index out of range does no harm unless it is used.
  std::optional<std::pair<PlaceId, Fault>> bad_index_;
};

}  // namespace gx::sim
