#include "compute/simulator/observers/recorder.h"

#include <dwarf.h>

#include <cstring>

#include "compute/simulator/observers/counter.h"

namespace gx::sim {
namespace {

/// These keep a replay under about 70 MB.
constexpr std::size_t most_steps = 200'000;
constexpr std::size_t most_accesses = 80'000;
constexpr std::size_t most_assignments = 80'000;
constexpr Index most_cells = 1 << 20;
constexpr std::uint16_t most_memories = 1000;

using Type = ptx::Type;

Replay::Variable::Kind kind_of(const Type& leaf) {
  using enum Replay::Variable::Kind;
  if (leaf.kind == Type::Kind::pointer) return pointer;
  if (leaf.encoding == DW_ATE_float) return real;
  if (leaf.encoding == DW_ATE_boolean) return truth;
  return leaf.encoding == DW_ATE_unsigned || leaf.encoding == DW_ATE_unsigned_char ? natural : whole;
}

/// A cell is a number of the declared type, or smaller if the kernel takes that apart.
Replay::Memory describe(const Named& named, const Access& access) {
  const Region& region = access.region;
  const Type* leaf = named.type == nullptr ? nullptr : ptx::leaf_at(*named.type, 0);
  const Index width = access.instruction.width;
  Replay::Memory memory{
      .is_shared = region.kind == Region::Kind::shared,
      .address = region.address,
      .cell_bytes = leaf != nullptr && leaf->bytes > 0 ? std::min(leaf->bytes, width) : width};
  memory.size = region.bytes / memory.cell_bytes;
  const Type* row = named.type;
  while (row != nullptr && row->kind == Type::Kind::array && row->inner->kind == Type::Kind::array)
    row = row->inner, memory.columns = row->bytes / memory.cell_bytes;
  return memory;
}

std::string name_of(const Named& named, const Region& region) {
  if (named.name.empty()) return named.title();
  return named.address == region.address ? named.name : "the array that holds " + named.name;
}

}  // namespace

bool Recorder::begin(const Function& kernel, const Shape& shape, const Arguments& arguments,
                     const Linkage& linkage) {
  linkage_ = &linkage;
  names_ = Names(kernel, arguments);
  if (++launch_ != replay_.focus.launch) return false;
  if (std::cmp_greater_equal(replay_.focus.block, shape.blocks())) replay_.focus.block = 0;
  for (std::size_t i = 0; i < std::min(arguments.size(), kernel.named_parameters.size()); ++i) {
    const Type& type = *kernel.named_parameters[i].type;
    if (type.encoding != DW_ATE_signed && type.encoding != DW_ATE_unsigned) continue;
    std::memcpy(&replay_.sizes.emplace_back(), arguments[i].data(),
                std::min(sizeof(Index), arguments[i].size()));
  }
  return true;
}

Replay Recorder::finish() {
  if (linkage_ != nullptr) replay_.places = linkage_->places;
  return std::move(replay_);
}

bool Recorder::is_in_focus(const Warp& warp) const {
  return launch_ == replay_.focus.launch && std::cmp_equal(warp.block().index, replay_.focus.block);
}

bool Recorder::is_recording(const Warp& warp) {
  if (!is_in_focus(warp) || replay_.is_cut_short) return false;
  replay_.is_cut_short = replay_.steps.size() == most_steps || replay_.accesses.size() == most_accesses ||
                         replay_.assignments.size() == most_assignments;
  return !replay_.is_cut_short;
}

// A step lasts for as long as the same lanes stay on one line, and do not go round a loop.
void Recorder::executes(const Warp& warp, const Instruction& instruction, Mask lanes) {
  if (!is_recording(warp)) return;
  const Replay::Step last = replay_.steps.empty() ? Replay::Step() : replay_.steps.back();
  const bool is_same_warp =
      !replay_.steps.empty() && last.warp == warp.number() && last.barriers == barriers_;
  // What a function of CUDA's own does, such as blockDim.x or expf, belongs to the line that called it.
  if (instruction.place == 0 && is_same_warp) return;
  const Replay::Step step{lanes, static_cast<std::uint16_t>(warp.number()),
                          static_cast<std::uint16_t>(warp.place()), static_cast<std::uint32_t>(warp.depth()),
                          barriers_};
  const bool goes_back = std::exchange(previous_, &instruction) > &instruction;
  const bool goes_on = is_same_warp && step.depth == last.depth && !goes_back;
  if (goes_on && last.place == 0) replay_.steps.back().place = step.place;  // a kernel's first instructions
  if (!goes_on || step.place != replay_.steps.back().place || lanes != last.lanes)
    replay_.steps.push_back(step);
}

void Recorder::block_synchronised(const Warp& warp) { barriers_ += is_in_focus(warp) ? 1 : 0; }

std::uint16_t Recorder::memory_of(const Access& access) {
  const Region& region = access.region;
  const auto [found, is_new] = memories_.try_emplace(region.address, replay_.memories.size());
  const bool takes_name =
      is_new || (launch_ == replay_.focus.launch && !replay_.memories[found->second].is_used);
  if (!takes_name) return found->second;
  const Named named = names_.of(region, access.addresses[first_of(access.lanes)]);
  Replay::Memory& memory =
      is_new ? replay_.memories.emplace_back(describe(named, access)) : replay_.memories[found->second];
  if (is_new && cells_ + memory.size <= most_cells) cells_ += memory.size, memory.cells.resize(memory.size);
  memory.name = name_of(named, region);
  memory.is_used = launch_ == replay_.focus.launch;
  return found->second;
}

void Recorder::accessed(const Warp& warp, const Access& access) {
  const int bytes = counted_bytes(access);
  if (bytes == 0 || (access.region.kind == Region::Kind::shared && !is_in_focus(warp))) return;
  if (memories_.size() == most_memories && !memories_.contains(access.region.address)) return;
  const std::uint16_t memory = memory_of(access);
  tally(warp, access, replay_.memories[memory], bytes);
  if (!is_recording(warp)) return;
  Replay::Access& noted = replay_.accesses.emplace_back(
      Replay::Access{static_cast<std::uint32_t>(replay_.steps.size() - 1), access.lanes, memory,
                     use_of(access.instruction.op), static_cast<std::uint8_t>(bytes)});
  for_lanes(access.lanes, [&](int lane) { noted.offsets[lane] = access.offset(lane); });
}

void Recorder::tally(const Warp& warp, const Access& access, Replay::Memory& memory, int bytes) const {
  const Op op = access.instruction.op;
  const bool counts = launch_ == replay_.focus.launch;
  const auto place = static_cast<std::uint16_t>(warp.place());
  for_lanes(access.lanes, [&](int lane) {
    const ThreadId id = warp.thread(lane);
    const Replay::Visit visit{static_cast<std::uint32_t>(launch_), static_cast<std::uint32_t>(id.block),
                              static_cast<std::uint16_t>(id.thread), place};
    const Index end =
        std::min(divide_up(access.offset(lane) + bytes, memory.cell_bytes), std::ssize(memory.cells));
    for (Index i = access.offset(lane) / memory.cell_bytes; i < end; ++i) {
      Replay::Cell& cell = memory.cells[i];
      if (op != Op::load) cell.last_writer = visit, cell.writes += counts ? 1 : 0;
      if (op == Op::load && counts && cell.reads++ == 0) cell.first_reader = visit;
    }
  });
}

void Recorder::assigned(const Warp& warp, Mask lanes, const Object& local, std::int64_t offset, int bytes,
                        const Lanes& values) {
  if (local.type == nullptr || local.name.empty() || local.name.starts_with("__") || !is_recording(warp))
    return;
  const Type* leaf = ptx::leaf_at(*local.type, offset);
  // A function of CUDA's own has variables too, but no step.
  if (leaf == nullptr || leaf->bytes != bytes || warp.depth() != replay_.steps.back().depth) return;
  const std::string name = local.name + ptx::path_within(*local.type, offset, bytes);
  const auto [found, is_new] = variables_.try_emplace({local.line, name, leaf}, replay_.variables.size());
  if (is_new) replay_.variables.push_back({name, kind_of(*leaf), bytes, local.line});
  replay_.assignments.push_back({static_cast<std::uint32_t>(replay_.steps.size() - 1), lanes, found->second,
                                 static_cast<std::uint32_t>(warp.depth()), values});
}

}  // namespace gx::sim
