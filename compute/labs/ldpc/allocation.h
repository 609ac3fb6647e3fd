// What a scheduler's grant makes of a transport block (TS 38.214 section 5.1.3).
#pragma once

#include "compute/core/parameters.h"

namespace gx::ldpc {

std::vector<ParameterSpec> allocation_parameters();

/// With `mcs`, sets `modulation_order` and `code_rate`. With `prbs`, sets `tbs`, and `g` unless that is
/// given. Throws InputError where the user's own values disagree.
void apply_allocation(Parameters& parameters);

}  // namespace gx::ldpc
