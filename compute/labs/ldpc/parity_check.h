// A codeword is right exactly when it begins with its message and satisfies every parity check. So the
// reference does not encode at all: it multiplies by the parity-check matrix, with a byte for each bit.
#pragma once

#include "compute/core/check.h"
#include "compute/labs/ldpc/base_graph.h"

namespace gx::ldpc {

using Bits = std::vector<std::uint8_t>;

/// All that a row of an array holds, taking each byte from its least significant bit, or from its most.
Bits unpack(const Array& packed, Index block, bool from_the_top = false);

/// For each of the first `rows` rows' checks, 1 if the whole codeword fails it.
Bits syndrome(const Code& code, const Bits& codeword, int rows);

/// Failed checks, changed message bits, and padding that is set.
Index count_faults(const Code& code, const Bits& message, Bits sent);

/// That each block has no faults, by `faults_in`.
Verdict check_blocks(const Code& code, Index blocks, const std::function<Index(Index block)>& faults_in,
                     const std::stop_token& stop);
/// The same for two arrays of words.
Verdict check_codewords(const Code& code, const Array& messages, const Array& codewords,
                        const std::stop_token& stop);

}  // namespace gx::ldpc
