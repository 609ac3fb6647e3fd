#pragma once

#include "compute/labs/ldpc/shift_table.h"

namespace gx::ldpc {

/// What can be known of a base graph when a kernel compiles.
template <int bg>
struct GraphShape {
  static constexpr int rows = bg == 1 ? 46 : 42;
  /// The message and the core parity. Each later column belongs to one row.
  static constexpr int shared_columns = bg == 1 ? 26 : 14;

  static constexpr int column(int edge) { return shift_table(bg)[edge].column; }
  static constexpr int first_edge(int row) { return starts[row]; }
  static constexpr int degree(int row) { return first_edge(row + 1) - first_edge(row); }
  static constexpr int shared_degree(int row) { return degree(row) - (row < 4 ? 0 : 1); }
  /// Where a row's check messages start, at two edges to a word.
  static constexpr int first_word(int row) {
    return row == 0 ? 0 : first_word(row - 1) + (degree(row - 1) + 1) / 2;
  }

  /// Whether a row touches a column that another has touched since the last barrier.
  static constexpr bool waits(int row) {
    unsigned touched = 0;
    bool clash = false;
    for (int each = 0; each <= row; ++each) {
      unsigned columns = 0;
      for (int i = 0; i < shared_degree(each); ++i) columns |= 1U << column(first_edge(each) + i);
      clash = (touched & columns) != 0;
      touched = clash ? columns : touched | columns;
    }
    return clash;
  }

  static constexpr auto starts = [] {
    std::array<int, rows + 1> places{};
    int place = 0;
    for (const TableEntry& entry : shift_table(bg)) places[entry.row + 1] = ++place;
    return places;
  }();
};

}  // namespace gx::ldpc
