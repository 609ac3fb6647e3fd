// Calls a place in memory what the kernel's source does, such as `tile[3][0]` or `bodies[7].x`.
#pragma once

#include <span>

#include "compute/simulator/machine/context.h"

namespace gx::sim {

/// A variable, or an allocation as one of the kernel's pointers sees it.
struct Named {
  /// "in". Empty for an allocation that no parameter points to.
  std::string name;
  /// Of a variable, or for a pointer, of one element. Null if it is not known.
  const ptx::Type* type = nullptr;
  bool is_pointer = false;
  Address address = 0;
  /// From there to the end.
  std::int64_t bytes = 0;
  int allocated_on = 0;

  /// "`in`", or "the allocation of line 12"
  [[nodiscard]] std::string title() const;
  /// "`in[5000]`"
  [[nodiscard]] std::string element(Address at, int access_bytes) const;
  /// "5,000 elements"
  [[nodiscard]] std::string size(int access_bytes) const;
  /// As ptx::piece_that_must_be_set, and from `address`.
  [[nodiscard]] std::optional<ptx::Extent> piece_that_must_be_set(Address at) const;
};

class Names {
 public:
  Names(const Function& kernel, const Arguments& arguments);

  [[nodiscard]] Named of(const Region& region, Address at) const;
  /// The pointer among the parameters that is closest to an address, if any is close.
  [[nodiscard]] std::optional<Named> nearest(Address at) const;
  [[nodiscard]] const std::vector<Named>& pointers() const { return pointers_; }

 private:
  void find_pointers(const std::string& name, const ptx::Type& type, std::span<const std::byte> bytes);

  std::vector<Named> pointers_;
};

}  // namespace gx::sim
