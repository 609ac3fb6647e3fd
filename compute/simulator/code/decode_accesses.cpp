// Loads, stores and atomics. An address means the same in every space, so the space that one names is
// ignored.
#include <fmt/format.h>

#include <span>

#include "compute/simulator/code/decoder.h"
#include "compute/simulator/code/narrow_float.h"

namespace gx::sim {
namespace {

using U32 = std::uint32_t;

template <class Narrow>
Arithmetic narrow_sum() {
  return lanewise(
      [](std::uint16_t a, std::uint16_t b) {
        return Narrow::narrowed(double{Narrow::widened(a)} + Narrow::widened(b));
      },
      1);
}

template <class T>
Arithmetic swap_if_equal() {
  return lanewise([](T old, T expected, T value) { return old == expected ? value : old; });
}

/// The new value, from the old one and the operands.
Arithmetic update_of(const Opcode& opcode) {
  if (opcode.has("exch")) return lanewise([](Word, Word value) { return value; });
  if (opcode.has("inc")) return lanewise([](U32 old, U32 limit) { return old >= limit ? 0 : old + 1; });
  if (opcode.has("dec"))
    return lanewise([](U32 old, U32 limit) { return old == 0 || old > limit ? limit : old - 1; });
  if (opcode.has("cas") && opcode.type.bytes == 2) return swap_if_equal<std::uint16_t>();
  if (opcode.has("cas")) return opcode.type.bytes == 4 ? swap_if_equal<U32>() : swap_if_equal<Word>();
  if (opcode.type.is_float() && opcode.type.bytes == 2)
    return opcode.type.kind == 'f' ? narrow_sum<Half>() : narrow_sum<BrainFloat>();
  for (const char* name : {"add", "min", "max", "and", "or", "xor"}) {
    if (opcode.has(name))
      return arithmetic_of(fmt::format("{}.{}{}", name, opcode.type.kind, 8 * opcode.type.bytes));
  }
  return {};
}

/// The statements round one that come from its own line.
std::span<const ptx::Statement> neighbours(const std::vector<ptx::Statement>& body,
                                           const ptx::Statement& middle) {
  const auto is_elsewhere = [&](const ptx::Statement& each) {
    return each.location.line != middle.location.line;
  };
  const auto here = body.begin() + (&middle - body.data());
  constexpr std::ptrdiff_t reach = 200;  // an unrolled loop may put thousands on a line
  const auto first =
      std::find_if(std::reverse_iterator(here),
                   std::reverse_iterator(here - std::min(reach, here - body.begin())), is_elsewhere);
  return {first.base(), std::find_if(here, here + std::min(reach, body.end() - here), is_elsewhere)};
}

}  // namespace

void Decoder::set_address(Instruction& instruction, const ptx::Operand& address) {
  instruction.base = source({address.name});
  instruction.offset = address.number;
}

/// One that is kept in a register.
void Decoder::access_parameter(const Opcode& opcode, const Slot& slot) {
  if (opcode.name == "st") return compute("mov.b64", slot.index, {source(operand(1))});
  const Operand to = target(operand(0));
  const std::int64_t skipped = operand(1).number;
  if (skipped != 0) compute("shr.u64", to, {slot.index, code_.constant(8 * skipped)});
  compute(fmt::format("cvt.u64.{}{}", opcode.type.kind == 's' ? 's' : 'u', 8 * opcode.type.bytes), to,
          {skipped == 0 ? slot.index : to});
}

void Decoder::access(const Opcode& opcode) {
  const bool loads = opcode.name != "st";
  const ptx::Operand& address = operand(loads ? 1 : 0);
  const ptx::Operand& values = operand(loads ? 0 : 1);
  const std::span items = values.items.empty() ? std::span(&values, 1) : std::span(values.items);
  if (opcode.type.bytes == 0 || items.size() > 4 || statement_->operands.size() != 2) refuse();

  if (const Slot* slot = scope_.slot(address.name); slot != nullptr && slot->bytes == 0)
    return access_parameter(opcode, *slot);

  Instruction instruction{.op = loads ? Op::load : Op::store,
                          .width = static_cast<std::uint8_t>(opcode.type.bytes),
                          .count = static_cast<std::uint8_t>(items.size()),
                          .is_signed = opcode.type.kind == 's',
                          .is_volatile = opcode.has("volatile") || opcode.has("relaxed") ||
                                         opcode.has("acquire") || opcode.has("release")};
  for (std::size_t i = 0; i < items.size(); ++i)
    (loads ? instruction.to : instruction.from).at(i) = loads ? target(items[i]) : source(items[i]);
  if (const auto offset = scope_.frame_offset(address);
      offset && *offset >= 0 && *offset + instruction.bytes() <= function_.frame_bytes) {
    instruction.op = loads ? Op::load_frame : Op::store_frame;
    instruction.offset = *offset;
    instruction.target = scope_.variable_at(*offset);
  } else {
    set_address(instruction, address);
    instruction.piece = piece_of(instruction, loads ? 1 : 0);
  }
  if (opcode.has("release")) emit({.op = Op::fence});
  emit(instruction);
}

/// The halves come from the same column of the source, and the lower is 8 bytes wide.
Piece Decoder::piece_of(const Instruction& access, std::size_t address) const {
  if (access.bytes() > 8) return Piece::whole;
  const ptx::Operand& own = operand(address);
  for (const ptx::Statement& other : neighbours(function_.syntax->body, *statement_)) {
    if (other.location != statement_->location ||
        other.opcode.substr(0, 3) != statement_->opcode.substr(0, 3) || other.operands.size() != 2 ||
        other.operands[address].name != own.name)
      continue;
    const std::int64_t distance = other.operands[address].number - own.number;
    const std::size_t values = std::max<std::size_t>(1, other.operands[1 - address].items.size());
    if (distance == 8 && access.bytes() == 8) return Piece::lower;
    if (distance == -8 && Opcode(other.opcode).type.bytes * values == 8) return Piece::upper;
  }
  return Piece::whole;
}

void Decoder::atomic(const Opcode& opcode) {
  Instruction instruction{.op = Op::atomic,
                          .width = static_cast<std::uint8_t>(opcode.type.bytes),
                          .is_signed = opcode.type.kind == 's',
                          .is_volatile = !opcode.has("min") && !opcode.has("max"),
                          .overwrites = opcode.has("exch"),
                          .arithmetic = update_of(opcode)};
  if (instruction.arithmetic.run == nullptr || instruction.width == 0) refuse();
  const std::size_t address = opcode.name == "atom" ? 1 : 0;
  instruction.to[0] = address == 1 ? target(operand(0)) : scope_.temporary();
  set_address(instruction, operand(address));
  for (std::size_t i = 1; i < instruction.arithmetic.sources; ++i)
    instruction.from.at(i) = source(operand(address + i));
  emit(instruction);
}

}  // namespace gx::sim
