#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/core/random.h"
#include "compute/gemm/blas_call.h"

namespace gx::gemm {

/// C = A · B in f32.
struct GemmProblem : Problem {
  enum Slot : std::uint8_t { slot_a, slot_b, slot_c };

  explicit GemmProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] Index reference_bytes() const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// The buffers of the call's two operands.
  [[nodiscard]] Slot first() const { return call.swapped ? slot_b : slot_a; }
  [[nodiscard]] Slot second() const { return call.swapped ? slot_a : slot_b; }

  /// For slicing: without tiles, a flop takes about a hundred times as long.
  [[nodiscard]] double naive_work_per_element() const { return 200.0 * static_cast<double>(call.k); }

  Matrix a;
  Matrix b;
  Matrix c;
  BlasCall call;
  /// The user's own values, row by row.
  std::optional<Array> given_a;
  std::optional<Array> given_b;
  Distribution distribution;
  Index seed;
};

Experiment gemm_experiment();

}  // namespace gx::gemm
