// PTX made ready to run: names have become numbers, and each operand is a register or a constant.
#pragma once

#include <set>

#include "compute/simulator/code/arithmetic.h"
#include "compute/simulator/ptx/source_names.h"

namespace gx::sim {

/// A register of the running function, or if negative, the complement of a constant's index.
using Operand = std::int32_t;
/// An index into Linkage::places. 0 stands for a line outside the user's files.
using PlaceId = std::uint32_t;

enum class Op : std::uint8_t {
  compute,
  special,
  /// Of a local variable.
  frame_address,
  /// These two have an offset into the function's frame, and the next three an address.
  load_frame,
  store_frame,
  load,
  store,
  atomic,
  fence,
  builtin,
  /// The kernel's source says `return` here.
  note_return,
  branch,
  call,
  leave,
  exit,
  barrier,
  collective
};

/// The first four have an x, a y and a z.
enum class Special : std::uint8_t {
  thread,
  block_size,
  block,
  grid_size,
  lane,
  warp,
  lanes_below,
  active,
  clock
};
enum class Builtin : std::uint8_t { print, failed_assert, trap, allocate, free, bad_index, bad_alignment };
enum class Barrier : std::uint8_t { plain, count, all, any };
enum class Collective : std::uint8_t {
  sync,
  from_lane,
  up,
  down,
  butterfly,
  ballot,
  all,
  any,
  uniform,
  match,
  reduce
};
/// clang splits the copy of a 16-byte vector, which nvcc leaves whole.
enum class Piece : std::uint8_t { whole, lower, upper };

struct Instruction {
  Op op = Op::compute;
  /// A Special, Builtin, Barrier or Collective.
  std::uint8_t variant = 0;
  /// An access moves `count` values of `width` bytes.
  std::uint8_t width = 0;
  std::uint8_t count = 1;
  bool is_signed = false;
  /// Also set for an atomic that a loop might wait on.
  bool is_volatile = false;
  Piece piece = Piece::whole;
  /// An atomic whose new value does not build on the old.
  bool overwrites = false;
  bool compares = false;
  /// By a whole number, which may be zero.
  bool divides = false;
  /// A branch is taken where its `base` is this.
  bool taken_if = true;
  /// A branch's predicate, an access's address, or the lanes that a collective names.
  Operand base = 0;
  std::array<Operand, 4> to{};
  std::array<Operand, 4> from{};
  std::int64_t offset = 0;
  /// A branch's instruction, a call's CallSite, or the Object that lies at a frame offset.
  std::uint32_t target = 0;
  PlaceId place = 0;
  Arithmetic arithmetic;

  template <class Variant>
  [[nodiscard]] Variant as() const {
    return static_cast<Variant>(variant);
  }
  [[nodiscard]] int bytes() const { return width * count; }
};

/// A shared variable, a local one, or a whole frame where its variables are not known.
struct Object {
  std::string name;
  const ptx::Type* type = nullptr;
  /// Within its frame.
  std::int64_t offset = 0;
  std::int64_t bytes = 0;
  /// Of a local variable's declaration.
  int line = 0;
};

/// Where a parameter or a result lies: a register, or with `bytes`, an offset into the frame.
struct Slot {
  std::int32_t index = 0;
  std::int32_t bytes = 0;
};

struct Function {
  const ptx::Function* syntax = nullptr;
  std::uint32_t entry = 0;
  std::uint32_t registers = 0;
  std::uint32_t frame_bytes = 0;
  std::vector<Slot> parameters;
  std::optional<Slot> result;
  /// The source's, where they are known.
  std::vector<ptx::SourceVariable> named_parameters;
  std::set<const Function*> callees;
  std::set<std::uint32_t> shared_objects;
};

struct CallSite {
  const Function* caller = nullptr;
  /// Null for a call through the pointer in the instruction's `base`.
  const Function* callee = nullptr;
  std::vector<Slot> arguments;
  std::optional<Slot> result;
};

}  // namespace gx::sim
