// Turns a function's statements into instructions.
#pragma once

#include "compute/simulator/code/block_order.h"
#include "compute/simulator/code/scope.h"

namespace gx::sim {

/// Appends them to the code's. Throws Refusal.
void decode(Code& code, Function& function);

/// Its parts are in three files: the flow of control, memory, and the rest.
class Decoder {
 public:
  Decoder(Code& code, Function& function) : code_(code), function_(function), scope_(code, function) {}
  void run();

 private:
  // decoder.cpp
  void statement();
  void instruction(const Opcode& opcode);
  void branch();
  void call();
  void external_call(std::string_view name, const CallSite& site);
  int block_named(std::string_view label);
  void continue_in(int block);
  Instruction& emit(Instruction instruction);
  [[noreturn]] void refuse(const std::string& lacking = {}) const;

  // decode_values.cpp
  [[nodiscard]] const ptx::Operand& operand(std::size_t index) const;
  Operand source(const ptx::Operand& operand);
  Operand target(const ptx::Operand& operand);
  void compute(std::string_view opcode, Operand to, std::array<Operand, 4> from);
  void arithmetic(const Opcode& opcode);
  void with_carry(const Opcode& opcode);
  void move(const Opcode& opcode);
  void collective(const Opcode& opcode);
  void barrier(const Opcode& opcode);

  // decode_accesses.cpp
  void access(const Opcode& opcode);
  void atomic(const Opcode& opcode);
  void set_address(Instruction& instruction, const ptx::Operand& address);
  void access_parameter(const Opcode& opcode, const Slot& slot);
  [[nodiscard]] Piece piece_of(const Instruction& access, std::size_t address) const;

  Code& code_;
  Function& function_;
  Scope scope_;
  std::vector<BasicBlock> blocks_{1};
  std::map<std::string_view, int> labels_;
  int block_ = 0;
  const ptx::Statement* statement_ = nullptr;
  PlaceId place_ = 0;
};

}  // namespace gx::sim
