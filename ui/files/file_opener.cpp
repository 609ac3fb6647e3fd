#include "ui/files/file_opener.h"

#include <fmt/format.h>

#include <QFileInfo>

#include <ranges>

#include "compute/core/errors.h"
#include "compute/io/text/files.h"
#include "compute/io/timings/timing_files.h"
#include "compute/users/user_kernel.h"
#include "ui/session/recordings.h"

namespace gx::ui {
namespace {

/// By its name, or failing that by how it begins.
bool is_of_kind(const QString& path, const char* suffix, const char* start_pattern) {
  QFile file(path);
  return path.endsWith(suffix) ||
         (!path.endsWith(".csv") && QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
          QString(file.read(4096)).trimmed().contains(QRegularExpression(start_pattern)));
}

/// The whole lines at a file's start, or nothing if it is not text.
std::string start_of(QFile& file) try {
  const std::string text = decode_text(file.read(1 << 16).toStdString());
  return file.atEnd() ? text : text.substr(0, text.rfind('\n'));
} catch (const InputError&) {
  return {};
}

struct DataPlace {
  const Experiment* experiment = nullptr;
  const ParameterSpec* parameter = nullptr;
};

/// Where a data file belongs: with an experiment that knows its kind of table, or else with the open one.
/// Nothing for timings, or where that one takes no data.
std::optional<DataPlace> place_for(const QString& path, const Choices& choices) {
  QFile file(path);
  if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) return std::nullopt;
  const std::string start = start_of(file);
  if (is_timing_file(start)) return std::nullopt;
  // A lab's later experiments ask more of a table than its first does.
  for (const Experiment& experiment : choices.experiments() | std::views::reverse) {
    for (const ParameterSpec& spec : experiment.parameters) {
      if (spec.recognises != nullptr && spec.recognises(start)) return DataPlace{&experiment, &spec};
    }
  }
  // Two files in turn become A and B.
  const Experiment& open = choices.experiment();
  const Settings& settings = choices.settings().given();
  const ParameterSpec* first = nullptr;
  for (const ParameterSpec& spec : open.parameters) {
    if (!spec.is_data() || !spec.section.empty()) continue;
    if (!settings.contains(spec.name) || !settings.at(spec.name).starts_with('@'))
      return DataPlace{&open, &spec};
    if (first == nullptr) first = &spec;
  }
  return first != nullptr ? std::optional(DataPlace{&open, first}) : std::nullopt;
}

}  // namespace

void FileOpener::open(const QString& path) {
  if (is_source_name(path.toStdString()) || path.endsWith(".exercise")) {
    if (QFileInfo(path).isFile()) emit opening(path);
    return sources_->open(path);
  }
  // Other programs' timings may be JSON too.
  if (is_of_kind(path, ".gxw", R"re(^\{(?=\s*")(?![\s\S]*"(benchmarks|context|meta)"\s*:))re"))
    return workspace_.open(path);
  if (QFileInfo(path).isFile()) emit opening(path);
  if (is_of_kind(path, ".lesson", R"(^# [\s\S]*\n## )")) return lessons_.open(path);
  const auto place = place_for(path, session_.choices);
  if (!place) return open_timings(path);
  session_.choices.open_experiment(place->experiment->name);
  session_.choices.change({{place->parameter->name, "@" + QFileInfo(path).absoluteFilePath().toStdString()}});
}

// Here and in a paste, the name depends on what the reads before this one add.
void FileOpener::open_timings(const QString& path) {
  session_.background.then([this, file = QFileInfo(path).absoluteFilePath().toStdString()] {
    read(file, tr("The file was not opened"), [file, name = session_.logbook.name_for(file)](Notes* notes) {
      return open_recording(file, name, notes);
    });
  });
}

void FileOpener::paste_timings(const QString& text) {
  session_.background.then([this, text] {
    const std::string name = session_.logbook.name_for_paste();
    read(name, tr("The timings were not pasted"),
         [=](Notes* notes) { return read_timings(text.toStdString(), name, notes); });
  });
}

void FileOpener::read(const std::string& path, const QString& failure_title,
                      const std::function<Records(Notes*)>& reader) {
  const auto notes = std::make_shared<Notes>();
  session_.background.run(
      tr("Reading %1").arg(QFileInfo(qt(path)).fileName()), [=] { return RecordSet(reader(notes.get())); },
      [this, path, notes](const RecordSet& recording) {
        session_.logbook.open(path, recording);
        if (!recording.empty()) show_recording(*recording.records().front(), *notes);
      },
      [this, failure_title](const QString& reason) { emit session_.messages.warned(failure_title, reason); });
}

void FileOpener::show_recording(const Record& record, const Notes& notes) {
  if (std::ranges::count(session_.choices.experiments(), record.experiment, &Experiment::name) == 0)
    return session_.messages.report(
        tr("The file starts with timings of %1, which this program does not have. "
           "`gpu-explorer plot` draws them.")
            .arg(qt(record.experiment)));
  session_.choices.open_experiment(record.experiment);
  emit session_.messages.noted(
      tr("Opened %1").arg(qt(notes.empty() ? record.recording : fmt::to_string(fmt::join(notes, "; ")))));
  emit recording_opened(record);
}

}  // namespace gx::ui
