#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/core/random.h"
#include "compute/labs/gemm/blas_call.h"
#include "compute/labs/gemm/precision.h"

namespace gx::gemm {

/// These two are in the order of their parameters' choices.
enum class Route : std::uint8_t { swap, op_t, transpose_first };
enum class Mistake : std::uint8_t { none, unswapped, m_n_exchanged, wrong_ld, padding_ignored, c_misread };

/// One of the user's three matrices, as written.
struct Operand : Matrix {
  /// "A", "B" or "C"
  std::string name;
  /// Its buffer.
  std::size_t slot = 0;
  Precision precision = Precision::f32;
  /// Whether the product takes its transpose.
  bool transpose = false;
  /// The user's own values, row by row.
  std::optional<Array> given;

  /// What the product takes.
  [[nodiscard]] Matrix factor() const { return transposed(transpose); }
  [[nodiscard]] std::string factor_name() const { return transpose ? name + "ᵀ" : name; }
};

/// C = alpha · A · B + beta · C, where A or B may stand for its transpose.
struct GemmProblem : Problem {
  explicit GemmProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] Index reference_bytes() const override;
  /// C less the product of the unrounded inputs, on an even grid of its rows and columns.
  [[nodiscard]] std::optional<Array> drift(const Arrays& arrays, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// An element before the run, and before it is rounded to its type.
  [[nodiscard]] double original(const Operand& operand, Index row, Index column) const;
  /// An element of a buffer before the run, padding included.
  [[nodiscard]] double initial(const Operand& operand, Index offset) const;

  /// Whether a mistake or an edit has changed the call.
  [[nodiscard]] bool is_altered() const { return call != right_call; }
  /// The call's two operands.
  [[nodiscard]] const Operand& first() const { return call.swapped ? b : a; }
  [[nodiscard]] const Operand& second() const { return call.swapped ? a : b; }
  /// Whether the call gets a column-major copy in its place.
  [[nodiscard]] bool copies(const Operand& operand) const {
    return route == Route::transpose_first && operand.factor().layout == Layout::row;
  }
  [[nodiscard]] ElementType result_type() const {
    return precision == Precision::f64 ? ElementType::f64 : ElementType::f32;
  }

  Precision precision;
  Route route;
  Mistake mistake;
  Distribution distribution;
  Index seed;
  double alpha;
  double beta;
  Operand a;
  Operand b;
  Operand c;
  /// The call that gives the product, and the one that is issued, after any mistake or edit.
  BlasCall right_call;
  BlasCall call;
};

Experiment gemm_experiment();
const Contract& gemm_contract();

}  // namespace gx::gemm
