#include "ui/shell/logbook.h"

#include <filesystem>
#include <ranges>

#include "compute/io/timing_csv.h"
#include "ui/shell/recordings.h"

namespace gx::ui {

void Logbook::set_preview(SharedRecord preview) {
  preview_ = std::move(preview);
  refresh();
}

void Logbook::set_cache(Cache cache) {
  cache_ = cache;
  refresh();
}

void Logbook::add(SharedRecord measurement) {
  if (preview_ && measurement->problem_key() == preview_->problem_key()) matching_.push_back(measurement);
  measurements_.push_back(std::move(measurement));
  set_pinned(pinned_);
}

void Logbook::clear_measurements() {
  measurements_.clear();
  refresh();
}

const Records& Logbook::open(const std::string& path) {
  const auto name_in = [](const std::filesystem::path& file) { return file.filename().string(); };
  const bool name_is_taken = std::ranges::any_of(open_paths(), [&](const std::string& other) {
    return other != path && name_in(other) == name_in(path);
  });
  return add_recording(path, open_recording(path, name_is_taken ? path : name_in(path)));
}

const Records& Logbook::paste(const std::string& text) {
  std::string name = "clipboard";
  for (int copy = 2; recordings_.contains(name); ++copy) name = "clipboard " + std::to_string(copy);
  return add_recording(name, read_timing_csv(text, name));
}

const Records& Logbook::add_recording(const std::string& path, Records records) {
  const Records& opened = recordings_[path] = std::move(records);
  refresh();
  return opened;
}

void Logbook::close(const std::string& path) {
  recordings_.erase(path);
  refresh();
}

void Logbook::replace(Records measurements, std::map<std::string, Records> recordings, Cache cache) {
  measurements_ = std::move(measurements);
  recordings_ = std::move(recordings);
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

Records Logbook::all() const {
  Records records = measurements_;
  for (const auto& [path, recorded] : recordings_)
    records.insert(records.end(), recorded.begin(), recorded.end());
  return records;
}

SharedRecord Logbook::current() const {
  if (!preview_ || !preview_->verdict.passed) return preview_;
  for (const SharedRecord& record : matching_ | std::views::reverse) {
    if (record->recording.empty() && record->device.id == preview_->device.id &&
        record->kernel.name == preview_->kernel.name && record->timing.cache == cache_)
      return record;
  }
  return preview_;
}

Records Logbook::ladder() const {
  if (!preview_) return {};
  Records records = latest_of(matching_, preview_->experiment, {preview_->problem_key()});
  std::erase_if(records, [&](const SharedRecord& record) {
    return record->recording.empty() && record->timing.measured && record->timing.cache != cache_;
  });
  if (current() == preview_) {
    std::erase_if(records, [&](const SharedRecord& record) {
      return record->recording.empty() && record->device.id == preview_->device.id &&
             record->kernel.name == preview_->kernel.name;
    });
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
  matching_ = preview_ ? latest_of(all(), preview_->experiment, {preview_->problem_key()}) : Records();
  set_pinned(pinned_);
}

}  // namespace gx::ui
