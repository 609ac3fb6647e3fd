// Sorts positions by comparing the values as numbers, where the kernels go by their bits.
#include <atomic>
#include <bit>
#include <compare>
#include <numeric>

#include "compute/core/compare_each.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {
namespace {

/// Sorting a longer segment again would take seconds that Stop could not cut short.
constexpr Index longest_sorted_again = 1 << 21;

/// -0 ties with 0. A NaN lies beyond the infinity of its own sign.
template <class T>
bool goes_before(T a, T b, bool descending) {
  if (descending) std::swap(a, b);
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(a) || std::isnan(b)) return std::is_lt(std::strong_order(a, b));
  }
  return a < b;
}

template <class T>
Array stable_order(const SortProblem& problem, const T* values, const std::stop_token& stop) {
  Array order(ElementType::u32, {problem.count});
  auto* first = order.writable<std::uint32_t>();
  for_each_chunk(problem.count, problem.segment(), stop, [&](Index begin, Index end) {
    std::iota(first + begin, first + end, begin);
    std::sort(first + begin, first + end, [&](std::uint32_t i, std::uint32_t j) {
      return i < j ? !goes_before(values[j], values[i], problem.descending)
                   : goes_before(values[i], values[j], problem.descending);
    });
  });
  return order;
}

template <class T>
Verdict compare_with_order(const SortProblem& problem, const Arrays& arrays, const Array& order,
                           const std::stop_token& stop) {
  const T* values = arrays[SortProblem::input].data<T>();
  const T* sorted = arrays[SortProblem::output].data<T>();
  const auto* origins = order.data<std::uint32_t>();
  const auto check = [&](std::string_view noun, const auto& compare) {
    Verdict verdict = compare_each(problem.count, 1 << 16, stop, compare).verdict("the reference", noun);
    if (noun != "element") verdict.wrong_cells.clear();
    return verdict;
  };
  Verdict verdict = check(
      "element", [&](Comparison& comparison, Index i) { comparison.add(i, sorted[i], values[origins[i]]); });
  if (verdict.passed && is_float(problem.type)) {
    verdict = check("the sign bit of element", [&](Comparison& comparison, Index i) {
      comparison.add(i, std::signbit(sorted[i]), std::signbit(values[origins[i]]));
    });
  }
  if (!verdict.passed || !problem.pairs) return verdict;
  return check("index", [&](Comparison& comparison, Index i) {
    comparison.add(i, arrays[SortProblem::indices].data<std::uint32_t>()[i], origins[i]);
  });
}

/// A sum of hashes, which no reordering changes and almost any other change does.
template <class T>
std::uint64_t fingerprint(const Array& keys, const Array& carried, const std::stop_token& stop) {
  std::atomic<std::uint64_t> total = 0;
  const bool pairs = carried.size() > 0;
  for_each_chunk(keys.size(), 1 << 16, stop, [&](Index begin, Index end) {
    std::uint64_t sum = 0;
    for (Index i = begin; i < end; ++i) {
      using Bits =
          std::conditional_t<sizeof(T) == 8, Index, std::conditional_t<sizeof(T) == 4, std::uint32_t, T>>;
      sum += Random(std::bit_cast<Bits>(keys.data<T>()[i]), 0)
                 .bits(pairs ? carried.data<std::uint32_t>()[i] : 0);
    }
    total += sum;
  });
  return total;
}

template <class T>
Verdict check_order_and_contents(const SortProblem& problem, const Arrays& arrays, std::uint64_t contents,
                                 const std::stop_token& stop) {
  const T* sorted = arrays[SortProblem::output].data<T>();
  const auto* indices = arrays[SortProblem::indices].data<std::uint32_t>();
  const auto compare = [&](Comparison& comparison, Index begin, Index end) {
    for (Index i = std::max<Index>(begin, 1); i < end; ++i) {
      const bool tie_swapped = problem.pairs && indices[i] < indices[i - 1] &&
                               !goes_before(sorted[i - 1], sorted[i], problem.descending);
      comparison.add(i, tie_swapped || goes_before(sorted[i], sorted[i - 1], problem.descending) ? 1 : 0, 0);
    }
  };
  Verdict verdict =
      compare_in_chunks(problem.count, 1 << 16, stop, compare)
          .verdict("the order and a 64-bit hash of the input", "the count of misplaced keys at");
  verdict.wrong_cells.clear();  // it does not know what they should be
  if (verdict.passed &&
      fingerprint<T>(arrays[SortProblem::output], arrays[SortProblem::indices], stop) != contents) {
    return {.max_error = HUGE_VAL,
            .method = verdict.method,
            .fault = "the output is in order, but is not the input rearranged"};
  }
  return verdict;
}

/// The indices have passed their own check by now.
Verdict compare_payload(const Arrays& arrays, const std::stop_token& stop) {
  const Array& moved = arrays[SortProblem::payload_output];
  const auto* origins = arrays[SortProblem::indices].data<std::uint32_t>();
  return visit_type(moved.type(), [&]<class T>(T) {
    const auto compare = [&](Comparison& comparison, Index i) {
      comparison.add(i, moved.data<T>()[i], arrays[SortProblem::payload_input].data<T>()[origins[i]]);
    };
    Verdict verdict = compare_each(moved.size(), 1 << 16, stop, compare).verdict("the reference", "payload");
    verdict.wrong_cells.clear();  // they are not the main output's
    return verdict;
  });
}

}  // namespace

Checker SortProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  Checker check_keys = visit_type(type, [&]<class T>(T) -> Checker {
    if (segment() > longest_sorted_again) {
      return [this, contents = fingerprint<T>(inputs[input], inputs[positions], stop)](
                 const Arrays& arrays, Allowance, const std::stop_token& stop) {
        return check_order_and_contents<T>(*this, arrays, contents, stop);
      };
    }
    return [this, order = stable_order(*this, inputs[input].data<T>(), stop)](const Arrays& arrays, Allowance,
                                                                              const std::stop_token& stop) {
      return compare_with_order<T>(*this, arrays, order, stop);
    };
  });
  if (!payload) return check_keys;
  return [check_keys](const Arrays& arrays, Allowance allowance, const std::stop_token& stop) {
    const Verdict keys = check_keys(arrays, allowance, stop);
    const Verdict carried = keys.passed ? compare_payload(arrays, stop) : keys;
    return carried.passed ? keys : carried;
  };
}

}  // namespace gx::primitives
