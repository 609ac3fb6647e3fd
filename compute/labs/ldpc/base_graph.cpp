#include "compute/labs/ldpc/base_graph.h"

#include <algorithm>
#include <bit>

#include "compute/labs/ldpc/shift_table.h"

namespace gx::ldpc {
namespace {

// Set i holds the sizes bases[i] · 2^j.
constexpr std::array bases{2, 3, 5, 7, 9, 11, 13, 15};
constexpr int largest_size = 384;

}  // namespace

std::vector<int> lifting_sizes() {
  std::vector<int> sizes;
  for (const int base : bases) {
    for (int size = base; size <= largest_size; size *= 2) sizes.push_back(size);
  }
  std::ranges::sort(sizes);
  return sizes;
}

Code::Code(int base_graph, int lifting_size) : bg(base_graph), zc(lifting_size) {
  const int odd_part = zc >> std::countr_zero(static_cast<unsigned>(zc));
  const int set = odd_part / 2;
  rows.resize(shift_table(bg).back().row + 1);
  for (const TableEntry& entry : shift_table(bg))
    rows[entry.row].push_back({entry.column, entry.shifts.at(set) % zc});
}

}  // namespace gx::ldpc
