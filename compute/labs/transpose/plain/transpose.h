// The input is rows × columns, and the output columns × rows. Both are row-major.
#pragma once

#include <cstddef>

namespace plain {

template <class T>
void transpose(const T* input, T* output, std::size_t rows, std::size_t columns) {
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      output[column * rows + row] = input[row * columns + column];
  }
}

}  // namespace plain
