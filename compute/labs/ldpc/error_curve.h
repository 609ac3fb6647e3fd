// The sweep behind the block error curve: which batch to run next, and what the batches add up to.
#pragma once

#include "compute/core/result.h"

namespace gx::ldpc {

struct ErrorPoint {
  double ebn0 = 0;
  double errors = 0;
  double blocks = 0;

  /// Wilson's 95% interval for the block error rate.
  [[nodiscard]] Range interval() const;
};

/// In order of Eb/N0, from the batches so far that passed their check.
std::vector<ErrorPoint> error_points(const Result& result);
/// Of the most that the whole sweep may take.
double share_of_work_done(const Result& result);
/// Each point gets larger batches until it has 50 errors or has used its share of work, and the sweep ends
/// where errors have become too rare to count, or when all the work is used.
std::optional<Variation> next_batch(const Result& result);

}  // namespace gx::ldpc
