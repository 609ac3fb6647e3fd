// Each core counts its share of the input in a histogram of its own, so none needs an atomic. The
// copies are then added up.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/histogram_problem.h"

namespace gx::primitives {
namespace {

template <class T>
void count_values(std::span<const T> values, const EdgeOf<T>* edges, int bins, float scale,
                  std::uint32_t* counts) {
  for (const EdgeOf<T> value : values) {
    const bool in_range = value >= edges[0] && value < edges[bins];  // false for a NaN
    if (!in_range) continue;
    // Rounding can put this guess in a neighbouring bin, so the edges have the last word.
    const float guess = static_cast<float>(value - edges[0]) * scale;
    int bin = static_cast<int>(std::min(guess, static_cast<float>(bins - 1)));
    while (value < edges[bin]) --bin;
    while (value >= edges[bin + 1]) ++bin;
    ++counts[bin];
  }
}

Launch prepare(CpuDevice& device, const HistogramProblem& problem, Buffers& buffers) {
  const Index share = std::max(cpu_chunk, divide_up(problem.count, device.info().compute_units));
  const Index stride = problem.bins + 32;  // so that no two cores write to one cache line
  const Index cells = divide_up(problem.count, share) * stride;
  auto* copies = buffers.scratch(cells * size_of(ElementType::u32)).as<std::uint32_t>();
  auto* counts = buffers[HistogramProblem::output].as<std::uint32_t>();
  return visit_value_type(problem, [&]<class T>(T) -> Launch {
    const T* input = buffers[HistogramProblem::input].as<T>();
    const auto* edges = buffers[HistogramProblem::edges].as<EdgeOf<T>>();
    return {[=, &problem](Steps&) {
      for_each_piece(problem.count, share, [&](Index begin, Index end) {
        std::uint32_t* copy = copies + begin / share * stride;
        std::fill_n(copy, problem.bins, 0);
        count_values<T>({input + begin, input + end}, edges, problem.bins, problem.scale(), copy);
      });
      for_each_item(problem.bins, [=](Index bin) {
        counts[bin] = 0;
        for (Index cell = bin; cell < cells; cell += stride) counts[bin] += copies[cell];
      });
    }};
  });
}

}  // namespace

Kernel cpu_histogram_private_copies() {
  return make_kernel(prepare,
                     {.experiment = "histogram",
                      .name = "private-copies",
                      .idea = "Each core counts in a histogram of its own; then the copies are added up."});
}

}  // namespace gx::primitives
