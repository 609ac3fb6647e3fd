#pragma once

#include "compute/labs/options/tables/contract_symbol.h"
#include "compute/labs/options/tables/table_columns.h"

namespace gx::options {

/// The parameter that a role stands for, or nothing. An expiry that lacks a date is "expiry".
std::string parameter_for(Role role);

/// What the table gives for each option, in the order of the kernels' rows. Tells `reading` where each comes
/// from, and which columns are left over. `contract` is the first that the table's symbols name.
std::vector<Role> find_sources(const TableHead& head, const std::vector<Leg>& legs,
                               const std::optional<Contract>& contract, Role quoted, Reading& reading);

}  // namespace gx::options
