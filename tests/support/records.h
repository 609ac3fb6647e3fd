#pragma once

#include "compute/core/result.h"

namespace gx::test {

/// A measurement of `scan` on n f32 values that never ran, with quartiles 1% from its median.
inline Record made_up(const std::string& device, const std::string& kernel, Index n, double median_ms) {
  const auto count = static_cast<double>(n);
  return {.experiment = "scan",
          .title = "Scan of " + std::to_string(n),
          .parameters = {{"n", std::to_string(n)}, {"type", "f32"}, {"block_size", "256"}},
          .swept = {"n"},
          .device = {.id = device, .name = "Chip", .is_gpu = device != "cpu"},
          .kernel = {.name = kernel, .is_library = kernel == "cub"},
          .verdict = {.passed = true},
          .timing = {.kernel = {20, median_ms, 0.99 * median_ms, 1.01 * median_ms, 0.9 * median_ms},
                     .measured = true},
          .cost = {.bytes = 8 * count, .flops = count, .items = count},
          .copy_bandwidth = 1e9,
          .peak_flops = 1e10};
}

inline SharedRecord shared(Record record) { return std::make_shared<const Record>(std::move(record)); }

}  // namespace gx::test
