// A user's own LLRs, in the parameter `llrs`.
#pragma once

#include "compute/labs/ldpc/transport_block.h"

namespace gx::ldpc {

/// Sets `g` from their number. Throws InputError if their shape does not fit.
void measure_llrs(Parameters& parameters);
/// As signed bytes, with a row for each transmission, at the scale that suits the decoder.
Array scale_llrs(Parameters& parameters, const TransportBlock& transport);

}  // namespace gx::ldpc
