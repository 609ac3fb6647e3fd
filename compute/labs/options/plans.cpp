#include "compute/labs/options/plans.h"

#include "compute/labs/options/options_problem.h"

namespace gx::options {
namespace {

Variation timed_variation(const Result& result, Settings changes, const std::string& kernel = {}) {
  if (!is_too_small_to_time(result)) return {std::move(changes), kernel};
  for (const char* name : {"options", "spot", "strike", "years", "rate", "volatility"}) changes[name] = "";
  changes["n"] = "2^18";
  return {std::move(changes), kernel};
}

}  // namespace

bool is_too_small_to_time(const Result& result) {
  return result.problem<OptionsProblem>().options.count < (1 << 16);
}

bool has_intrinsics(const Result& result) {
  return std::ranges::count(result.ladder, "intrinsics", &KernelInfo::name) > 0;
}

std::vector<int> group_sizes(const Result& result) {
  return result.record.device.backend() == Backend::cpu ? std::vector{256}
                                                        : std::vector{1, 4, 16, 64, 256, 1024};
}

std::vector<Variation> accuracy_plan(const Result& result) {
  std::vector<Variation> variations;
  for (const std::string type : {"f32", "f64"}) {
    for (const std::string kernel : {"vector", "polynomial", "intrinsics", "shared-density"}) {
      if (kernel != "intrinsics" || (type == "f32" && has_intrinsics(result)))
        variations.push_back(timed_variation(result, {{"type", type}}, kernel));
    }
  }
  return variations;
}

std::vector<Variation> precision_plan(const Result& result) {
  return {timed_variation(result, {{"type", "f32"}}), timed_variation(result, {{"type", "f64"}})};
}

std::vector<Variation> vectors_plan(const Result& result) {
  std::vector<Variation> variations;
  for (const int size : group_sizes(result)) {
    for (const char* kernel : vectors_kernels)
      variations.push_back(timed_variation(result, {{"block_size", std::to_string(size)}}, kernel));
  }
  return variations;
}

std::vector<Variation> job_methods_plan(const Result& result) {
  std::vector<Variation> variations;
  for (const KernelInfo& method : result.ladder) {
    if (method.refusal(*result.setup.problem, result.record.device).empty())
      variations.push_back({{}, method.name});
  }
  return variations;
}

}  // namespace gx::options
