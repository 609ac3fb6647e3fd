// The names and types that the source gave to what PTX knows only as bytes.
#pragma once

#include "compute/simulator/ptx/dwarf.h"

namespace gx::ptx {

struct Type {
  enum class Kind : std::uint8_t { scalar, pointer, array, record };
  struct Member {
    /// Empty for a base class.
    std::string_view name;
    std::int64_t offset = 0;
    const Type* type = nullptr;
    bool is_bit_field = false;
  };

  Kind kind = Kind::scalar;
  /// 0 for void, and for a type that is only declared.
  std::int64_t bytes = 0;
  /// What a pointer points to, or an array holds.
  const Type* inner = nullptr;
  std::vector<Member> members;
  /// Of a scalar: DWARF's DW_ATE_float and the like.
  std::uint64_t encoding = 0;

  /// Null in padding.
  [[nodiscard]] const Member* member_at(std::int64_t offset) const;
};

struct SourceVariable {
  std::string_view name;
  const Type* type = nullptr;
  /// From its symbol, which for a local variable is the function's frame.
  std::int64_t offset = 0;
  bool is_parameter = false;
  /// Of its declaration.
  int line = 0;
};

class SourceNames {
 public:
  explicit SourceNames(const Module& module);

  /// The variable that a symbol is, or those that a frame holds, with its parameters in order.
  [[nodiscard]] const std::vector<SourceVariable>& at(std::string_view symbol) const;

 private:
  void collect(const Entry& parent);
  [[nodiscard]] Entry::Value attribute(const Entry& entry, std::uint64_t name) const;
  const Type* type_of(const Entry& holder);
  void fill_array(Type& type, const Entry& entry);
  void fill_record(Type& type, const Entry& entry);

  std::map<std::uint64_t, Entry> entries_;
  std::map<std::uint64_t, Type> types_;
  std::map<std::string_view, std::vector<SourceVariable>> variables_;
};

/// What picks out `bytes` at `offset` within a type, such as "[3][0].x".
std::string path_within(const Type& type, std::int64_t offset, std::int64_t bytes);

/// The number or pointer that lies at `offset` within a type. Null in padding.
const Type* leaf_at(const Type& type, std::int64_t offset);

struct Extent {
  std::int64_t offset = 0;
  std::int64_t bytes = 0;
};

/// A read at `offset` uses an unset value if nothing in this piece was written. In a struct that is all of
/// the struct, since a copy reads its spare fields too. Padding has none, nor has a bit field, which is read
/// in order to be written.
std::optional<Extent> piece_that_must_be_set(const Type& type, std::int64_t offset);

/// "matmul<float, 16>": with no namespace, result or parameters.
std::string short_name(std::string_view symbol);

}  // namespace gx::ptx
