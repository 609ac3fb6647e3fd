// BLAS libraries read every matrix column by column. This is how row-major data gets through them.
#pragma once

#include "compute/labs/gemm/matrix.h"

namespace gx::gemm {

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

  bool operator==(const BlasCall&) const = default;

  /// The three matrices as the library multiplies them, after op.
  [[nodiscard]] constexpr Matrix first() const { return {m, k, layout_after(transpose_first), lda}; }
  [[nodiscard]] constexpr Matrix second() const { return {k, n, layout_after(transpose_second), ldb}; }
  [[nodiscard]] constexpr Matrix result() const { return {m, n, Layout::column, ldc}; }

  static constexpr Layout layout_after(bool transpose) { return transpose ? Layout::row : Layout::column; }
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
          .lda = first.ld,
          .ldb = second.ld,
          .ldc = c.ld};
}

}  // namespace gx::gemm
