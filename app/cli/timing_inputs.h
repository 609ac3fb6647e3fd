// The timing files that a command reads, and the rows that its options choose from them.
#pragma once

#include "app/cli/commands.h"

namespace gx::app {

/// Says on standard error how it was read. `errors` is as for `read_timings`.
Records open_timings(const std::string& path, Records* errors = nullptr);
/// All of the command's, one after another.
Records open_timings(const Arguments& arguments);

/// Those that suit --experiment, --kernel, --device and --where. Throws InputError, with what there is to
/// choose from, for a name that no row has.
Records chosen_rows(Records records, const Arguments& arguments);

using Trait = std::function<std::string(const Record&)>;
/// Each value once, in the order of the rows.
std::vector<std::string> values_of(const Records& records, const Trait& trait);
std::vector<std::string> parameter_names(const Records& records);

/// What tells a row's problem from the others in a table: "n=1024, type=f32", or else its title.
std::string problem_text(const Record& record);

/// As the records spell it, whatever its capitals. Throws InputError.
std::string parameter_named(const Records& records, const std::string& name);

}  // namespace gx::app
