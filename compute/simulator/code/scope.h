// The names within one function: its registers, its parameters and its frame.
#pragma once

#include "compute/simulator/code/code.h"

namespace gx::sim {

class Scope {
 public:
  Scope(Code& code, Function& function);

  /// A scalar parameter is kept in a register, and anything else in the frame.
  Slot declare(const ptx::Variable& variable);
  Operand named(std::string_view name);
  Operand temporary() { return static_cast<Operand>(function_.registers++); }

  /// Null unless the name was declared.
  [[nodiscard]] const Slot* slot(std::string_view name) const;
  /// Where in the frame an operand points, if it starts from there.
  [[nodiscard]] std::optional<std::int64_t> frame_offset(const ptx::Operand& operand) const;
  /// The source's variable at a frame offset, or Code::no_object.
  [[nodiscard]] std::uint32_t variable_at(std::int64_t offset) const;
  /// The same, or else all of the declaration that it lies in.
  [[nodiscard]] std::uint32_t object_at(std::int64_t offset) const;

 private:
  [[nodiscard]] std::uint32_t find(const std::vector<std::uint32_t>& objects, std::int64_t offset) const;

  Code& code_;
  Function& function_;
  std::map<std::string_view, Operand> registers_;
  std::map<std::string_view, Slot> slots_;
  std::vector<std::uint32_t> variables_;
  std::vector<std::uint32_t> declarations_;
};

}  // namespace gx::sim
