// The sweep behind the error curves of ldpc-decode and ldpc-receive: which batch to run next, and what the
// batches add up to.
#pragma once

#include "compute/core/result.h"
#include "compute/labs/ldpc/curve_file.h"

namespace gx::ldpc {

struct ErrorPoint {
  double decibels = 0;
  double errors = 0;
  double blocks = 0;

  /// Wilson's 95% interval for the block error rate.
  [[nodiscard]] Range interval() const;
};

NoiseAxis noise_axis(const Result& result);
/// In rising order, from the batches so far that passed their check: the blocks still lost after so many
/// transmissions.
std::vector<ErrorPoint> error_points(const Result& result, int transmissions = 1);
/// The same with their rates: a curve for each number of transmissions.
Curves measured_curves(const Result& result);
/// Of the most that the whole sweep may take.
double share_of_work_done(const Result& result);
/// Each point gets larger batches until it has 50 errors or has used its share of work, and a curve ends
/// where errors have become too rare to count. The sweep follows the curve with the most transmissions to its
/// end, then the one with fewer, and stops early if all the work is used.
std::optional<Variation> next_batch(const Result& result);

}  // namespace gx::ldpc
