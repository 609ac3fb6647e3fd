#include "compute/labs/plans.h"

#include "compute/labs/ldpc/error_curve.h"
#include "compute/labs/options/plans.h"
#include "compute/labs/transfer/plans.h"

namespace gx {
namespace {

/// For a plan that can list all its runs at the start.
template <std::vector<Variation> (*plan)(const Result&)>
std::optional<Variation> next_in(const Result& result) {
  const std::vector<Variation> all = plan(result);
  return result.variants.size() < all.size() ? std::optional(all[result.variants.size()]) : std::nullopt;
}

}  // namespace

std::optional<Variation> next_variant(const Result& result) {
  static const std::map<std::string, std::optional<Variation> (*)(const Result&)> plans{
      {"error-curve", ldpc::next_batch},
      {"accuracy", next_in<options::accuracy_plan>},
      {"precision", next_in<options::precision_plan>},
      {"vectors", next_in<options::vectors_plan>},
      {"job-methods", next_in<options::job_methods_plan>},
      {"transfer-methods", next_in<transfer::methods_plan>}};
  return result.extras.plan.empty() ? std::nullopt : plans.at(result.extras.plan)(result);
}

}  // namespace gx
