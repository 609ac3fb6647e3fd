// The entries of the DWARF data in a PTX file. Libraries for DWARF read it only from ELF files.
#pragma once

#include "compute/simulator/ptx/syntax.h"

namespace gx::ptx {

struct Entry {
  struct Value {
    /// Also a reference to another entry, or the offset that a location adds.
    std::uint64_t number = 0;
    /// Also the symbol that a location starts from.
    std::string_view text;
  };

  std::uint64_t tag = 0;
  std::map<std::uint64_t, Value> attributes;
  std::vector<std::uint64_t> children;
};

/// By offset. The first is the root.
std::map<std::uint64_t, Entry> read_entries(const Module& module);

}  // namespace gx::ptx
