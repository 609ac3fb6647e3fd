#pragma once

#include <optional>

#include "compute/labs/options/option.h"
#include "compute/labs/options/tables/table_options.h"

namespace gx::options {

/// `n`, `options`, `distribution`, `seed` and the table's own, for an experiment that starts from `quoted`.
std::vector<ParameterSpec> list_parameters(Role quoted, const char* table_help);

/// The options of a run: the one that the parameters give, a table's, or random ones.
class OptionList {
 public:
  /// `names` has a parameter for each row of the inputs.
  OptionList(Parameters& parameters, const std::vector<std::string>& names);
  /// Random ones, with no dividend.
  OptionList(ElementType type, Index count, Index seed);

  /// The options in a row, with its padding.
  [[nodiscard]] Index stride() const { return padded(count); }
  [[nodiscard]] bool is_shared(std::size_t row) const {
    return !(table_ && table_->gives(row)) && !rows_.at(row).drawn;
  }
  /// Nothing where an option stands for both sides.
  [[nodiscard]] std::optional<bool> is_put(Index index) const {
    if (rows_.size() > quoted_side) return at(quoted_side, index) != 0;
    return table_ ? table_->is_put(index) : std::nullopt;
  }
  [[nodiscard]] bool has_bad_rows() const { return table_ && table_->has_bad_rows(); }
  [[nodiscard]] bool is_bad(Index index) const { return table_ && table_->is_bad(index); }
  /// Why a table's row cannot be used, or nothing.
  [[nodiscard]] std::string fault(Index index) const { return table_ ? table_->reason(index) : ""; }
  /// Rounded to the type. The padding repeats the last option, and a harmless one stands in for a bad row.
  [[nodiscard]] double at(std::size_t row, Index index) const;
  [[nodiscard]] Option option(Index index) const;

  /// The first `rows` of the inputs.
  [[nodiscard]] BufferSpec buffer(Index rows, const std::function<double(std::size_t, Index)>& value) const;
  /// A row of a buffer, without its padding, and with NaN for bad rows.
  [[nodiscard]] Array row_of(const Array& buffer, Index row) const;
  [[nodiscard]] std::size_t own_columns() const { return table_ ? table_->sheet().header.size() : 0; }
  /// The user's table with all its columns, or else the inputs; and then the columns of `results`.
  [[nodiscard]] Sheet sheet(const Array& inputs, Sheet results) const;

  ElementType type;
  Index count = 1;
  bool generated = false;

 private:
  /// Where a row's values come from: unless the table gives them, a range to draw from or else the one value.
  struct Source {
    const ParameterSpec* spec = nullptr;
    std::optional<Range> drawn;
    double value = 0;
  };

  void draw_rows();

  std::vector<Source> rows_;
  std::optional<TableOptions> table_;
  Index seed_ = 0;
  /// One random number gives all of an option's inputs, as in AMD's sample.
  bool in_step_ = false;
};

}  // namespace gx::options
