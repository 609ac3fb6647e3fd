#pragma once

#include "compute/core/problem.h"
#include "compute/labs/options/tables/option_table.h"

namespace gx::options {

/// `date`, and the settings that decide a table's units.
std::vector<ParameterSpec> table_parameters(Role quoted);

/// The options of a table, with what it lacks taken from the parameters, and its bad rows set aside.
class TableOptions {
 public:
  /// `names` has a parameter for each field. Those that the table gives are unset. Throws InputError if a
  /// field comes from nowhere, or if the table as a whole is at fault.
  TableOptions(Parameters& parameters, const std::vector<std::string>& names);

  [[nodiscard]] Index count() const { return text_ ? text_->count() : data_.numbers.rows(); }
  [[nodiscard]] bool gives(std::size_t field) const { return fields_.at(field).column.has_value(); }
  /// NaN where it could not be read.
  [[nodiscard]] double at(std::size_t field, Index option) const;
  /// Its own numbers, if those are the first `rows` fields just as a kernel in `type` takes them.
  [[nodiscard]] std::optional<Array> as_inputs(Index rows, ElementType type) const;
  /// Nothing if the table has no sides.
  [[nodiscard]] std::optional<bool> is_put(Index option) const;
  [[nodiscard]] bool has_bad_rows() const { return !bad_.empty(); }
  [[nodiscard]] bool is_bad(Index option) const { return has_bad_rows() && bad_[option]; }
  /// Why it is bad: "on line 4, column "price" has no value".
  [[nodiscard]] std::string reason(Index option) const;

  /// The user's own cells, with no header if the table was no text.
  [[nodiscard]] Sheet sheet() const;
  /// Whether those cells show a field as the device gets it.
  [[nodiscard]] bool shows(std::size_t field) const;

 private:
  struct Field {
    const ParameterSpec* spec = nullptr;
    std::optional<Index> column;
    /// With a column, what is taken from its numbers before they are divided. Without one, the value itself.
    double constant = 0;
    double divisor = 1;
    bool times_spot = false;
  };

  [[nodiscard]] std::optional<Index> column_named(const std::string& name) const;
  [[nodiscard]] double cell(Index column, Index option) const;
  [[nodiscard]] bool is_same_throughout(Index column) const;
  bool take_expiries(Parameters& parameters, Field& field);
  bool take(Parameters& parameters, Field& field);
  void refuse_near_miss(const ParameterSpec& spec) const;
  void settle_strike_unit(Parameters& parameters);
  void settle_price_unit(Parameters& parameters);
  void find_bad_rows(Parameters& parameters);
  [[nodiscard]] std::string complaint(std::size_t field, Index option) const;
  [[nodiscard]] std::optional<Fault> fault(Index option) const;
  [[nodiscard]] std::string place(Index option) const;

  Data data_;
  /// Null for a .npy file.
  std::shared_ptr<const OptionTable> text_;
  std::vector<Field> fields_;
  std::vector<bool> bad_;
};

}  // namespace gx::options
