#pragma once

#include "tests/support/rig.h"

namespace gx::test {

/// The 2×3 by 3×4 product, with some changes.
inline Settings gemm_example(Settings changes = {}) {
  changes.insert({{"a", "5 3 7; 6 0 5"}, {"b", "1 5 3 0; 1 5 2 9; 9 4 9 7"}});
  return changes;
}

inline Numbers example_product() { return {71, 68, 84, 76, 51, 50, 63, 35}; }

}  // namespace gx::test
