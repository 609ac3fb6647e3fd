#include "compute/labs/ldpc/error_curve.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/labs/ldpc/decode_problem.h"

namespace gx::ldpc {
namespace {

constexpr double enough_errors = 50;
constexpr double first_batch = 16;

/// A longer message has a steeper curve, unless the decoder has too few iterations to gain by it.
double step_for(const DecodeProblem& problem) {
  const int iterations = problem.decoding.iterations;
  if (problem.code.message_bits() > 3000 && iterations > 5) return 0.1;
  return problem.code.message_bits() > 500 && iterations > 2 ? 0.25 : 0.5;
}

/// A little above Shannon's limit, where nearly every block still fails.
double start_for(const DecodeProblem& problem) {
  const double limit = 10 * std::log10((std::pow(4, problem.rate()) - 1) / (2 * problem.rate()));
  return std::floor((limit + 0.8) / step_for(problem)) * step_for(problem);
}

/// For one point.
double most_blocks(const Result& result) {
  const auto& problem = result.problem<DecodeProblem>();
  // Making, sending and checking a block takes as long however soon its decoding ends.
  const double work = problem.edge_visits() * std::max(1.0, 10.0 / problem.decoding.iterations);
  const DeviceInfo& device = result.record.device;
  const double without_gpu = device.backend() == Backend::cpu ? 0x1p31 : 0x1p28;
  return std::clamp((device.is_gpu ? 0x1p34 : without_gpu) / work, 128.0, 50000.0);
}

}  // namespace

Range ErrorPoint::interval() const {
  constexpr double z = 1.96;
  const double middle = errors + z * z / 2;
  const double reach = z * std::sqrt(errors * (blocks - errors) / blocks + z * z / 4);
  return {(middle - reach) / (blocks + z * z), (middle + reach) / (blocks + z * z)};
}

std::vector<ErrorPoint> error_points(const Result& result) {
  std::vector<ErrorPoint> points;
  for (const Variant& batch : result.variants) {
    if (!batch.result || !batch.result->record.verdict.passed) continue;
    const auto& problem = batch.result->problem<DecodeProblem>();
    if (points.empty() || points.back().ebn0 != problem.ebn0) points.push_back({problem.ebn0});
    const NamedTexts& outputs = batch.result->record.scalar_outputs;
    points.back().errors +=
        std::stoi(std::ranges::find(outputs, "block_errors", &NamedTexts::value_type::first)->second);
    points.back().blocks += static_cast<double>(problem.blocks);
  }
  return points;
}

double share_of_work_done(const Result& result) {
  constexpr double full_points = 5;
  double blocks = 0;
  for (const ErrorPoint& point : error_points(result)) {
    if (point.errors < point.blocks) blocks += point.blocks;  // a hopeless point takes only one small batch
  }
  return blocks / (full_points * most_blocks(result));
}

std::optional<Variation> next_batch(const Result& result) {
  const auto& problem = result.problem<DecodeProblem>();
  if (!result.variants.empty() &&
      (!result.variants.back().result || !result.variants.back().result->record.verdict.passed))
    return std::nullopt;
  const std::vector<ErrorPoint> points = error_points(result);
  ErrorPoint point = points.empty() ? ErrorPoint{start_for(problem)} : points.back();
  const bool hopeless = point.blocks > 0 && point.errors == point.blocks;
  if (hopeless || point.errors >= enough_errors || point.blocks >= most_blocks(result)) {
    if ((!hopeless && point.errors < 10) || point.ebn0 > 15 || share_of_work_done(result) >= 1)
      return std::nullopt;
    point = {point.ebn0 + step_for(problem)};
  }
  // No batch is a large part of a point, so that the picture and the progress keep moving.
  const double wanted =
      std::min({2 * point.blocks, most_blocks(result) - point.blocks, most_blocks(result) / 4});
  const double blocks = std::clamp(wanted, first_batch, 4096.0);
  return Variation{
      {{"ebn0", fmt::format("{:.2f}", point.ebn0)},
       {"blocks", fmt::format("{:.0f}", blocks)},
       {"seed", std::to_string(problem.seed % (Index{1} << 40) * 4096 + std::ssize(result.variants))}}};
}

}  // namespace gx::ldpc
