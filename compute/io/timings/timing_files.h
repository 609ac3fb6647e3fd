// Timings from any file that the program knows: its own CSV, and nvbench's and Google Benchmark's CSV and
// JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compute/core/result.h"

namespace gx {

/// Marks each record with `name`. `notes` gains sentences on how the file was read. Another tool's benchmarks
/// that ended in an error have no time and are left out; `errors` gains those. Throws InputError.
Records read_timings(const std::string& bytes, const std::string& name,
                     std::vector<std::string>* notes = nullptr, Records* errors = nullptr);

/// Whether a file that starts so is meant for `read_timings`. It may still be refused.
bool is_timing_file(std::string_view first_64_kib);

/// Among the `other_cells` of another tool's records: its name, and whether the time is a "mean" or a
/// "median".
constexpr const char* tool_column = "measured_by";
constexpr const char* statistic_column = "statistic";

}  // namespace gx
