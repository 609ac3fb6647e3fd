#include "ui/charts/library_ratios.h"

#include <QStringList>

#include "compute/io/text/numbers.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/sweep_lines.h"

namespace gx::ui {
namespace {

std::vector<ParameterSpec> sides_among(const Axes& axes) {
  const auto is_choice = [](const ParameterSpec* axis) { return axis->kind == ParameterKind::choice; };
  const bool only_choices = std::ranges::all_of(axes, is_choice);
  std::vector<ParameterSpec> sides;
  for (const ParameterSpec* axis : axes) {
    if (only_choices || !is_choice(axis)) sides.push_back(*axis);
  }
  return sides;
}

/// Empty if the record lacks one of the sides.
QString problem_name(const Record& record, const std::vector<ParameterSpec>& sides) {
  QStringList values;
  for (const ParameterSpec& side : sides) {
    const double position = position_of(record, side);
    if (!std::isfinite(position)) return {};
    values << (sides.size() > 1 ? qt(record.parameter(side.name)) : position_text(side, position));
  }
  return sides.empty() ? qt(record.title) : values.join("×");
}

/// Files that merely share the work between them are read as one.
bool files_overlap(const Records& records) {
  std::map<std::string, std::string> files;
  return std::ranges::any_of(records, [&](const SharedRecord& record) {
    const std::string run = record->device.title() + record->kernel.name + record->problem_key();
    return files.try_emplace(run, record->recording).first->second != record->recording;
  });
}

/// The type is named even if it never varies, since it decides which units do the work.
std::vector<std::string> group_traits(const Records& records, const std::vector<ParameterSpec>& sides) {
  std::vector<std::string> names(sides.size());
  std::ranges::transform(sides, names.begin(), &ParameterSpec::name);
  std::vector<std::string> traits = distinguishing(records, names);
  if (!files_overlap(records)) std::erase(traits, "file");
  if (std::ranges::count(traits, "type") + std::ranges::count(names, "type") == 0)
    traits.insert(traits.begin(), "type");
  return traits;
}

std::string users_name(const Record& record) { return is_users(record) ? record.kernel.name : ""; }

/// A wrong result is never hidden behind a right one.
bool displaces(const Record& record, const SharedRecord& holder) {
  if (!holder) return true;
  if (record.kernel.is_library) return record.rung > holder->rung;
  return holder->verdict.passed &&
         (!record.verdict.passed || record.timing.kernel.median_ms < holder->timing.kernel.median_ms);
}

void set_value(Ratio& ratio, bool with_transfers) {
  const auto time_ms = [&](const SharedRecord& record) -> double {
    if (!record || !record->verdict.passed) return NAN;
    return record->timing.kernel.median_ms + (with_transfers ? transfers_ms(*record) : 0);
  };
  const double value = time_ms(ratio.library) / time_ms(ratio.ours);
  if (std::isnormal(value) && ratio.ours->problem_key() == ratio.library->problem_key()) ratio.value = value;
}

}  // namespace

QString ratio_text(double ratio) {
  return (ratio >= 0.1 && ratio < 10 ? QString::number(ratio, 'f', 2) : short_number(ratio, 2)) + "×";
}

QString Ratio::text() const {
  if (!std::isnan(value)) return ratio_text(value);
  if (ours && !ours->verdict.passed) return "✗ wrong";
  if (library && !library->verdict.passed) return "✗ library wrong";
  return ours ? "no library" : "not run";
}

double RatioGroup::mean() const {
  double logarithms = 0;
  double count = 0;
  for (const auto& [problem, ratio] : ratios) {
    if (std::isnan(ratio.value)) continue;
    logarithms += std::log(ratio.value);
    ++count;
  }
  return count > 0 ? std::exp(logarithms / count) : NAN;
}

QString RatioGroup::summary() const {
  std::multimap<double, QString> ranking;
  for (const auto& [problem, ratio] : ratios) {
    if (!std::isnan(ratio.value)) ranking.emplace(ratio.value, problem);
  }
  if (ranking.empty()) return "no right results to compare";
  const auto& [worst, where] = *ranking.begin();
  const QString share =
      ranking.size() < ratios.size() ? QString(" over %1 of %2").arg(ranking.size()).arg(ratios.size()) : "";
  return "mean " + ratio_text(mean()) + share + ", worst " + ratio_text(worst) + " at " + where;
}

LibraryRatios::LibraryRatios(const Records& records, const Axes& axes, bool with_transfers)
    : sides(sides_among(axes)) {
  const std::vector<std::string> traits = group_traits(records, sides);
  std::map<QString, Runs> runs;                           // by where they ran
  std::vector<std::pair<QString, std::string>> entrants;  // where, and a user's kernel or nothing for ours
  for (std::set<QString> seen; const SharedRecord& record : records) {
    const QString problem = problem_name(*record, sides);
    if (problem.isEmpty()) continue;
    if (seen.insert(problem).second) problems.push_back(problem);
    const std::pair entrant(device_label(*record) + parameter_label(*record, traits), users_name(*record));
    runs[entrant.first][{problem, record->kernel.name}] = record;
    if (!record->kernel.is_library && std::ranges::count(entrants, entrant) == 0) entrants.push_back(entrant);
  }
  for (const auto& [place, kernel] : entrants) add_group(traits, kernel, runs.at(place), with_transfers);
}

void LibraryRatios::add_group(const std::vector<std::string>& traits, const std::string& users_kernel,
                              const Runs& runs, bool with_transfers) {
  RatioGroup group;
  for (const auto& [key, record] : runs) {
    if (!record->kernel.is_library && users_name(*record) != users_kernel) continue;
    Ratio& ratio = group.ratios[key.first];
    SharedRecord& holder = record->kernel.is_library ? ratio.library : ratio.ours;
    if (displaces(*record, holder)) holder = record;
  }
  for (auto& [problem, ratio] : group.ratios) {
    set_value(ratio, with_transfers);
    if (!ratio.ours || !ratio.library) continue;
    // The settings come first, since a narrow chart cuts the name short.
    const QString settings = parameter_label(*ratio.library, traits);
    group.name = (settings.isEmpty() ? "" : settings + ", ") +
                 qt(users_kernel.empty() ? "ours" : users_kernel) + " over " +
                 series_name(*ratio.library, {});
  }
  if (!group.name.isEmpty()) groups.push_back(std::move(group));
}

bool is_list(const Records& records) {
  std::map<std::string, std::set<std::string>> values;
  std::set<std::string> points;
  for (const SharedRecord& record : records) {
    std::string point;
    for (const std::string& name : record->swept) {
      const std::string value = record->parameter(name);
      if (!parse_real(value)) continue;
      values[name].insert(value);
      point += value + ' ';
    }
    points.insert(point);
  }
  double combinations = 1;
  for (const auto& [name, each] : values) combinations *= static_cast<double>(each.size());
  return values.size() > 1 && combinations >= 2 * static_cast<double>(points.size());
}

}  // namespace gx::ui
