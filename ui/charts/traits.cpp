#include "ui/charts/traits.h"

#include <set>
#include <unordered_set>

namespace gx::ui {
namespace {

/// A trait's text in each record.
using Column = std::vector<std::string>;

Column column_of(const Records& records, const std::string& name) {
  Column column(records.size());
  std::ranges::transform(records, column.begin(),
                         [&](const SharedRecord& record) { return trait_of(*record, name); });
  return column;
}

Column joined(Column first, const Column& second) {
  for (std::size_t i = 0; i < first.size(); ++i) first[i] += '\n' + second[i];
  return first;
}

std::size_t distinct(const Column& column) {
  return std::unordered_set<std::string_view>(column.begin(), column.end()).size();
}

/// A recording's devices go by their names, which two cards of one machine may share.
bool has_twin_devices(const Records& records) {
  std::map<std::string, DeviceId> ids;
  return std::ranges::any_of(records, [&](const SharedRecord& record) {
    const DeviceInfo& device = record->device;
    return !record->recording.empty() && !device.name.empty() &&
           ids.try_emplace(record->recording + device.title(), device.id).first->second != device.id;
  });
}

/// The swept ones come first.
std::vector<std::string> varying_names(const Records& records) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const SharedRecord& record : records) std::ranges::for_each(record->swept, add);
  // A record from a file leaves out its unset parameters, so each side is searched for the other's.
  const Record& first = *records.front();
  const auto add_differing = [&](const Record& one, const Record& other) {
    for (const auto& [name, text] : one.parameters) {
      if (!text.empty() && text != other.parameter(name)) add(name);
    }
  };
  for (const SharedRecord& record : records) {
    add_differing(first, *record);
    add_differing(*record, first);
  }
  for (const char* name : {"cache", "file"}) {
    Column given = column_of(records, name);
    std::erase(given, "");
    if (distinct(given) > 1) add(name);
  }
  if (has_twin_devices(records)) add("device");
  return names;
}

/// Whether a trait has one value at each point of a sweep, and mostly another at the next. A setting that
/// differs between two sweeps has only as many values as there are sweeps.
bool follows(const Column& trait, const Column& points, const Column& files) {
  const std::size_t count = distinct(points);
  return 2 * distinct(trait) > count && distinct(joined(points, trait)) == count &&
         distinct(joined(files, trait)) > distinct(files);
}

}  // namespace

std::string trait_of(const Record& record, const std::string& name) {
  if (name == "cache") return record.timing.measured ? name_of(record.timing.cache) : "";
  if (name == "file") return record.recording;
  if (name == "device") return record.device.id.text();
  const std::string text = record.parameter(name);
  constexpr std::string_view hash_of_data = "fnv1a:";
  return text.starts_with(hash_of_data) ? "#" + text.substr(hash_of_data.size(), 6) : text;
}

bool is_set_by_source(const Records& records, const std::string& name) {
  const Column files = column_of(records, "file");
  return name != "file" && distinct(joined(files, column_of(records, name))) == distinct(files);
}

std::vector<std::string> distinguishing(const Records& records, const std::vector<std::string>& axes) {
  if (records.empty()) return {};
  const Column files = column_of(records, "file");
  // Each swept parameter alone, and all that come before it too.
  std::vector<Column> leaders;
  std::vector<Column> named;
  std::vector<std::string> names;
  for (const std::string& name : varying_names(records)) {
    const Column column = column_of(records, name);
    const bool swept =
        std::ranges::count(axes, name) > 0 || std::ranges::any_of(records, [&](const SharedRecord& record) {
          return std::ranges::count(record->swept, name) > 0;
        });
    if (swept && !leaders.empty()) {
      const Column together = joined(leaders.back(), column);
      leaders.insert(leaders.end(), {column, together});
    } else if (swept) {
      leaders.push_back(column);
    } else if (std::ranges::count(named, column) > 0 ||
               std::ranges::any_of(leaders, [&](const Column& points) {
                 return column == points || follows(column, points, files);
               })) {
      continue;
    }
    if (std::ranges::count(axes, name) > 0 || distinct(column) == 1) continue;
    names.push_back(name);
    named.push_back(column);
  }
  return names;
}

}  // namespace gx::ui
