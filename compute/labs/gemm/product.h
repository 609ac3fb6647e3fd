// What our own kernels are given. Their C is always row-major: for a column-major C they compute
// Cᵀ = Bᵀ · Aᵀ, which is the libraries' trick the other way round.
#pragma once

#include "compute/labs/gemm/parts.h"

namespace gx::gemm {

template <class T>
struct MatrixAt : Matrix {
  T* data;

  constexpr T& operator()(Index row, Index column) const { return data[offset(row, column)]; }
  [[nodiscard]] constexpr bool has(Index row, Index column) const { return row < rows && column < columns; }
};

template <class Input, class Real = float>
struct Product {
  MatrixAt<const Input> a;
  MatrixAt<const Input> b;
  MatrixAt<Real> c;
  Real alpha;
  Real beta;

  Product(const GemmProblem& problem, const Part& part)
      : a{part.call.second().transposed(), part.second.as<const Input>()},
        b{part.call.first().transposed(), part.first.as<const Input>()},
        c{part.call.result().transposed(), part.result.as<Real>()},
        alpha(static_cast<Real>(problem.alpha)),
        beta(static_cast<Real>(problem.beta)) {}

  /// Finishes an element of C, if there is one there. With beta = 0, C is not read, so it may hold NaN.
  constexpr void store(Index row, Index column, Real sum) const {
    if (!c.has(row, column)) return;
    Real& element = c.data[row * c.ld + column];
    element = beta == 0 ? alpha * sum : alpha * sum + beta * element;
  }
};

}  // namespace gx::gemm
