#include "compute/labs/ldpc/doubled_program.h"

#include <algorithm>

namespace gx::ldpc {

DoubledProgram::DoubledProgram(const Code& code) : shape{packed_code(code)} {
  const PackedCode& packed = shape.packed;
  int& threads = shape.threads;
  const int zc = code.zc;
  const int first_parity = code.message_columns();
  for (int start = 0; start < code.codeword_bits(); start += zc)
    threads = std::max(threads, (start % 32 + zc + 31) / 32);
  shape.pitch = threads + packed.column_words;
  const int raw_words = zc % 32 == 0 ? 0 : std::max(packed.message_words, 3 * threads) + 1;
  shape.block_words = (first_parity + Code::core_rows) * shape.pitch + raw_words;
  shape.block_words +=
      (threads - shape.block_words) & 31;  // each block takes up the banks where the last left off
  blocks_per_group = std::min(96 / threads, 8192 / shape.block_words);

  // What is held for the first parity column is the core rows' sum, which is a rotation of it.
  const int leftover = leftover_shift(code);
  std::vector<std::uint32_t> words;
  const auto add_sum = [&](const std::vector<Edge>& edges, int from_column, int to_column, int early) {
    const std::size_t head = words.size();
    words.push_back(0);
    for (const auto [column, shift] : edges) {
      const int rotation = shift - early - (column == first_parity ? leftover : 0);
      const int bit = 32 * shape.pitch * column + (rotation % zc + zc) % zc;
      if (column >= from_column && column < to_column) words.push_back(bit / 32 * 4 << 5 | bit % 32);
    }
    words[head] = words.size();
  };
  for (int row = 0; row < Code::core_rows; ++row) add_sum(code.rows[row], 0, first_parity, 0);
  for (int row = 0; row < Code::core_rows - 1; ++row)
    add_sum(code.rows[row], first_parity, first_parity + 1, 0);
  // A column that starts part of the way through a word is read that many bits early.
  const int held = first_parity + Code::core_rows;
  for (int column = Code::punctured_columns; column < code.columns(); ++column) {
    add_sum(column < held ? std::vector<Edge>{{column, 0}} : code.rows[column - first_parity], 0, held,
            (column - Code::punctured_columns) * zc % 32);
  }
  std::ranges::copy(words, std::begin(sums.words));
}

}  // namespace gx::ldpc
