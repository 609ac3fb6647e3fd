#include "ui/files/kept_timings.h"

#include "ui/session/recordings.h"

namespace gx::ui {
namespace {

/// Writing or reading a file takes several times its size in memory.
constexpr std::size_t most_records_in_a_part = 2000;

}  // namespace

QStringList KeptTimings::files() const {
  QStringList paths;
  for (const QString& name : folder_.entryList({"*.gxw"}, QDir::Files, QDir::Name))
    paths << folder_.filePath(name);
  return paths;
}

Timings KeptTimings::read(const std::function<std::optional<Workspace>(const QString&)>& load) {
  std::map<std::string, Records> sources;
  for (const QString& file : files()) {
    last_number_ = std::max(last_number_, QFileInfo(file).baseName().toLongLong());
    for (const auto& [source, set] : load(file).value_or(Workspace()).timings) {
      parts_.push_back({file, source, set.records()});
      std::ranges::copy(set.records(), std::back_inserter(sources[source]));
    }
  }
  Timings timings;
  for (auto& [source, records] : sources) timings[source] = RecordSet(std::move(records));
  return timings;
}

void KeptTimings::write(const Workspace& workspace) {
  for (Part& part : parts_) part.wanted = false;
  for (const auto& [source, set] : workspace.timings) {
    const std::span records(set.records());
    // The program's own recording is kept by its name alone, so it cannot be cut up.
    const std::size_t most = source == shipped_recording ? records.size() : most_records_in_a_part;
    for (std::size_t done = keep_start_of(source, set.records()); done < records.size(); done += most) {
      const auto next = records.subspan(done, std::min(most, records.size() - done));
      add_part(workspace.experiment, source, {next.begin(), next.end()});
    }
  }
  std::erase_if(parts_, [](const Part& part) {
    return !part.wanted && (QFile::remove(part.file) || !QFile::exists(part.file));
  });
  if (parts_.empty()) QDir().rmdir(folder_.path());
}

std::size_t KeptTimings::keep_start_of(const std::string& source, const Records& records) {
  auto next = records.begin();
  for (Part& part : parts_) {
    if (part.source != source || std::ssize(part.records) > records.end() - next) continue;
    part.wanted = std::equal(part.records.begin(), part.records.end(), next) && QFile::exists(part.file);
    if (part.wanted) next += std::ssize(part.records);
  }
  return next - records.begin();
}

void KeptTimings::add_part(const std::string& experiment, const std::string& source, Records records) {
  QDir().mkpath(folder_.path());
  const QString file = folder_.filePath(QString("%1.gxw").arg(++last_number_, 9, 10, QChar('0')));
  save_workspace(file, {.experiment = experiment, .timings = {{source, RecordSet(records)}}});
  parts_.push_back({file, source, std::move(records)});
}

}  // namespace gx::ui
