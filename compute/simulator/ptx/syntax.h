// PTX as it is written. Every view points into the text, which must outlive it.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gx::ptx {

/// `%r1`, `12`, `[table+8]`, or a list such as `{%f1, %f2}`. A float is held as its bits.
struct Operand {
  std::string_view name;
  std::int64_t number = 0;
  std::vector<Operand> items;
};

struct Variable {
  std::string_view name;
  /// ".shared"
  std::string_view space;
  int alignment = 1;
  int element_bytes = 0;
  /// Unset for a scalar, and 0 for `name[]`.
  std::optional<std::int64_t> count;
  std::vector<Operand> initial;

  [[nodiscard]] std::int64_t bytes() const { return element_bytes * count.value_or(1); }
};

struct Location {
  int file = 0;
  int line = 0;
  int column = 0;

  bool operator==(const Location&) const = default;
};

/// A label, a declaration or an instruction.
struct Statement {
  std::string_view label;
  std::optional<Variable> declares;
  /// "ld.global.f32"
  std::string_view opcode;
  std::vector<Operand> operands;
  std::string_view guard;
  bool guard_is_negated = false;
  Location location;
};

struct Function {
  std::string_view name;
  bool is_kernel = false;
  std::optional<Variable> result;
  std::vector<Variable> parameters;
  /// From __launch_bounds__.
  std::optional<std::int64_t> most_threads;
  std::vector<Statement> body;
};

/// Debug data, with the symbols whose addresses belong at some offsets.
struct Section {
  std::vector<std::uint8_t> bytes;
  std::map<std::size_t, std::string_view> symbols;
};

struct Module {
  std::map<std::string_view, Variable> variables;
  /// Only those with a body.
  std::map<std::string_view, Function> functions;
  std::map<int, std::string> files;
  std::map<std::string_view, Section> sections;
  /// Of registers in inner scopes. Their views point here.
  std::list<std::string> inner_names;
};

/// Inline assembly that cannot be read is kept as an instruction with no operands, for the decoder to refuse.
Module parse(std::string_view text);

}  // namespace gx::ptx
