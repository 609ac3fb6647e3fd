// One PTX file. A function is decoded when a kernel first needs it.
#pragma once

#include "compute/simulator/code/linkage.h"

namespace gx::sim {

class Code {
 public:
  /// The Object that stands for none, and the one that every `extern __shared__` array is.
  static constexpr std::uint32_t no_object = 0;
  static constexpr std::uint32_t dynamic_shared = 1;
  /// The constants that are always there.
  static constexpr Operand zero = ~0;
  static constexpr Operand one = ~1;

  Code(std::string text, Linkage& linkage);
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;
  ~Code() = default;

  /// Decodes it and all that it may call. Throws Refusal.
  const Function& kernel(std::string_view symbol);
  /// Null if the file has none by that name.
  Region* variable(std::string_view symbol);
  /// Null unless it is the address of a function of this file.
  [[nodiscard]] const Function* function_at(Address address) const;
  [[nodiscard]] std::int64_t static_shared_bytes(const Function& kernel) const;

  // The rest of the functions are the decoder's.

  /// It is decoded later. Null if it has no body here.
  const Function* function(std::string_view symbol);
  /// Of a variable or a function.
  Address address_of(std::string_view symbol);
  Operand constant(Word value);
  std::uint32_t add(Object object);

 private:
  void initialise(Region& region, const ptx::Variable& variable);
  std::uint32_t shared_object(const ptx::Variable& variable);

  std::string text_;

 public:
  const ptx::Module syntax;
  const ptx::SourceNames names;
  Linkage& linkage;
  std::vector<Instruction> instructions;
  std::vector<Lanes> constants;
  std::vector<CallSite> calls;
  std::vector<Object> objects{2};

 private:
  std::map<std::string_view, Function> functions_;
  std::vector<Function*> undecoded_;
  std::map<Word, Operand> constant_operands_;
  std::map<std::string_view, Region*> own_variables_;
  std::map<std::string_view, std::uint32_t> shared_objects_;
};

}  // namespace gx::sim
