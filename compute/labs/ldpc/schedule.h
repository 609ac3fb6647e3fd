#pragma once

#include <cstdint>
#include <vector>

#include "compute/labs/ldpc/base_graph.h"
#include "compute/labs/ldpc/packed_words.h"

namespace gx::ldpc {

/// The parity checks, solved: each parity column as an XOR of rotated columns that come before it.
/// The array opens with an index into itself: entry p is where parity column p's terms start, and entry p + 1
/// where they end. A term is column << 16 | shift.
std::vector<std::uint32_t> encoding_schedule(const Code& code);

/// The sum of the four core rows holds the first parity column, rotated by this.
int leftover_shift(const Code& code);

PackedCode packed_code(const Code& code);

}  // namespace gx::ldpc
