// C = alpha · A · B + beta · C, where A is m × k and B is k × n. All three are row-major.
#pragma once

#include <cstddef>

namespace plain {

template <class T>
void gemm(const T* a, const T* b, T* c, std::size_t m, std::size_t n, std::size_t k, T alpha, T beta) {
  for (std::size_t row = 0; row < m; ++row) {
    for (std::size_t column = 0; column < n; ++column) {
      T sum = 0;
      for (std::size_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
      T& result = c[row * n + column];
      result = beta == 0 ? alpha * sum : alpha * sum + beta * result;  // with beta = 0, C may hold anything
    }
  }
}

}  // namespace plain
