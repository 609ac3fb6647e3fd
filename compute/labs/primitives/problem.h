#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/core/random.h"

namespace gx::primitives {

enum class Scope : std::uint8_t { device, block, warp };
enum class Operation : std::uint8_t { sum, product, min, max, argmax };
std::string name_of(Operation operation);

/// On every device, so that a laptop's results match the lecturer's.
constexpr int warp_size = 32;

/// One array in, which is the user's own or generated, and one out.
struct ValuesProblem : Problem {
  enum Slot : std::uint8_t { input, output };

  explicit ValuesProblem(Parameters& parameters);

  ElementType type;
  Index count = 0;
  std::optional<Array> given;
  Distribution distribution;
  Index seed;

 protected:
  [[nodiscard]] BufferSpec input_buffer() const;
  /// "8 i32 values"
  [[nodiscard]] std::string values_phrase() const;
};

/// The input is cut into segments that are solved apart: one for the whole device, or one for each block or
/// warp. The last may be partial.
struct ArrayProblem : ValuesProblem {
  explicit ArrayProblem(Parameters& parameters);

  [[nodiscard]] Cost cost() const override;

  /// The threads that share a segment of a block or a warp.
  [[nodiscard]] int threads() const { return scope == Scope::warp ? warp_size : block_size; }
  [[nodiscard]] Index segment() const {
    return scope == Scope::device ? std::max<Index>(count, 1) : Index{threads()} * items_per_thread;
  }
  [[nodiscard]] Index segments() const { return scope == Scope::device ? 1 : divide_up(count, segment()); }
  /// Whether rounding errors cancel, so that the check can be tighter.
  [[nodiscard]] bool input_is_noise() const { return !given && is_noise(distribution); }

  Scope scope;
  int block_size;
  int items_per_thread;

 protected:
  /// "8 i32 values, in blocks of 128"
  [[nodiscard]] std::string input_phrase() const;
};

/// What reduce and scan share.
struct CombineProblem : ArrayProblem {
  explicit CombineProblem(Parameters& parameters);

  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::optional<Array> drift(const Arrays& arrays, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  [[nodiscard]] ElementType output_type() const {
    return operation == Operation::argmax ? ElementType::i64 : type;
  }
  [[nodiscard]] Index output_count() const { return is_scan ? count : segments(); }

  template <class T>
  [[nodiscard]] T initial_or(T otherwise) const {
    return initial ? static_cast<T>(*initial) : otherwise;
  }

  Operation operation;
  /// What each segment starts from, as if it stood before the segment's first value.
  std::optional<double> initial;
  /// CUB's block algorithm, by its place among the parameter's choices.
  int algorithm;
  bool is_scan = false;
  bool inclusive = false;

 protected:
  /// ", starting from 100", or nothing.
  [[nodiscard]] std::string initial_phrase() const;
};

struct ReduceProblem : CombineProblem {
  using CombineProblem::CombineProblem;
  [[nodiscard]] std::string title() const override;
};

struct ScanProblem : CombineProblem {
  explicit ScanProblem(Parameters& parameters);
  [[nodiscard]] std::string title() const override;
};

/// A stable sort. With pairs, each key carries its position in the input along.
struct SortProblem : ArrayProblem {
  /// Both are empty without pairs.
  enum PairSlot : std::uint8_t { positions = 2, indices };
  /// These two exist only with a payload.
  enum PayloadSlot : std::uint8_t { payload_input = 4, payload_output };

  explicit SortProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// The keys that a block's shared memory can hold on any GPU.
  static constexpr int largest_block_sort = 4096;

  bool descending;
  bool pairs;
  /// The user's own value for each key. It follows the positions, so it needs pairs.
  std::optional<Array> payload;
};

/// A KernelInfo::limit for a kernel that works at one scope.
std::function<std::string(const Problem&)> only_at(Scope scope);

const Contract& primitives_contract();
Experiment reduce_experiment();
Experiment scan_experiment();
Experiment sort_experiment();
Experiment histogram_experiment();

}  // namespace gx::primitives
