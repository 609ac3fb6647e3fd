#include "compute/core/check.h"

#include <fmt/format.h>

#include <mutex>
#include <tuple>

#include "compute/core/parallel.h"
#include "compute/core/text.h"

namespace gx {
namespace {

std::string shown(long double value) {
  if (std::isnan(value)) return "nan";
  const bool whole = value == std::trunc(value) && std::abs(value) < 1e19L;
  if (whole) return fmt::format("{:.0f}", value);
  const auto single = static_cast<float>(value);
  return single == value ? fmt::format("{:.9g}", single) : fmt::to_string(static_cast<double>(value));
}

}  // namespace

std::string Verdict::summary() const {
  if (!passed) return "Wrong result: " + fault;
  if (std::isnan(max_error)) return "Matched " + method;  // a timing CSV does not keep the error
  if (max_error == 0) return fmt::format("Matches {} exactly", method);
  return fmt::format("Matches {} (max error {:.1e}, {:.1e} allowed)", method, max_error, tolerance);
}

void Comparison::add_wrong(const Element& element) {
  if (wrong_ == 0 || element.error > worst_.error) worst_ = element, worst_cell_ = first_cell + element.index;
  if (wrong_cells_.size() < Verdict::most_wrong_cells)
    wrong_cells_.push_back({first_cell + element.index, static_cast<double>(element.expected)});
  ++wrong_;
}

void Comparison::merge(const Comparison& other) {
  // The lower index breaks a tie, so that the verdict does not depend on which thread ends first.
  const auto rank = [](const Comparison& tally) {
    return std::tuple(tally.wrong_ > 0, tally.worst_.error, -tally.worst_.index);
  };
  if (rank(other) > rank(*this)) worst_ = other.worst_, worst_cell_ = other.worst_cell_;
  const std::size_t room = Verdict::most_wrong_cells - wrong_cells_.size();
  std::copy_n(other.wrong_cells_.begin(), std::min(room, other.wrong_cells_.size()),
              std::back_inserter(wrong_cells_));
  compared_ += other.compared_;
  wrong_ += other.wrong_;
}

Verdict Comparison::verdict(std::string method, std::string_view noun) const {
  Verdict verdict{.passed = wrong_ == 0,
                  .max_error = worst_.error,
                  .tolerance = worst_.tolerance,
                  .method = std::move(method)};
  if (!verdict.passed) {
    verdict.wrong_cells = wrong_cells_;
    verdict.worst_cell = worst_cell_;
    std::ranges::sort(verdict.wrong_cells, {}, &WrongCell::index);
    verdict.fault =
        fmt::format("{} {} is {} and should be {} ({} of {} wrong)", noun, worst_.index, shown(worst_.actual),
                    shown(worst_.expected), format_count(static_cast<double>(wrong_)),
                    format_count(static_cast<double>(compared_)));
    if (std::isinf(worst_.actual) && std::isfinite(worst_.expected))
      verdict.fault += "; a partial result may have overflowed its type";
  }
  return verdict;
}

Comparison compare_in_chunks(Index count, Index chunk, const std::stop_token& stop,
                             const std::function<void(Comparison&, Index begin, Index end)>& compare) {
  Comparison total;
  std::mutex mutex;
  for_each_chunk(count, chunk, stop, [&](Index begin, Index end) {
    Comparison part;
    compare(part, begin, end);
    const std::scoped_lock lock(mutex);
    total.merge(part);
  });
  return total;
}

}  // namespace gx
