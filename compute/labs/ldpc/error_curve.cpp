#include "compute/labs/ldpc/error_curve.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/text.h"
#include "compute/labs/ldpc/receive_problem.h"

namespace gx::ldpc {
namespace {

constexpr double enough_errors = 50;
constexpr double too_few_errors = 10;

struct Sweep {
  const char* parameter;
  /// In decibels. A point at which every block fails is followed by a stride, and any other by a step.
  double first;
  double last;
  double step;
  double stride;
  /// Of one point.
  double most_blocks;
  double first_batch;
  double largest_batch;
  int transmissions;
  Index seed;
  /// What a symbol carries of a block that needs one transmission.
  double bits_per_symbol;
};

double decibels(double ratio) { return 10 * std::log10(ratio); }

/// The SNR below which no code can carry that much.
double shannon_limit(double bits_per_symbol) { return decibels(std::exp2(bits_per_symbol) - 1); }

/// A longer message has a steeper curve, unless the decoder has too few iterations to gain by it.
double step_for(const DecodeProblem& problem) {
  const int iterations = problem.decoding.iterations;
  if (problem.code.message_bits() > 3000 && iterations > 5) return 0.1;
  return problem.code.message_bits() > 500 && iterations > 2 ? 0.25 : 0.5;
}

double visits_without_gpu(const DeviceInfo& device) {
  return device.backend() == Backend::cpu ? 0x1p31 : 0x1p28;
}

Sweep sweep_for(const DecodeProblem& problem, const DeviceInfo& device) {
  const double bits = 2 * problem.rate();
  const double step = step_for(problem);
  // Making, sending and checking a block takes as long however soon its decoding ends.
  const double work = problem.edge_visits() * std::max(1.0, 10.0 / problem.decoding.iterations);
  return {
      .parameter = "ebn0",
      .first = std::floor((shannon_limit(bits) - decibels(bits) + 0.8) / step) * step,
      .last = 15,
      .step = step,
      .stride = step,
      .most_blocks = std::clamp((device.is_gpu ? 0x1p34 : visits_without_gpu(device)) / work, 128.0, 50000.0),
      .first_batch = 16,
      .largest_batch = 4096,
      .transmissions = 1,
      .seed = problem.seed,
      .bits_per_symbol = bits};
}

Sweep sweep_for(const ReceiveProblem& problem, const DeviceInfo& device) {
  const DecodeProblem& decoding = problem.decodings.back();
  const int transmissions = problem.transmissions();
  const double bits = problem.bits_per_symbol();
  const double stride = transmissions > 1 ? 0.5 : step_for(decoding);
  const double fine = stride == 0.25 ? 0.1 : stride / 2;
  // A short block sometimes gets through below the limit.
  const double gap = problem.plan.payload > 3000 ? 0.8 : problem.plan.payload > 500 ? 0 : -1.5;
  const double first = std::floor((shannon_limit(bits / transmissions) + gap) / stride) * stride;
  const double work =
      transmissions *
      (10.0 * problem.plan.blocks * decoding.decoding.edges * problem.code.zc + 100.0 * problem.g);
  const double affordable = device.is_gpu ? 0x1p38 : visits_without_gpu(device) * device.compute_units / 8;
  const double first_batch = std::max(4, 16 / problem.plan.blocks);
  return {.parameter = "snr",
          .first = std::clamp(first, -30.0, 49.0),
          .last = std::clamp(shannon_limit(bits) + 10, -20.0, 49.0),
          .step = device.is_gpu ? fine : stride,
          .stride = stride,
          .most_blocks = std::floor(std::clamp(affordable / work, 8 * first_batch, 100000.0)),
          .first_batch = first_batch,
          .largest_batch = 32768,
          .transmissions = transmissions,
          .seed = problem.seed,
          .bits_per_symbol = bits};
}

Sweep sweep_of(const Result& result) {
  return noise_axis(result) == NoiseAxis::snr
             ? sweep_for(result.problem<ReceiveProblem>(), result.record.device)
             : sweep_for(result.problem<DecodeProblem>(), result.record.device);
}

std::string name_of_code(const Result& result) {
  const Parameters& parameters = result.setup.parameters;
  const std::string iterations = counted(static_cast<double>(parameters.integer("iterations")), "iteration");
  if (noise_axis(result) == NoiseAxis::ebn0) {
    const auto& problem = result.problem<DecodeProblem>();
    return fmt::format("Graph {}, Zc {}, {} rows, {}", problem.code.bg, problem.code.zc,
                       problem.decoding.rows, iterations);
  }
  const auto& problem = result.problem<ReceiveProblem>();
  const bool is_limited = problem.buffer_bits < problem.code.codeword_bits();
  return fmt::format(
      "{}, {} bits in {}{}{}", modulation_name(problem.modulation_order), problem.plan.payload, problem.g,
      is_limited ? fmt::format(", buffer {}", problem.buffer_bits) : "",
      parameters.word("iterations") == parameters.entry("iterations").spec->initial ? "" : ", " + iterations);
}

bool is_hopeless(const ErrorPoint& point) { return point.blocks > 0 && point.errors == point.blocks; }

bool has_ended(const std::vector<ErrorPoint>& points, const Sweep& sweep) {
  return std::ranges::any_of(points, [&](const ErrorPoint& point) {
    return point.blocks >= sweep.most_blocks && point.errors < too_few_errors;
  });
}

}  // namespace

Range ErrorPoint::interval() const {
  constexpr double z = 1.96;
  const double middle = errors + z * z / 2;
  const double reach = z * std::sqrt(errors * (blocks - errors) / blocks + z * z / 4);
  return {(middle - reach) / (blocks + z * z), (middle + reach) / (blocks + z * z)};
}

NoiseAxis noise_axis(const Result& result) {
  return result.setup.experiment->name == "ldpc-receive" ? NoiseAxis::snr : NoiseAxis::ebn0;
}

std::vector<ErrorPoint> error_points(const Result& result, int transmissions) {
  const Sweep sweep = sweep_of(result);
  const std::string output =
      transmissions < sweep.transmissions ? fmt::format("errors_after_{}", transmissions) : "block_errors";
  std::vector<ErrorPoint> points;
  for (const Variant& batch : result.variants) {
    if (!batch.result || !batch.result->record.verdict.passed) continue;
    const Parameters& parameters = batch.result->setup.parameters;
    const double level = parameters.real(sweep.parameter);
    if (points.empty() || points.back().decibels != level) points.push_back({level});
    const NamedTexts& outputs = batch.result->record.scalar_outputs;
    points.back().errors +=
        std::stoi(std::ranges::find(outputs, output, &NamedTexts::value_type::first)->second);
    points.back().blocks += static_cast<double>(parameters.integer("blocks"));
  }
  return points;
}

Curves measured_curves(const Result& result) {
  const Sweep sweep = sweep_of(result);
  const bool is_link = noise_axis(result) == NoiseAxis::snr;
  std::string name = name_of_code(result) + (is_link ? ", rv" : "");
  Curves curves;
  std::vector<double> mean_transmissions(error_points(result).size(), 1);
  for (int sent = 1; sent <= sweep.transmissions; ++sent) {
    if (is_link) name += fmt::format(" {}", result.problem<ReceiveProblem>().versions[sent - 1]);
    Curve& curve = curves.emplace_back(Curve{name});
    for (const auto [level, errors, blocks] : error_points(result, sent)) {
      double& mean = mean_transmissions[curve.points.size()];
      const double snr = is_link ? level : level + decibels(sweep.bits_per_symbol);
      curve.points.push_back({.ebn0 = is_link ? snr - decibels(sweep.bits_per_symbol) : level,
                              .snr = snr,
                              .bler = errors / blocks,
                              .errors = errors,
                              .blocks = blocks,
                              .throughput = sweep.bits_per_symbol * (1 - errors / blocks) / mean});
      mean += errors / blocks;
    }
  }
  return curves;
}

double share_of_work_done(const Result& result) {
  constexpr double full_points = 5;
  const Sweep sweep = sweep_of(result);
  double blocks = 0;
  for (const ErrorPoint& point : error_points(result, sweep.transmissions)) {
    if (!is_hopeless(point)) blocks += point.blocks;  // a hopeless point takes only one small batch
  }
  return blocks / (full_points * sweep.transmissions * sweep.most_blocks);
}

std::optional<Variation> next_batch(const Result& result) {
  if (noise_axis(result) == NoiseAxis::snr && result.problem<ReceiveProblem>().given_llrs)
    return std::nullopt;
  if (!result.variants.empty() &&
      (!result.variants.back().result || !result.variants.back().result->record.verdict.passed))
    return std::nullopt;
  const Sweep sweep = sweep_of(result);
  int followed = sweep.transmissions;
  while (followed > 0 && has_ended(error_points(result, followed), sweep)) --followed;
  if (followed == 0) return std::nullopt;
  const std::vector<ErrorPoint> points = error_points(result, followed);
  ErrorPoint point = points.empty() ? ErrorPoint{sweep.first} : points.back();
  if (is_hopeless(point) || point.errors >= enough_errors || point.blocks >= sweep.most_blocks) {
    if (point.decibels > sweep.last || share_of_work_done(result) >= 1) return std::nullopt;
    point = {point.decibels + (is_hopeless(point) ? sweep.stride : sweep.step)};
  }
  // No batch is a large part of a point, so that the picture and the progress keep moving.
  const double wanted = std::min({2 * point.blocks, sweep.most_blocks - point.blocks, sweep.most_blocks / 4});
  const double blocks = std::clamp(wanted, sweep.first_batch, sweep.largest_batch);
  return Variation{
      {{sweep.parameter, fmt::format("{:.2f}", point.decibels)},
       {"blocks", fmt::format("{:.0f}", blocks)},
       {"seed", std::to_string(sweep.seed % (Index{1} << 40) * 4096 + std::ssize(result.variants))},
       {"overlay", ""}}};
}

}  // namespace gx::ldpc
