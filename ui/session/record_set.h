#pragma once

#include "compute/core/result.h"

namespace gx::ui {

/// The records of one file, or the measurements. They never change, so copies share them and are compared at
/// once. Each has its hashes beside it, so that a search through a million takes milliseconds.
class RecordSet {
 public:
  RecordSet() = default;
  explicit RecordSet(Records records);

  [[nodiscard]] const Records& records() const { return contents().records; }
  [[nodiscard]] bool empty() const { return contents_ == nullptr; }

  /// For each kernel, device and cache mode, the last record of a problem.
  [[nodiscard]] Records latest_of(const std::string& problem_key) const;
  /// The same for each problem, among the records that are `wanted`.
  [[nodiscard]] Records latest_where(const std::function<bool(const Record&)>& wanted) const;

  [[nodiscard]] RecordSet with(SharedRecord record) const;
  /// These, and then those of `other` that are not among them.
  [[nodiscard]] RecordSet joined(const RecordSet& other) const;
  [[nodiscard]] bool includes(const RecordSet& other) const;

  bool operator==(const RecordSet&) const = default;

 private:
  struct Hashes {
    explicit Hashes(const Record& record);

    std::size_t problem;
    /// Of the problem, the kernel, the device and the cache mode.
    std::size_t point;
    /// Of those, and of when it was measured and what came out.
    std::size_t measurement;
  };
  struct Contents {
    Records records;
    std::vector<Hashes> hashes;
  };

  [[nodiscard]] const Contents& contents() const;
  [[nodiscard]] Records latest_at(const std::function<bool(std::size_t)>& wanted) const;
  static RecordSet holding(Contents contents);

  std::shared_ptr<const Contents> contents_;
};

/// By the path that they were opened from. The measurements have an empty one.
using Timings = std::map<std::string, RecordSet>;

/// Adds to each of `timings` what `more` has under the same path.
void join(Timings& timings, const Timings& more);

}  // namespace gx::ui
