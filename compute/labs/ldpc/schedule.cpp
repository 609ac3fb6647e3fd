#include "compute/labs/ldpc/schedule.h"

namespace gx::ldpc {
namespace {

// In the sum of the four core rows, every parity block meets an equal one and cancels, except one
// rotation of the first parity column. Undoing that rotation gives the column from the message alone.
std::vector<Edge> first_parity_terms(const Code& code) {
  std::vector<Edge> terms;
  for (int row = 0; row < Code::core_rows; ++row) {
    for (const Edge& edge : code.rows[row]) {
      if (edge.column < code.message_columns()) terms.push_back(edge);
    }
  }
  for (Edge& term : terms) term.shift = (term.shift + code.zc - leftover_shift(code)) % code.zc;
  return terms;
}

// Every other parity column is the last block of some row, unrotated, so it is the sum of the rest of that
// row.
std::vector<Edge> parity_terms(const Code& code, int parity) {
  if (parity == 0) return first_parity_terms(code);
  std::vector<Edge> terms = code.rows[parity < Code::core_rows ? parity - 1 : parity];
  terms.pop_back();
  return terms;
}

}  // namespace

int leftover_shift(const Code& code) {
  int shift = 0;
  for (int row = 0; row < Code::core_rows; ++row) {
    for (const Edge& edge : code.rows[row])
      shift ^= edge.column == code.message_columns() ? edge.shift : 0;  // two of the three are equal
  }
  return shift;
}

std::vector<std::uint32_t> encoding_schedule(const Code& code) {
  const int parity_columns = static_cast<int>(code.rows.size());
  std::vector<std::uint32_t> schedule(parity_columns + 1);
  for (int parity = 0; parity < parity_columns; ++parity) {
    schedule[parity] = schedule.size();
    for (const Edge& term : parity_terms(code, parity)) schedule.push_back(term.column << 16 | term.shift);
  }
  schedule[parity_columns] = schedule.size();
  return schedule;
}

PackedCode packed_code(const Code& code) {
  const auto words = [](int bits) { return (bits + 31) / 32; };
  return {.zc = code.zc,
          .column_words = words(code.zc),
          .message_columns = code.message_columns(),
          .columns = code.columns(),
          .message_words = words(code.message_bits()),
          .codeword_words = words(code.codeword_bits())};
}

}  // namespace gx::ldpc
