#include "compute/simulator/code/decoder.h"

#include <fmt/format.h>

namespace gx::sim {

void decode(Code& code, Function& function) { Decoder(code, function).run(); }

void Decoder::run() {
  std::set<int> labelled;
  for (const ptx::Statement& each : function_.syntax->body) {
    statement_ = &each;
    // What was inlined from another file keeps the line before it.
    if (const auto file = code_.syntax.files.find(each.location.file); file != code_.syntax.files.end()) {
      if (const PlaceId place = code_.linkage.place_id(file->second, each.location.line)) place_ = place;
    }
    if (each.declares) scope_.declare(*each.declares);
    // Other labels only mark places for the debug data.
    if (!each.label.empty() && !each.label.starts_with("$L__tmp") && !each.label.starts_with("$L__func")) {
      const int block = block_named(each.label);
      if (!labelled.insert(block).second) refuse("labels that inline PTX repeats");
      blocks_[block_].next = block;
      continue_in(block);
    }
    if (!each.opcode.empty()) statement();
  }
  emit({.op = Op::leave});
  function_.entry = code_.instructions.size();
  append_in_order(std::move(blocks_), code_.instructions);
}

void Decoder::statement() {
  blocks_[block_].ending.place = place_;
  const Opcode opcode(statement_->opcode);
  if (opcode.name == "bra") return branch();
  if (statement_->guard.empty()) return instruction(opcode);

  const int guarded = block_named({});
  const int after = block_named({});
  blocks_[block_].ending.base = scope_.named(statement_->guard);
  blocks_[block_].ending.taken_if = !statement_->guard_is_negated;
  blocks_[block_].taken = guarded;
  blocks_[block_].next = after;
  continue_in(guarded);
  instruction(opcode);
  blocks_[block_].next = after;
  continue_in(after);
}

void Decoder::instruction(const Opcode& opcode) {
  const std::string_view name = opcode.name;
  if (name == "ld" || name == "ldu" || name == "st") return access(opcode);
  if (name == "atom" || name == "red") return atomic(opcode);
  if (name == "mov" || name == "cvta") return move(opcode);
  if (name == "call") return call();
  if (name == "shfl" || name == "vote" || name == "match" || name == "redux" || opcode.has("warp"))
    return collective(opcode);
  if (name == "bar" || name == "barrier") return barrier(opcode);
  if (name == "membar" || name == "fence") {
    emit({.op = Op::fence});
  } else if (name == "trap") {
    emit({.op = Op::builtin, .variant = static_cast<std::uint8_t>(Builtin::trap)});
  } else if (name == "ret" || name == "exit") {
    emit({.op = name == "ret" ? Op::leave : Op::exit});
    continue_in(block_named({}));
  } else {
    arithmetic(opcode);
  }
}

void Decoder::branch() {
  const int destination = block_named(operand(0).name);
  const int after = block_named({});
  if (statement_->guard.empty()) {
    const Linkage& linkage = code_.linkage;
    if (function_.syntax->is_kernel &&
        linkage.text_at(linkage.places[place_], statement_->location.column).starts_with("return"))
      emit({.op = Op::note_return});
    blocks_[block_].next = destination;
  } else {
    BasicBlock& block = blocks_[block_];
    block.ending.base = scope_.named(statement_->guard);
    block.ending.taken_if = !statement_->guard_is_negated;
    block.taken = destination;
    block.next = after;
  }
  continue_in(after);
}

/// call (result), name, (arguments);
void Decoder::call() {
  const auto slot_of = [&](const ptx::Operand& parameter) {
    if (scope_.slot(parameter.name) == nullptr) refuse();
    return *scope_.slot(parameter.name);
  };
  CallSite site{&function_};
  std::size_t next = 0;
  if (operand(0).name.empty()) site.result = slot_of(operand(next++).items.at(0));
  const std::string_view name = operand(next++).name;
  if (next < statement_->operands.size()) {
    for (const ptx::Operand& argument : operand(next).items) site.arguments.push_back(slot_of(argument));
  }
  Instruction instruction{.op = Op::call, .target = static_cast<std::uint32_t>(code_.calls.size())};
  if (name.starts_with('%')) {
    instruction.base = scope_.named(name);
  } else {
    site.callee = code_.function(name);
    if (site.callee == nullptr) return external_call(name, site);
    function_.callees.insert(site.callee);
  }
  code_.calls.push_back(std::move(site));
  emit(instruction);
}

void Decoder::external_call(std::string_view name, const CallSite& site) {
  static const std::map<std::string_view, Builtin> builtins{
      {"vprintf", Builtin::print},
      {"__assert_fail", Builtin::failed_assert},
      {"malloc", Builtin::allocate},
      {"free", Builtin::free},
      {"__ubsan_handle_out_of_bounds", Builtin::bad_index},
      {"__ubsan_handle_type_mismatch_v1", Builtin::bad_alignment}};
  Instruction instruction{.arithmetic = library_function(name)};
  if (builtins.contains(name)) {
    instruction = {.op = Op::builtin, .variant = static_cast<std::uint8_t>(builtins.at(name))};
  } else if (instruction.arithmetic.run == nullptr) {
    refuse(fmt::format("the function `{}`", ptx::short_name(name.substr(name.starts_with("__nv_") ? 5 : 0))));
  }
  instruction.to[0] = site.result ? site.result->index : scope_.temporary();
  for (std::size_t i = 0; i < site.arguments.size(); ++i) instruction.from.at(i) = site.arguments[i].index;
  emit(instruction);
}

/// An empty label gets a new block.
int Decoder::block_named(std::string_view label) {
  if (labels_.contains(label)) return labels_.at(label);
  blocks_.emplace_back();
  const auto block = static_cast<int>(blocks_.size() - 1);
  if (!label.empty()) labels_[label] = block;
  return block;
}

void Decoder::continue_in(int block) {
  block_ = block;
  blocks_[block].ending.place = place_;
}

Instruction& Decoder::emit(Instruction instruction) {
  instruction.place = place_;
  return blocks_[block_].body.emplace_back(instruction);
}

void Decoder::refuse(const std::string& lacking) const {
  const std::string_view opcode = statement_->opcode;
  const bool is_tensor = opcode.starts_with("wmma") || opcode.starts_with("mma") ||
                         opcode.starts_with("wgmma") || opcode.starts_with("ldmatrix");
  throw Refusal(!lacking.empty() ? lacking
                : is_tensor      ? fmt::format("tensor cores (`{}`)", opcode)
                                 : fmt::format("the PTX instruction `{}`", opcode),
                code_.linkage.places[place_]);
}

}  // namespace gx::sim
