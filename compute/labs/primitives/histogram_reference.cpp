// Searches the edges for each value, where our kernels start from a guess by arithmetic.
#include <mutex>

#include "compute/core/compare_each.h"
#include "compute/labs/primitives/histogram_problem.h"

namespace gx::primitives {
namespace {

template <class T>
std::vector<Index> count_by_search(const Array& values, const Array& edge_array,
                                   const std::stop_token& stop) {
  const std::span edges(edge_array.data<EdgeOf<T>>(), edge_array.size());
  std::vector<Index> counts(edges.size() - 1);
  std::mutex mutex;
  for_each_chunk(values.size(), 1 << 20, stop, [&](Index begin, Index end) {
    std::vector<Index> own(counts.size());
    for (const EdgeOf<T> value : std::span(values.data<T>() + begin, end - begin)) {
      // No edge is above a NaN.
      const auto above = std::ranges::upper_bound(edges, value);
      if (above != edges.begin() && above != edges.end()) ++own[above - edges.begin() - 1];
    }
    const std::scoped_lock lock(mutex);
    std::ranges::transform(counts, own, counts.begin(), std::plus());
  });
  return counts;
}

}  // namespace

Checker HistogramProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  const auto count = [&]<class T>(T) { return count_by_search<T>(inputs[input], inputs[edges], stop); };
  return [counts = visit_type(type, count)](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    const auto compare = [&](Comparison& comparison, Index bin) {
      comparison.add(bin, arrays[output].data<std::uint32_t>()[bin], counts[bin]);
    };
    return compare_each(std::ssize(counts), 1 << 16, stop, compare).verdict("the reference", "bin");
  };
}

}  // namespace gx::primitives
