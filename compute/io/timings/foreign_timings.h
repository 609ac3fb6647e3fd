// What the readers of other tools' timing files have in common. The way in is timing_files.h.
#pragma once

#include <map>
#include <set>

#include "compute/core/result.h"

namespace gx {

/// One benchmark with one set of arguments.
struct ForeignTiming {
  std::string benchmark;
  NamedTexts arguments;
  DeviceInfo device;
  Statistics time;
  bool is_mean = true;
  Cache cache = Cache::hot;
  double bytes_per_second = 0;
  double items_per_second = 0;
};

struct ForeignFile {
  /// "nvbench" and "CSV"
  std::string tool;
  std::string syntax;
  std::vector<ForeignTiming> timings;
  /// Those that ended in an error.
  std::vector<ForeignTiming> failures;
  /// Where the times came from, such as "real_time", and how many from each.
  std::map<std::string, Index> time_sources;
  std::set<std::string> units;
  /// By reason, the rows or benchmarks that gave no timing.
  std::map<std::string, std::vector<std::string>> left_out;

  /// The tool is the experiment, a benchmark a kernel, and an argument a swept parameter. Throws InputError
  /// if there are none.
  [[nodiscard]] Records records(const std::string& name) const;
  [[nodiscard]] Records failed_records(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> notes() const;
};

/// Each throws InputError, naming the line or the benchmark.
ForeignFile read_nvbench_csv(const std::string& text);
ForeignFile read_google_csv(const std::string& text);
ForeignFile read_foreign_json(const std::string& text);

/// Zero for a rate that is missing or absurd.
inline double sound_rate(double rate) { return rate > 0 && rate < 1e20 ? rate : 0; }
/// With the quartiles of a normal distribution, if its standard deviation is known. Otherwise as one sample.
Statistics with_deviation(double time_ms, double samples, double relative_deviation);

/// As a timing CSV can hold it: in lower case, with no spaces, and unlike those `taken`.
std::string parameter_name(const std::string& name, const std::vector<std::string>& taken);
/// Adds each row's cell to its key if that tells more rows apart, and says whether it did.
bool refine(std::vector<std::string>& keys, const std::function<std::string(std::size_t row)>& cell);
/// Through a timing CSV and back, so that records are the same before and after a workspace has kept them.
Records as_read_back(std::vector<Record> records, const std::string& name);

}  // namespace gx
