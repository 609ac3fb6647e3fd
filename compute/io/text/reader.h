// What every reader of a user's data is told, and what it tells in return.
#pragma once

#include "compute/core/parameters.h"
#include "compute/io/text/cells.h"

namespace gx {

/// What a file itself suggests.
enum class Belief : std::uint8_t { no, doubt, yes };

class Reader {
 public:
  Reader() = default;
  /// Of several files, each must be in doubt before a setting bears on it, since one setting serves them all.
  Reader(Settings settings, bool one_of_several)
      : settings_(std::move(settings)), one_of_several_(one_of_several) {}

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] bool is_one_of_several() const { return one_of_several_; }
  /// The setting's word if it overrules the file, or else nothing.
  [[nodiscard]] std::string told(const std::string& setting) const;
  /// The setting's word. If it has none, throws InputError with the doubt and the choices.
  [[nodiscard]] std::string ask(const std::string& setting, const std::string& doubt) const;
  /// For a setting that is true or false.
  [[nodiscard]] bool decide(const std::string& setting, Belief belief, const std::string& doubt) const;

  /// Notes that rows `first` up to `end` were left out, as `what`.
  void skip(const Cells& cells, Index first, Index end, std::string_view what);

  Reading reading;

 private:
  Settings settings_;
  bool one_of_several_ = false;
};

/// The settings that decide between two readings of these parameters' data.
std::vector<ParameterSpec> reading_parameters(const std::vector<ParameterSpec>& parameters);
/// One such setting, which starts as "auto".
ParameterSpec reading_choice(const char* name, const char* label, const char* help,
                             std::vector<std::string> choices);

/// A row as its file has it, more or less, in quotes.
std::string in_quotes(const Row& row);
/// Takes rows that start as "# 1" does for data or for comments, and notes the comments as skipped.
void settle_comments(Cells& cells, Reader& reader);

}  // namespace gx
