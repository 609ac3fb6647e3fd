#include <fmt/format.h>

#include "app/cli/comparison.h"
#include "app/cli/destinations.h"
#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "app/cli/timing_inputs.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

using Changes = std::vector<Change>;
using Kind = Change::Kind;

/// A bare 5 could be 500%, and a bare 0.5 half of one per cent. Either mistake would let a slow build pass.
std::optional<double> parse_margin(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const double margin = parse_real(trimmed(*text)).value_or(NAN);
  if (margin == 0 || (margin > 0 && std::isfinite(margin) && trimmed(*text).ends_with('%'))) return margin;
  throw InputError("--fail-slower cannot be " + in_quotes(*text) +
                   "; it takes a percentage with its sign, such as 5%");
}

/// With another tool's benchmarks that ended in an error, as rows that fail.
Records rows_of(const std::string& path) {
  Records errors;
  Records records = open_timings(path, &errors);
  records.insert(records.end(), errors.begin(), errors.end());
  return records;
}

std::string words_for(Kind kind) {
  constexpr std::array words{"slower",      "faster",        "within noise",    "now failing",
                             "now passing", "still failing", "only in the old", "only in the new"};
  return words.at(static_cast<std::size_t>(kind));
}

std::string time_text(const SharedRecord& record) {
  return !record ? "" : record->verdict.passed ? record->time_text() : "failed";
}

Sheet table_of(const Changes& changes, std::optional<double> margin) {
  return {{"Experiment", "Kernel", "Device", "Problem", "Old", "New", "Change"},
          std::ssize(changes),
          [&changes, margin](Index row, std::size_t column) {
            const Change& change = changes[row];
            const Record& record = change.either();
            const std::string verdict =
                change.ratio() ? compare_times(change.after->timing.kernel, change.before->timing.kernel)
                               : words_for(change.kind());
            return std::array{record.experiment,
                              record.kernel.name,
                              record.device.id.text(),
                              problem_text(record),
                              time_text(change.before),
                              time_text(change.after),
                              verdict + (change.is_regression(margin) ? "  REGRESSION" : "")}
                .at(column);
          }};
}

std::string summary_of(const Changes& changes, std::optional<double> margin, std::ptrdiff_t regressions) {
  std::map<Kind, int> counts;
  for (const Change& change : changes) ++counts[change.kind()];
  std::vector<std::string> parts;
  for (const auto& [kind, count] : counts) parts.push_back(fmt::format("{} {}", count, words_for(kind)));
  return fmt::format("{}. {}{}.", fmt::join(parts, ", "),
                     counted(static_cast<double>(regressions), "regression"),
                     margin ? fmt::format(" at a margin of {:g}%", 100 * *margin)
                            : "; a slower row is one only with --fail-slower");
}

void warn_of_doubts(const Changes& changes) {
  std::set<std::string> doubts;
  for (const Change& change : changes) {
    if (!change.ratio()) continue;
    const DeviceInfo& before = change.before->device;
    const DeviceInfo& after = change.after->device;
    if (before.name != after.name && !before.name.empty() && !after.name.empty())
      doubts.insert(fmt::format("{} was {}, and is now {}.", after.id, before.name, after.name));
    if (std::min(change.before->timing.kernel.samples, change.after->timing.kernel.samples) < 2)
      doubts.insert(
          "Some rows have one sample and so no known noise. A change of over 3% in those counts as real.");
  }
  for (const std::string& doubt : doubts) say(stderr, doubt);
}

std::string identity_text(const Record& record) {
  return fmt::format("{} by {} on {} with a {} cache", record.problem_key(), record.kernel.name,
                     record.device.id, name_of(record.timing.cache));
}

}  // namespace

ExitStatus compare_command(Engine& /*engine*/, const Arguments& arguments) {
  const std::optional<double> margin = parse_margin(arguments.fail_slower);
  Destinations destinations(arguments);
  const Records before = rows_of(arguments.timing_files.at(0));
  const Records after = rows_of(arguments.timing_files.at(1));
  const Changes changes = pair_rows(before, after);
  const auto regressions =
      std::ranges::count_if(changes, [&](const Change& change) { return change.is_regression(margin); });
  if (regressions == 0 &&
      std::ranges::none_of(changes, [](const Change& change) { return change.ratio().has_value(); })) {
    throw InputError(fmt::format(
        "the files have no timed row in common, so nothing was compared. The old one starts with {}, "
        "and the new one with {}",
        identity_text(*before.front()), identity_text(*after.front())));
  }

  if (arguments.json)
    destinations.attempt([&] { ui::save_file("-", comparison_json(changes, margin) + '\n'); });
  if (!arguments.json) print_sheet(stdout, table_of(changes, margin));
  warn_of_doubts(changes);
  say(destinations.summary(), summary_of(changes, margin, regressions));
  return destinations.status(regressions > 0 ? check_failed : done);
}

}  // namespace gx::app
