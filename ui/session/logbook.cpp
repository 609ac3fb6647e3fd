#include "ui/session/logbook.h"

#include <filesystem>
#include <ranges>

namespace gx::ui {
namespace {

/// One link's "remote:cuda:0" need not be the next one's.
bool is_same_kernel(const Record& record, const Record& preview) {
  return record.recording.empty() && record.device.id == preview.device.id &&
         (!record.device.id.is_remote() || record.device.name == preview.device.name) &&
         record.kernel.name == preview.kernel.name;
}

}  // namespace

void Logbook::set_preview(SharedRecord preview) {
  preview_ = std::move(preview);
  refresh();
}

void Logbook::set_cache(Cache cache) {
  cache_ = cache;
  refresh();
}

void Logbook::add(SharedRecord measurement) {
  measurements_ = measurements_.with(std::move(measurement));
  refresh();
}

void Logbook::clear_measurements() {
  measurements_ = {};
  refresh();
}

std::string Logbook::name_for(const std::string& path) const {
  const auto name_in = [](const std::filesystem::path& file) { return file.filename().string(); };
  const bool name_is_taken = std::ranges::any_of(open_paths(), [&](const std::string& other) {
    return other != path && name_in(other) == name_in(path);
  });
  return name_is_taken ? path : name_in(path);
}

std::string Logbook::name_for_paste() const {
  std::string name = "clipboard";
  for (int copy = 2; recordings_.contains(name); ++copy) name = "clipboard " + std::to_string(copy);
  return name;
}

void Logbook::open(const std::string& path, RecordSet recording) {
  recordings_[path] = std::move(recording);
  refresh();
}

void Logbook::close(const std::string& path) {
  recordings_.erase(path);
  refresh();
}

void Logbook::replace(Timings timings, Cache cache) {
  measurements_ = timings[""];
  timings.erase("");
  recordings_ = std::move(timings);
  set_cache(cache);
}

void Logbook::set_pinned(bool pinned) {
  pinned_ = pinned;
  if (!pinned) baseline_.reset();
  if (pinned && !baseline_ && current() && current()->timing.measured) baseline_ = current();
  emit changed();
}

std::vector<std::string> Logbook::open_paths() const {
  const auto paths = recordings_ | std::views::keys;
  return {paths.begin(), paths.end()};
}

Timings Logbook::timings() const {
  Timings timings = recordings_;
  timings[""] = measurements_;
  return timings;
}

Records Logbook::all() const {
  Records records;
  for (const auto& [path, set] : timings()) std::ranges::copy(set.records(), std::back_inserter(records));
  return records;
}

SharedRecord Logbook::current() const {
  if (!preview_ || !preview_->verdict.passed) return preview_;
  for (const SharedRecord& record : matching_ | std::views::reverse) {
    if (is_same_kernel(*record, *preview_) && record->timing.cache == cache_) return record;
  }
  return preview_;
}

Records Logbook::ladder() const {
  if (!preview_) return {};
  Records records = matching_;
  std::erase_if(records, [&](const SharedRecord& record) {
    return record->recording.empty() && record->timing.measured && record->timing.cache != cache_;
  });
  if (current() == preview_) {
    std::erase_if(records, [&](const SharedRecord& record) { return is_same_kernel(*record, *preview_); });
    records.push_back(preview_);
  }
  std::ranges::stable_sort(records, {}, [](const SharedRecord& record) {
    return std::tie(record->recording, record->device.id, record->rung);
  });
  return records;
}

SharedRecord Logbook::baseline() const {
  return baseline_ && preview_ && baseline_->experiment == preview_->experiment ? baseline_ : nullptr;
}

bool Logbook::wants_measurement() const {
  return pinned_ && (!baseline_ || baseline()) && preview_ && preview_->verdict.passed &&
         current() == preview_;
}

void Logbook::refresh() {
  matching_.clear();
  for (const auto& [path, set] : preview_ ? timings() : Timings())
    std::ranges::copy(set.latest_of(preview_->problem_key()), std::back_inserter(matching_));
  std::erase_if(matching_, [this](const SharedRecord& record) { return is_outdated_(*record); });
  set_pinned(pinned_);
}

}  // namespace gx::ui
