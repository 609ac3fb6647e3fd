#include "compute/labs/primitives/verification.h"

namespace gx::primitives {
namespace {

using Cases = std::vector<Settings>;

Cases each(const std::string& name, const std::vector<std::string>& values) {
  Cases cases;
  for (const std::string& value : values) cases.push_back({{name, value}});
  return cases;
}

/// Every combination.
Cases operator*(const Cases& left, const Cases& right) {
  Cases cases;
  for (const Settings& first : left) {
    for (const Settings& second : right) cases.emplace_back(first).insert(second.begin(), second.end());
  }
  return cases;
}

Cases operator+(Cases left, const Cases& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// One short of each boundary, on it, and one past it.
Cases around(const std::vector<Index>& boundaries) {
  Cases cases;
  for (const Index boundary : boundaries) {
    for (const Index n : {boundary - 1, boundary, boundary + 1}) cases.push_back({{"n", std::to_string(n)}});
  }
  return cases;
}

Cases types() { return each("type", {"i32", "u32", "i64", "f32", "f64"}); }

/// What every type and operator gets: a little of each scope, and the special floats.
Cases for_each_variant(const Cases& variants) {
  const Cases scopes = each("scope", {"device", "block", "warp"});
  const Cases inputs = each("n", {"0", "1", "1001"}) + each("values", {"3,9,2,9,2,0,5"});
  const Cases special = each("values", {"1,nan,3,nan", "-inf,-inf", "2,inf,-1", "0,-0,-0,0,-1,-0"});
  return types() * variants * (scopes * inputs + each("n", {"70001"})) +
         each("type", {"f32", "f64"}) * variants * scopes * special;
}

/// Every warp, block and tile of any kernel, for elements of four bytes and of eight.
Cases boundaries() {
  const Cases tiles = around({32, 128, 256, 1024, 2048, 2816, 4096, 6144, 8192, 12288, 16384, 65536});
  return each("type", {"i32", "i64"}) * tiles + Cases{{{"type", "f32"}, {"n", "2^20+3"}}};
}

Cases block_shapes(const Cases& variants) {
  Cases cases;
  for (const int threads : {32, 64, 128, 256, 512, 1024}) {
    for (const int items : {1, 3, std::min(16, 4096 / threads)}) {
      const Cases shape{{{"type", "i32"},
                         {"block_size", std::to_string(threads)},
                         {"items_per_thread", std::to_string(items)}}};
      cases = cases + shape * around({Index{2} * threads * items}) *
                          (each("scope", {"block"}) * variants + each("scope", {"warp"}));
    }
  }
  return cases;
}

/// Long enough for every kernel's largest arrangement: several levels, and look-back past its window.
Cases long_inputs() { return {{{"type", "f32"}, {"n", "2^22+3"}}, {{"type", "i64"}, {"n", "2^21+5"}}}; }

}  // namespace

Cases reduce_cases() {
  return for_each_variant(each("op", {"sum", "product", "min", "max", "argmax"})) + boundaries() +
         long_inputs() +
         block_shapes(each("algorithm", {"warp_reductions", "raking", "raking_commutative_only"}));
}

Cases scan_cases() {
  const Cases modes = each("mode", {"exclusive", "inclusive"});
  return for_each_variant(each("op", {"sum", "product", "min", "max"}) * modes) +
         (boundaries() + long_inputs()) * modes +
         block_shapes(each("algorithm", {"raking", "raking_memoize", "warp_scans"}));
}

Cases sort_cases() {
  const Cases pairs = each("pairs", {"false", "true"});
  const Cases variants = each("order", {"ascending", "descending"}) * pairs;
  const Cases extremes{{{"type", "i32"}, {"values", "2147483647,-2147483648,0,2147483647,-2147483648"}}};
  return for_each_variant(variants) + boundaries() * pairs + block_shapes(variants) +
         extremes * variants * each("scope", {"device", "block", "warp"}) +
         types() * variants * Cases{{{"n", "20011"}, {"distribution", "digits"}}};
}

}  // namespace gx::primitives
