#pragma once

#include "compute/core/result.h"

namespace gx::test {

/// A measurement of `scan` on n f32 values that never ran, with quartiles 1% from its median.
Record made_up(const std::string& device, const std::string& kernel, Index n, double median_ms);

inline SharedRecord shared(Record record) { return std::make_shared<const Record>(std::move(record)); }

}  // namespace gx::test
