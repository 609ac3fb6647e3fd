#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "compute/core/array.h"
#include "compute/core/check.h"
#include "compute/core/parameters.h"

namespace gx {

constexpr Index largest_trace = 64;

struct BufferSpec {
  ElementType type = ElementType::f32;
  Shape shape;
  /// Makes an input. An output has none.
  std::function<Array(const std::stop_token&)> make;
  /// An input that the kernel also writes. It is uploaded again before each checked run.
  bool updated = false;
  /// Stays in host memory. Only a transfer wants that.
  bool on_host = false;
  /// Its view zooms, so the result carries an Envelope of it.
  bool overview = false;
  /// For a matrix whose shape is flat: the elements from one of its lines to the next.
  Index line = 0;

  [[nodiscard]] bool is_output() const { return !make || updated; }
  [[nodiscard]] Index bytes() const { return element_count(shape) * size_of(type); }
};

/// The least work that solves the problem, whatever a kernel really does.
struct Cost {
  enum class Headline : std::uint8_t { bytes, flops, items };

  /// Each input read once, and each output written once.
  double bytes = 0;
  double flops = 0;
  double items = 0;
  /// The unit of items per second, such as "options/s".
  std::string item_rate;
  /// The rate that people in this field quote.
  Headline headline = Headline::bytes;
  /// Whether those bytes move within the device, so that a device copy is their limit.
  bool within_device = true;
};

/// Rows of bytes, shown as hex digits.
struct Hex {
  Array bytes;
};
using Fields = std::vector<std::pair<std::string, Value>>;
/// A list in which NaN stands for an answer that does not exist.
struct WithGaps {
  Array numbers;

  [[nodiscard]] std::string text_at(Index index) const {
    return std::isnan(numbers.at(index)) ? std::string() : numbers.text_at(index);
  }
};
/// A list of sentences, in which an empty one does not exist.
struct Remarks {
  Index count = 0;
  std::function<std::string(Index)> at;
};
/// Cells under a header, made as they are read. It must not outlive its problem.
struct Sheet {
  std::vector<std::string> header;
  Index rows = 0;
  std::function<std::string(Index row, std::size_t column)> cell;
};
/// std::monostate is an answer that does not exist, and a string is a sentence.
using OutputValue = std::variant<std::monostate, Array, Hex, Fields, std::string, WithGaps, Remarks, Sheet>;

/// An answer in the user's terms. It is made on demand, since a large one takes a copy.
struct Output {
  std::string name;
  Index elements = 0;
  std::function<OutputValue()> value;
  /// It repeats the other outputs, so it is written only when asked for.
  bool on_request = false;
};

inline Output array_output(std::string name, const Array& array) {
  return {std::move(name), array.size(), [array] { return array; }};
}

/// What a kernel states about its own errors.
struct Allowance {
  Index sum_depth = 0;
  double approximation = 0;
};

/// Judges a run's arrays. It holds whatever part of the reference is worth keeping between runs.
using Checker =
    std::function<Verdict(const Arrays& arrays, Allowance allowance, const std::stop_token& stop)>;

/// An experiment's parameters in typed form. Cheap to make: it allocates nothing large.
class Problem {
 public:
  Problem() = default;
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  /// "Exclusive sum of 8 i32 values"
  [[nodiscard]] virtual std::string title() const = 0;
  [[nodiscard]] virtual std::vector<BufferSpec> buffers() const = 0;
  [[nodiscard]] virtual Cost cost() const = 0;
  [[nodiscard]] virtual Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const = 0;
  /// The host memory that the checker holds.
  [[nodiscard]] virtual Index reference_bytes() const { return 0; }
  /// Where rounding depends on the kernel: each element of the first output, or of a sample of it, less
  /// its exact value. Otherwise nothing.
  [[nodiscard]] virtual std::optional<Array> drift(const Arrays& /*arrays*/,
                                                   const std::stop_token& /*stop*/) const {
    return std::nullopt;
  }
  /// Whether a run is small enough to carry a trace, from a kernel that records its steps.
  [[nodiscard]] virtual bool is_traceable() const {
    const Index elements = element_count(buffers().front().shape);
    return elements > 0 && elements <= largest_trace;
  }
  /// The main output comes first.
  [[nodiscard]] virtual std::vector<Output> outputs(const Arrays& arrays) const = 0;
};

}  // namespace gx
