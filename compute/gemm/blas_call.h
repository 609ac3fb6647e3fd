// BLAS libraries read every matrix column by column. This is how row-major data gets through them.
#pragma once

#include "compute/core/array.h"

namespace gx::gemm {

enum class Layout : std::uint8_t { row, column };

struct Matrix {
  Index rows = 0;
  Index columns = 0;
  Layout layout = Layout::row;

  [[nodiscard]] constexpr Index size() const { return rows * columns; }
  /// The distance in memory between one row and the next, or in column-major order one column.
  [[nodiscard]] constexpr Index leading_dimension() const { return layout == Layout::row ? columns : rows; }
  [[nodiscard]] constexpr Index row_stride() const { return layout == Layout::row ? columns : 1; }
  [[nodiscard]] constexpr Index column_stride() const { return layout == Layout::row ? 1 : rows; }
  [[nodiscard]] constexpr Index offset(Index row, Index column) const {
    return row * row_stride() + column * column_stride();
  }
};

/// A column-major product: (m × n) = op(first) · op(second), where op may transpose.
struct BlasCall {
  /// Whether the first operand is the user's B.
  bool swapped = false;
  bool transpose_first = false;
  bool transpose_second = false;
  Index m = 0;
  Index n = 0;
  Index k = 0;
  Index lda = 0;
  Index ldb = 0;
  Index ldc = 0;

  /// Where column j starts in the second operand and in the result, for a call cut into slices.
  [[nodiscard]] constexpr Index second_offset(Index j) const { return transpose_second ? j : j * ldb; }
  [[nodiscard]] constexpr Index result_offset(Index j) const { return j * ldc; }
  [[nodiscard]] constexpr double flops_per_column() const { return 2.0 * static_cast<double>(m * k); }
};

// Read column by column, the memory of a row-major matrix is its transpose. So to leave a row-major
// C, ask for Cᵀ = Bᵀ · Aᵀ: hand over B first and A second, just as they are. Nothing is copied.
// An operand whose layout differs from C's is the wrong way round for that, and op turns it.
constexpr BlasCall blas_call(const Matrix& a, const Matrix& b, const Matrix& c) {
  const bool swapped = c.layout == Layout::row;
  const Matrix& first = swapped ? b : a;
  const Matrix& second = swapped ? a : b;
  return {.swapped = swapped,
          .transpose_first = first.layout != c.layout,
          .transpose_second = second.layout != c.layout,
          .m = swapped ? c.columns : c.rows,
          .n = swapped ? c.rows : c.columns,
          .k = a.columns,
          .lda = first.leading_dimension(),
          .ldb = second.leading_dimension(),
          .ldc = c.leading_dimension()};
}

}  // namespace gx::gemm
