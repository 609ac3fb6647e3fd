// The LDPC codes of 5G NR (3GPP TS 38.212 section 5.3.2).
#pragma once

#include <vector>

namespace gx::ldpc {

/// All 51, ascending.
std::vector<int> lifting_sizes();

/// A Zc × Zc block of the parity-check matrix: check i of its row takes bit (i + shift) mod Zc of its column.
struct Edge {
  int column = 0;
  int shift = 0;
};

/// A base graph lifted by Zc. Each column stands for Zc bits of the codeword, and each row for Zc checks.
struct Code {
  /// These first columns hold message bits, but are never sent.
  static constexpr int punctured_columns = 2;
  /// These first rows share their parity columns. Every later row has one to itself.
  static constexpr int core_rows = 4;

  Code(int base_graph, int lifting_size);

  [[nodiscard]] int message_columns() const { return bg == 1 ? 22 : 10; }
  [[nodiscard]] int columns() const { return message_columns() + static_cast<int>(rows.size()); }
  [[nodiscard]] int message_bits() const { return message_columns() * zc; }
  [[nodiscard]] int codeword_bits() const { return (columns() - punctured_columns) * zc; }

  int bg;
  int zc;
  std::vector<std::vector<Edge>> rows;
};

}  // namespace gx::ldpc
