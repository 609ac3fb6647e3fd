// Operands, arithmetic, and what lanes do together.
#include <fmt/format.h>

#include "compute/simulator/code/decoder.h"
#include "compute/simulator/memory/addresses.h"

namespace gx::sim {
namespace {

template <class Variant>
Instruction of_variant(Op op, Variant variant) {
  return {.op = op, .variant = static_cast<std::uint8_t>(variant)};
}

/// Of "%tid.x" and its kin.
std::optional<Instruction> special_register(std::string_view name) {
  static const std::map<std::string_view, Special> specials{{"%tid", Special::thread},
                                                            {"%ntid", Special::block_size},
                                                            {"%ctaid", Special::block},
                                                            {"%nctaid", Special::grid_size},
                                                            {"%laneid", Special::lane},
                                                            {"%warpid", Special::warp},
                                                            {"%lanemask_lt", Special::lanes_below},
                                                            {"%clock", Special::clock},
                                                            {"%clock64", Special::clock}};
  const auto found = specials.find(name.substr(0, name.find('.')));
  if (found == specials.end()) return std::nullopt;
  Instruction instruction = of_variant(Op::special, found->second);
  instruction.offset = name.ends_with(".z") ? 2 : static_cast<int>(name.ends_with(".y"));
  return instruction;
}

bool is_unknown_special(std::string_view name) {
  constexpr std::array starts{"%smid",    "%nsmid",    "%nwarpid", "%gridid", "%lanemask",     "%globaltimer",
                              "%cluster", "%ncluster", "%pm",      "%envreg", "%dynamic_smem", "%total_smem"};
  return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

}  // namespace

const ptx::Operand& Decoder::operand(std::size_t index) const {
  if (index >= statement_->operands.size()) refuse();
  return statement_->operands[index];
}

Operand Decoder::source(const ptx::Operand& operand) {
  const std::string_view name = operand.name;
  if (!operand.items.empty()) refuse();
  if (name.empty() || name == "WARP_SZ") return code_.constant(name.empty() ? operand.number : warp_size);
  std::optional<Instruction> fetch = special_register(name);
  if (const auto offset = scope_.frame_offset(operand)) {
    fetch = {.op = Op::frame_address, .target = scope_.object_at(*offset)};
    fetch->offset = *offset - code_.objects[fetch->target].offset;
  }
  if (fetch) return emit(*fetch).to[0] = scope_.temporary();
  if (is_unknown_special(name)) refuse(fmt::format("the register `{}`", name));
  if (!code_.syntax.variables.contains(name) && !code_.syntax.functions.contains(name))
    return scope_.named(name);
  const Address address = code_.address_of(name);
  if (SharedAddress::is(address)) function_.shared_objects.insert(SharedAddress::object(address));
  return code_.constant(address + operand.number);
}

Operand Decoder::target(const ptx::Operand& operand) {
  if (operand.name.empty()) refuse();
  return scope_.named(operand.name);
}

void Decoder::compute(std::string_view opcode, Operand to, std::array<Operand, 4> from) {
  emit({.to = {to}, .from = from, .arithmetic = arithmetic_of(opcode)});
}

void Decoder::arithmetic(const Opcode& opcode) {
  if (opcode.has("cc") || opcode.name == "addc" || opcode.name == "subc") return with_carry(opcode);
  if (opcode.name == "activemask") {
    emit(of_variant(Op::special, Special::active)).to[0] = target(operand(0));
    return;
  }
  // The address of a local variable is written as a sum.
  if (opcode.name == "add" && scope_.frame_offset(operand(1)) && operand(2).name.empty())
    return compute("mov.b64", target(operand(0)), {source({operand(1).name, operand(2).number})});

  Instruction instruction{
      .compares = opcode.name == "setp",
      .divides = (opcode.name == "div" || opcode.name == "rem") && !opcode.type.is_float(),
      .arithmetic = arithmetic_of(statement_->opcode)};
  if (instruction.arithmetic.run == nullptr ||
      statement_->operands.size() != instruction.arithmetic.sources + 1U)
    refuse();
  instruction.width = opcode.type.bytes;
  instruction.to[0] = target(operand(0));
  for (std::size_t i = 0; i < instruction.arithmetic.sources; ++i)
    instruction.from.at(i) = source(operand(i + 1));
  emit(instruction);
}

void Decoder::with_carry(const Opcode& opcode) {
  if (!opcode.name.starts_with("add") && !opcode.name.starts_with("sub")) refuse();
  const Operand carry = scope_.named("carry flag");
  const Operand sum = scope_.temporary();
  const std::array<Operand, 4> terms{source(operand(1)), source(operand(2)),
                                     opcode.name.ends_with('c') ? carry : Code::zero};
  compute(opcode.name.starts_with("add") ? "addc.u64" : "subc.u64", sum, terms);
  if (opcode.has("cc")) emit({.to = {carry}, .from = terms, .arithmetic = carry_of(opcode)});
  compute("mov.b64", target(operand(0)), {sum});
}

/// It may also pack registers into one, or unpack them.
void Decoder::move(const Opcode& opcode) {
  if (scope_.frame_offset(operand(0))) return;  // the frame's pointers need no setting
  const std::vector<ptx::Operand>& unpacked = operand(0).items;
  const std::vector<ptx::Operand>& packed = operand(1).items;
  if (unpacked.empty() && packed.empty()) return compute("mov.b64", target(operand(0)), {source(operand(1))});

  const std::size_t bits = 8 * opcode.type.bytes / std::max(unpacked.size(), packed.size());
  for (std::size_t i = 0; i < unpacked.size(); ++i)
    compute("shr.u64", target(unpacked[i]), {source(operand(1)), code_.constant(i * bits)});
  for (std::size_t i = 0; i < packed.size(); ++i) {
    const Operand whole = target(operand(0));
    compute("bfi.b64", whole, {source(packed[i]), whole, code_.constant(i * bits), code_.constant(bits)});
  }
}

void Decoder::collective(const Opcode& opcode) {
  static const std::map<std::string_view, Collective> kinds{
      {"bar.warp", Collective::sync},       {"shfl.idx", Collective::from_lane},
      {"shfl.up", Collective::up},          {"shfl.down", Collective::down},
      {"shfl.bfly", Collective::butterfly}, {"vote.ballot", Collective::ballot},
      {"vote.all", Collective::all},        {"vote.any", Collective::any},
      {"vote.uni", Collective::uniform},    {"match.any", Collective::match}};
  if (!opcode.has("sync") || opcode.modifiers.size() != 2) refuse();
  const std::string_view how = opcode.modifiers[opcode.modifiers[0] == "sync" ? 1 : 0];
  const std::string name = fmt::format("{}.{}", opcode.name, how);
  if (opcode.name != "redux" && !kinds.contains(name)) refuse();

  Instruction instruction =
      of_variant(Op::collective, opcode.name == "redux" ? Collective::reduce : kinds.at(name));
  if (opcode.name == "redux")
    instruction.arithmetic = arithmetic_of(fmt::format("{}.{}32", how, opcode.type.kind));
  const std::size_t last = statement_->operands.size() - 1;
  instruction.width = opcode.type.bytes;
  instruction.base = source(operand(last));
  instruction.to[0] = last > 0 ? target(operand(0)) : scope_.temporary();
  for (std::size_t i = 1; i < last; ++i) instruction.from.at(i - 1) = source(operand(i));
  emit(instruction);
}

void Decoder::barrier(const Opcode& opcode) {
  if (opcode.has("sync") && statement_->operands.size() == 1) {
    emit(of_variant(Op::barrier, Barrier::plain));
    return;
  }
  if (!opcode.has("red") || statement_->operands.size() != 3) refuse("barriers for part of a block");
  Instruction instruction = of_variant(Op::barrier, opcode.has("popc")  ? Barrier::count
                                                    : opcode.has("and") ? Barrier::all
                                                                        : Barrier::any);
  instruction.to[0] = target(operand(0));
  instruction.from[0] = source(operand(2));
  emit(instruction);
}

}  // namespace gx::sim
