// Timings that come from a file, and the ways to pick among records.
#pragma once

#include <set>

#include "compute/core/result.h"

namespace gx::ui {

/// Stands for the recording that comes with the program, in the place of a path.
constexpr const char* shipped_recording = "h200";

/// Any file that `read_timings` reads, with its notes and errors. Its records carry `name`, or else the path.
/// Throws InputError.
Records open_recording(const std::string& path, const std::string& name = {},
                       std::vector<std::string>* notes = nullptr, Records* errors = nullptr);

/// Whether it comes from a sweep of the experiment over all of these parameters.
bool is_swept_over(const Record& record, const std::string& experiment,
                   const std::vector<std::string>& names);
/// For each kernel, device, recording and cache mode, the last record of each of these problems.
Records latest_of(const Records& records, const std::string& experiment,
                  const std::set<std::string>& problem_keys);

/// The fewest settings that give a record's problem. Throws InputError if its data is not in the record.
Settings settings_of(const Experiment& experiment, const Record& record);

}  // namespace gx::ui
