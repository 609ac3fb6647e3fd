// What our own kernels are given. Their C starts out row-major: for a column-major C they compute
// Cᵀ = Bᵀ · Aᵀ, which is the libraries' trick the other way round.
#pragma once

#include "compute/labs/gemm/parts.h"

namespace gx::gemm {

template <class T>
struct MatrixAt : Matrix {
  T* data;

  constexpr T& operator()(Index row, Index column) const { return data[offset(row, column)]; }
  /// The same memory, read the other way.
  [[nodiscard]] constexpr MatrixAt turned() const { return {transposed(), data}; }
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

  /// If C has only a few columns, then Cᵀ = Bᵀ · Aᵀ, which has few rows and is column-major.
  [[nodiscard]] Product with_few_rows() const {
    Product same = *this;
    if (c.columns <= 32 && c.rows > c.columns)
      std::tie(same.a, same.b, same.c) = std::tuple(b.turned(), a.turned(), c.turned());
    return same;
  }

  /// Finishes an element of C, if there is one there. With beta = 0, C is not read, so it may hold NaN.
  constexpr void store(Index row, Index column, Real sum) const {
    if (!c.has(row, column)) return;
    Real& element = c(row, column);
    element = beta == 0 ? alpha * sum : alpha * sum + beta * element;
  }
};

/// Calls `function` with two constants: whether the lines of A run along k, and whether those of B do.
auto visit_layouts(const auto& product, const auto& function) {
  const auto with_a = [&](auto a_along_k) {
    return product.b.layout == Layout::column ? function(a_along_k, std::true_type())
                                              : function(a_along_k, std::false_type());
  };
  return product.a.layout == Layout::row ? with_a(std::true_type()) : with_a(std::false_type());
}

}  // namespace gx::gemm
