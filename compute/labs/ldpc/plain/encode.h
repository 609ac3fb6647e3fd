// 5G's LDPC encoding, one bit after another (3GPP TS 38.212 section 5.3.2). A codeword is columns of `zc`
// bits. Each row of the base graph lists (column, shift) pairs and stands for `zc` parity checks: check i is
// the XOR of bit (i + shift) % zc of each such column. The parity bits are those that make every check zero.
#pragma once

#include <vector>

namespace gx::ldpc::plain {

template <class Row>
std::vector<int> encode(const std::vector<Row>& graph, int zc, std::vector<int> bits) {
  const int message_columns = static_cast<int>(bits.size()) / zc;
  const int rows = static_cast<int>(graph.size());
  bits.resize((message_columns + rows) * zc);  // a parity bit is zero until it is found
  const auto check = [&](int row, int i) {
    int sum = 0;
    for (const auto [column, shift] : graph[row]) sum ^= bits[column * zc + (i + shift) % zc];
    return sum;
  };

  // In the sum of the first four rows all parity cancels, except one rotation of the first parity column.
  int rotation = 0;
  for (int row = 0; row < 4; ++row) {
    for (const auto [column, shift] : graph[row]) rotation ^= column == message_columns ? shift : 0;
  }
  std::vector<int> sum(zc);
  for (int i = 0; i < zc; ++i) sum[i] = check(0, i) ^ check(1, i) ^ check(2, i) ^ check(3, i);
  for (int i = 0; i < zc; ++i) bits[message_columns * zc + (i + rotation) % zc] = sum[i];

  // Each later parity column is then the only unknown of some row, where it is not rotated.
  for (int p = 1; p < rows; ++p) {
    for (int i = 0; i < zc; ++i) bits[(message_columns + p) * zc + i] = check(p < 4 ? p - 1 : p, i);
  }
  return {bits.begin() + 2 * zc, bits.end()};  // the first two columns are never sent
}

}  // namespace gx::ldpc::plain
