#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "compute/core/data.h"

namespace gx {

class Cells;
class Reader;

/// In `list` and after, the value is data: typed in or read from a file.
enum class ParameterKind : std::uint8_t { integer, real, choice, date, list, matrix, table, hex };

struct Range {
  double min = 0;
  double max = 0;
};

constexpr const char* advanced = "Advanced";
/// The settings that decide between two readings of a file.
constexpr const char* reading_section = "Reading files";
/// The constants of a user's kernel, which can be set and swept like parameters.
constexpr const char* constants_section = "Your kernel";

/// The one declaration behind the panel, the command line, `list` and the CSV columns.
struct ParameterSpec {
  std::string name;
  std::string label;
  ParameterKind kind = ParameterKind::integer;
  /// As the user would type it. Empty means unset.
  std::string initial;
  std::string unit;
  std::string help;
  Range range;
  /// The part of the range that is worth dragging through.
  Range slider;
  bool logarithmic = false;
  /// It only shapes the launch, so its default may shrink to what a device allows.
  bool is_group_size = false;
  /// The words of a choice, or the only integers allowed, ascending.
  std::vector<std::string> choices;
  /// A table's columns, in the order that a file with no header has them.
  std::vector<std::string> columns;
  /// How its experiment reads a table, and whether the start of a file looks like one.
  Data (*read_table)(Cells, Reader&) = nullptr;
  bool (*recognises)(const std::string&) = nullptr;
  /// Parameters that this one stands in for. In the window, editing either side clears the other.
  std::vector<std::string> replaces;
  /// Parameters whose values mean nothing once this one changes.
  std::vector<std::string> resets;
  /// The heading that it is folded away under in the window, if any.
  std::string section;

  [[nodiscard]] bool is_data() const { return kind >= ParameterKind::list; }
  [[nodiscard]] bool can_be_swept() const { return kind < ParameterKind::date && section != reading_section; }
  /// "a whole number from 1 to 64"
  [[nodiscard]] std::string expectation() const;
};

/// `seed` and `distribution`, which mean the same in every lab.
ParameterSpec seed_parameter();
ParameterSpec distribution_parameter();

using Value = std::variant<std::monostate, Index, double, std::string, Data>;

/// Data appears as its hash, and an unset value as nothing.
std::string to_text(const Value& value);

/// What the user gave, as text, by parameter name.
using Settings = std::map<std::string, std::string>;

/// A valid value for each of an experiment's parameters.
class Parameters {
 public:
  struct Entry {
    const ParameterSpec* spec = nullptr;
    Value value;
    bool given = false;
  };

  Parameters() = default;
  explicit Parameters(std::vector<Entry> entries) : entries_(std::move(entries)) {}

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const Entry& entry(std::string_view name) const { return entries_[position(name)]; }
  [[nodiscard]] bool has(std::string_view name) const { return entry(name).value.index() != 0; }
  [[nodiscard]] Index integer(std::string_view name) const { return std::get<Index>(entry(name).value); }
  [[nodiscard]] double real(std::string_view name) const { return std::get<double>(entry(name).value); }
  [[nodiscard]] std::string word(std::string_view name) const { return to_text(entry(name).value); }
  [[nodiscard]] const Data& data(std::string_view name) const { return std::get<Data>(entry(name).value); }
  /// The data in a kernel's element type. A number that does not fit is this parameter's fault.
  [[nodiscard]] Array data_as(std::string_view name, ElementType type) const;
  /// For a problem to add what it made of the data.
  Reading& reading(std::string_view name) { return std::get<Data>(entries_[position(name)].value).reading; }
  /// Unless the user gave a `type`, sets it to the first of these that holds all the given data. Throws
  /// InputError if none does.
  void infer_type(const std::vector<ElementType>& types);

  /// For an enum that lists its members in the order of the parameter's choices.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view name) const {
    const auto& choices = entry(name).spec->choices;
    return static_cast<Enum>(std::ranges::find(choices, word(name)) - choices.begin());
  }

  void set(std::string_view name, Value value) { entries_[position(name)].value = std::move(value); }
  /// Sets a size that follows from the parameter `source`. Throws if the user gave another.
  void derive(std::string_view name, Index value, std::string_view source);
  /// Unsets parameters that play no part in this run, so that no record suggests that they did.
  void drop(const std::vector<std::string>& names);

  /// Equal for two sets of parameters exactly when they describe the same problem.
  [[nodiscard]] std::string key() const;

 private:
  [[nodiscard]] std::size_t position(std::string_view name) const;

  std::vector<Entry> entries_;
};

}  // namespace gx
