#pragma once

#include <optional>

#include "compute/black_scholes/option.h"
#include "compute/core/problem.h"

namespace gx::black_scholes {

/// `n`, `options`, `distribution` and `seed`, for an experiment whose table has these columns.
std::vector<ParameterSpec> list_parameters(std::vector<ColumnSpec> columns, const char* table_help);
/// Spot, strike, years, rate and dividend, under their usual names.
std::vector<ColumnSpec> market_columns();

/// The options of a run: the one that the parameters give, a table's, or random ones.
class OptionList {
 public:
  /// `names` has a parameter for each row of the inputs. Those from the dividend on need no column in a
  /// table.
  OptionList(Parameters& parameters, const std::vector<std::string>& names);
  /// Random ones, with no dividend.
  OptionList(ElementType type, Index count, Index seed);

  /// The options in a row, with its padding.
  [[nodiscard]] Index stride() const { return divide_up(count, 4) * 4; }
  [[nodiscard]] bool is_shared(std::size_t row) const {
    return !rows_.at(row).column && !rows_.at(row).drawn;
  }
  /// Rounded to the type. The padding repeats the last option.
  [[nodiscard]] double at(std::size_t row, Index index) const;
  [[nodiscard]] Option option(Index index) const;

  /// The first `rows` of the inputs.
  [[nodiscard]] BufferSpec buffer(Index rows, const std::function<double(std::size_t, Index)>& value) const;
  /// A row of a buffer, without its padding.
  [[nodiscard]] Array row_of(const Array& buffer, Index row) const;
  /// The user's table with all its columns, or else the inputs; and then the columns of `results`.
  [[nodiscard]] Sheet sheet(const Array& inputs, Sheet results) const;

  ElementType type;
  Index count = 1;
  bool generated = false;

 private:
  /// Where a row's values come from: a table's column, a range to draw from, or else the one value.
  struct Source {
    const ParameterSpec* spec = nullptr;
    std::optional<Index> column;
    std::optional<Range> drawn;
    double value = 0;
  };

  void draw_rows();
  void take_column(Source& source, bool required) const;

  std::vector<Source> rows_;
  Data table_;
  Index seed_ = 0;
  /// One random number gives all of an option's inputs, as in AMD's sample.
  bool in_step_ = false;
};

}  // namespace gx::black_scholes
