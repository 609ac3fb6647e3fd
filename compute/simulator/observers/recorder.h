// Watches the unoptimised code of each launch in turn, and makes a Replay of it.
#pragma once

#include "compute/core/replay.h"
#include "compute/simulator/machine/warp.h"
#include "compute/simulator/observers/names.h"

namespace gx::sim {

class Recorder : public Observer {
 public:
  explicit Recorder(Focus focus) { replay_.focus = focus; }

  /// Comes before each launch. Returns whether it is the one in focus.
  bool begin(const Function& kernel, const Shape& shape, const Arguments& arguments, const Linkage& linkage);
  Replay finish();

  void executes(const Warp& warp, const Instruction& instruction, Mask lanes) override;
  void accessed(const Warp& warp, const Access& access) override;
  void assigned(const Warp& warp, Mask lanes, const Object& local, std::int64_t offset, int bytes,
                const Lanes& values) override;
  void block_synchronised(const Warp& warp) override;

 private:
  [[nodiscard]] bool is_in_focus(const Warp& warp) const;
  /// Whether what this warp does now belongs to the latest step.
  bool is_recording(const Warp& warp);
  std::uint16_t memory_of(const Access& access);
  void tally(const Warp& warp, const Access& access, Replay::Memory& memory, int bytes) const;

  Replay replay_;
  const Linkage* linkage_ = nullptr;
  Names names_{{}, {}};
  std::int64_t launch_ = -1;
  std::uint32_t barriers_ = 0;
  const Instruction* previous_ = nullptr;
  Index cells_ = 0;
  std::map<Address, std::uint16_t> memories_;
  /// By their lines, names and types.
  std::map<std::tuple<int, std::string, const ptx::Type*>, std::uint32_t> variables_;
};

}  // namespace gx::sim
