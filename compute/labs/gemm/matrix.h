#pragma once

#include "compute/core/array.h"

namespace gx::gemm {

enum class Layout : std::uint8_t { row, column };

constexpr Layout opposite(Layout layout) { return layout == Layout::row ? Layout::column : Layout::row; }

constexpr const char* line_name(Layout layout) { return layout == Layout::row ? "row" : "column"; }

/// How a matrix lies in memory. A line is a row in row-major order, and a column in column-major order.
struct Matrix {
  Index rows = 0;
  Index columns = 0;
  Layout layout = Layout::row;
  /// The leading dimension: the distance from one line to the next. What exceeds a line is padding.
  Index ld = line_length();

  [[nodiscard]] constexpr Index lines() const { return layout == Layout::row ? rows : columns; }
  [[nodiscard]] constexpr Index line_length() const { return layout == Layout::row ? columns : rows; }
  [[nodiscard]] constexpr Index size() const { return rows * columns; }
  /// The elements of its buffer, padding included.
  [[nodiscard]] constexpr Index storage() const { return lines() * ld; }

  [[nodiscard]] constexpr Index row_stride() const { return layout == Layout::row ? ld : 1; }
  [[nodiscard]] constexpr Index column_stride() const { return layout == Layout::row ? 1 : ld; }
  [[nodiscard]] constexpr Index offset(Index row, Index column) const {
    return row * row_stride() + column * column_stride();
  }
  [[nodiscard]] constexpr bool covers(Index at) const { return at / ld < lines() && at % ld < line_length(); }
  [[nodiscard]] constexpr Index row_at(Index at) const { return layout == Layout::row ? at / ld : at % ld; }
  [[nodiscard]] constexpr Index column_at(Index at) const { return transposed().row_at(at); }

  /// The same memory, read the other way.
  [[nodiscard]] constexpr Matrix transposed(bool really = true) const {
    return really ? Matrix{columns, rows, opposite(layout), ld} : *this;
  }
  /// Itself if it has that layout, and otherwise an unpadded matrix of its shape that has.
  [[nodiscard]] constexpr Matrix in_layout(Layout wanted) const {
    return layout == wanted ? *this : Matrix{rows, columns, wanted};
  }
};

}  // namespace gx::gemm
