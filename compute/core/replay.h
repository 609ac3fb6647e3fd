// What the threads of a simulated launch did, as the source has it: the optimiser has moved nothing.
// One block is recorded step by step. Of the others there is only a tally for each cell.
#pragma once

#include "compute/core/array.h"
#include "compute/core/simulation.h"

namespace gx {

struct Replay {
  static constexpr int warp_size = 32;
  /// A bit for each lane of a warp.
  using Lanes = std::uint32_t;

  /// Who used a cell. Nobody did unless `place` is set.
  struct Visit {
    std::uint32_t launch = 0;
    std::uint32_t block = 0;
    std::uint16_t thread = 0;
    std::uint16_t place = 0;
  };
  struct Cell {
    /// These three are of the launch in focus.
    std::uint32_t reads = 0;
    std::uint32_t writes = 0;
    Visit first_reader;
    /// In any launch.
    Visit last_writer;
  };
  /// An allocation, a variable on the device, or a shared variable of the block in focus.
  struct Memory {
    std::string name;
    bool is_shared = false;
    /// By the launch in focus.
    bool is_used = false;
    std::uint64_t address = 0;
    Index cell_bytes = 4;
    Index size = 0;
    /// The cells in a row, or 0 if that is not known.
    Index columns = 0;
    /// Empty if there are too many.
    std::vector<Cell> cells;
    /// Its place among a problem's buffers, if it is one.
    std::optional<std::size_t> slot;
  };

  /// Some lanes of a warp run one line.
  struct Step {
    Lanes lanes = 0;
    std::uint16_t warp = 0;
    std::uint16_t place = 0;
    /// The calls that it is inside, and the barriers that the block has passed.
    std::uint32_t depth = 0;
    std::uint32_t barriers = 0;
  };
  struct Access {
    std::uint32_t step = 0;
    Lanes lanes = 0;
    std::uint16_t memory = 0;
    MemoryUse use = MemoryUse::load;
    std::uint8_t bytes = 0;
    /// In bytes, for each lane that takes part.
    std::array<std::uint32_t, warp_size> offsets{};
  };

  struct Variable {
    enum class Kind : std::uint8_t { whole, natural, real, truth, pointer };
    std::string name;
    Kind kind = Kind::whole;
    int bytes = 4;
    /// Of its declaration.
    int line = 0;
  };
  struct Assignment {
    std::uint32_t step = 0;
    Lanes lanes = 0;
    std::uint32_t variable = 0;
    std::uint32_t depth = 0;
    std::array<std::uint64_t, warp_size> bits{};
  };

  /// The launch may have been asked for in vain, and then there are no steps.
  Focus focus;
  /// The block ran on for longer than is recorded.
  bool is_cut_short = false;
  /// The first is a line that is not known.
  std::vector<Place> places{Place()};
  std::vector<Memory> memories;
  /// These three are in the order in which they happened.
  std::vector<Step> steps;
  std::vector<Access> accesses;
  std::vector<Assignment> assignments;
  std::vector<Variable> variables;
  /// The kernel's whole-number arguments, one of which may be a matrix's width.
  std::vector<Index> sizes;
};

constexpr bool has_lane(Replay::Lanes lanes, int lane) { return (lanes >> lane & 1) != 0; }

/// "(3,0)" within those sizes, or "3" if they have one dimension.
std::string coordinates_text(Index index, const std::array<unsigned, 3>& sizes);
/// "thread (3,0) of block 1"
std::string thread_text(const SimulatedLaunch& launch, Index block, int thread);
/// "thread 3 of block 1, on line 12", with the launch if there are several.
std::string visit_text(const Simulation& simulation, const Replay::Visit& visit);
/// Who last wrote a byte of one of a problem's buffers, or that nobody did. Empty if that is not known.
std::string writer_text(const Simulation& simulation, std::size_t slot, Index byte);

}  // namespace gx
