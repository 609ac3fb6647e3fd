#pragma once

#include "compute/core/check.h"

namespace gx {

/// Calls compare(comparison, i) for each i in [0, count), on all cores, and merges the tallies.
Comparison compare_each(Index count, Index chunk, const std::stop_token& stop, const auto& compare) {
  return compare_in_chunks(count, chunk, stop, [&](Comparison& comparison, Index begin, Index end) {
    for (Index i = begin; i < end; ++i) compare(comparison, i);
  });
}

}  // namespace gx
