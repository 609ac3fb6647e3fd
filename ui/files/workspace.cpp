#include "ui/files/workspace.h"

#include <fmt/format.h>

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/text/files.h"
#include "compute/io/timings/timing_csv.h"
#include "compute/users/starter.h"
#include "compute/users/user_kernel.h"
#include "ui/drawing/canvas.h"
#include "ui/files/save_file.h"
#include "ui/session/recordings.h"

namespace gx::ui {
namespace {

constexpr int format_version = 1;
constexpr const char* format_name = "gpu-explorer workspace";
constexpr Index longest_workspace = Index{1} << 30;

QJsonObject entry_json(const Workspace::Entry& entry) {
  QJsonObject settings;
  QJsonObject files;
  for (const auto& [name, text] : entry.settings) settings[qt(name)] = qt(text);
  for (const auto& [name, bytes] : entry.files) files[qt(name)] = QString(bytes.toBase64());
  return {{"settings", settings}, {"kernel", qt(entry.kernel.text())}, {"files", files}};
}

QJsonObject timings_json(const std::string& path, const Records& records) {
  if (path == shipped_recording) return {{"path", qt(path)}};
  QJsonArray samples;
  for (const SharedRecord& record : records) {
    QJsonArray times;
    for (Index i = 0; i < record->timing.samples_ms.size(); ++i) times << record->timing.samples_ms.at(i);
    samples << times;
  }
  return {{"path", qt(path)},
          {"name", qt(records.front()->recording)},
          {"csv", qt(timing_csv(records))},
          {"samples_ms", samples}};
}

QJsonObject draft_json(const Draft& draft) {
  QJsonObject files;
  for (const auto& [name, text] : draft.source.files) files[qt(name)] = qt(text);
  QJsonObject json{{"name", qt(draft.source.name)}, {"experiment", qt(draft.experiment)}, {"files", files}};
  if (!draft.exercise.empty())
    json["exercise"] = QJsonObject{
        {"name", qt(draft.exercise)}, {"passed", draft.has_passed}, {"text", qt(draft.own_exercise)}};
  if (draft.is_trusted) json["own"] = QJsonObject{{"path", qt(draft.path)}, {"saved", draft.is_saved}};
  return json;
}

QJsonValue lesson_json(const LessonFile& lesson, const Bookmark& bookmark) {
  if (lesson.text.isEmpty()) return {};
  QJsonObject answers;
  QJsonObject own;
  for (const auto& [step, choice] : bookmark.answers) answers[QString::number(step)] = qint64{choice};
  for (const auto& [name, entry] : bookmark.own_settings)
    own[qt(name)] = entry_json({entry.settings, entry.kernel});
  return QJsonObject{{"path", lesson.path},
                     {"text", lesson.text},
                     {"step", bookmark.step},
                     {"answers", answers},
                     {"own", own}};
}

QJsonValue typed(const QJsonValue& value, QJsonValue::Type type, const QString& name) {
  if (value.type() != type)
    throw InputError(fmt::format("\"{}\" is missing or of the wrong kind", name.toStdString()));
  return value;
}

std::string text_in(const QJsonValue& object, const QString& name) {
  return typed(object[name], QJsonValue::String, name).toString().toStdString();
}

QJsonObject object_in(const QJsonValue& object, const QString& name) {
  return typed(object[name], QJsonValue::Object, name).toObject();
}

QJsonArray list_in(const QJsonValue& object, const QString& name) {
  return typed(object[name], QJsonValue::Array, name).toArray();
}

Workspace::Entry read_entry(const QJsonObject& json, const Experiment& experiment) {
  Workspace::Entry entry{.kernel = text_in(json, "kernel")};
  const QJsonObject settings = object_in(json, "settings");
  for (const QString& name : settings.keys())
    entry.settings[find_parameter(experiment, name.toStdString()).name] = text_in(settings, name);
  const QJsonObject files = object_in(json, "files");
  for (const QString& name : files.keys()) {
    const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(text_in(files, name)),
                                                        QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
      throw InputError(fmt::format("the file of {}'s {} is not base64", experiment.name, name.toStdString()));
    entry.files[name.toStdString()] = *decoded;
  }
  return entry;
}

Draft read_draft(const QJsonValue& json, const std::vector<Experiment>& experiments) {
  const QJsonValue own = json["own"];
  Draft draft{text_in(json, "experiment"),
              {text_in(json, "name")},
              own["path"].toString().toStdString(),
              own["saved"].toBool(),
              own.isObject(),
              json["exercise"]["name"].toString().toStdString(),
              json["exercise"]["passed"].toBool(),
              json["exercise"]["text"].toString().toStdString()};
  if (draft.exercise.find_first_of("./") != std::string::npos)
    throw InputError(draft.exercise + " is no name for an exercise");
  if (!draft.is_program()) contract_of(find_experiment(experiments, draft.experiment));
  const QJsonObject files = object_in(json, "files");
  for (const QString& name : files.keys()) {
    // They are written into the folder of a build.
    const QStringList parts = name.split('/');
    if (parts.contains("") || parts.contains("..") || parts.contains(".") || name.contains(QChar::Null))
      throw InputError(in_quotes(name.toStdString()) + " is no name for a file of code");
    draft.source.files[name.toStdString()] = text_in(files, name);
  }
  const QString name = qt(draft.source.name);
  if (!draft.source.files.contains(draft.source.name) || name.contains('/') ||
      !is_source_name(draft.source.name))
    throw InputError(in_quotes(draft.source.name) + " is not a .cu or .cl file among its \"files\"");
  return draft;
}

std::optional<Index> choice_in(const QJsonValue& value) {
  return value.toInteger(-1) >= 0 ? std::optional<Index>(value.toInteger()) : std::nullopt;
}

Bookmark read_bookmark(const QJsonValue& lesson, const std::vector<Experiment>& experiments) {
  Bookmark bookmark{typed(lesson["step"], QJsonValue::Double, "step").toInt()};
  const QJsonObject answers = lesson["answers"].toObject();
  for (const QString& step : answers.keys()) {
    if (const auto choice = choice_in(answers[step])) bookmark.answers[step.toInt()] = *choice;
  }
  const QJsonObject own = lesson["own"].toObject();
  for (const QString& name : own.keys()) {
    const Experiment& experiment = find_experiment(experiments, name.toStdString());
    const Workspace::Entry entry = read_entry(object_in(own, name), experiment);
    bookmark.own_settings[experiment.name] = {entry.settings, entry.kernel};
  }
  return bookmark;
}

Records read_timings(const QJsonValue& json) {
  if (text_in(json, "path") == shipped_recording) return open_recording(shipped_recording);
  Records records = read_timing_csv(text_in(json, "csv"), "its timings");
  const QJsonArray samples = list_in(json, "samples_ms");
  if (samples.size() != std::ssize(records))
    throw InputError("\"samples_ms\" does not have a list for each timing");
  for (qsizetype i = 0; i < samples.size(); ++i) {
    std::vector<double> times;
    for (const auto time : typed(samples[i], QJsonValue::Array, "samples_ms").toArray())
      times.push_back(typed(time, QJsonValue::Double, "samples_ms").toDouble());
    Record record = *records[i];
    record.recording = text_in(json, "name");
    if (!times.empty()) record.timing.samples_ms = Array::of(times);
    records[i] = std::make_shared<const Record>(std::move(record));
  }
  return records;
}

Workspace read_contents(const QJsonObject& json, const std::vector<Experiment>& experiments) try {
  Workspace workspace;
  workspace.experiment = find_experiment(experiments, text_in(json, "experiment")).name;
  workspace.view = text_in(json, "view");
  workspace.option = choice_in(json["option"]);
  workspace.device = text_in(json, "device");
  workspace.device_name = text_in(json, "device_name");
  workspace.cache = text_in(json, "cache") == "hot" ? Cache::hot : Cache::cold;
  const QJsonObject entries = object_in(json, "experiments");
  for (const QString& name : entries.keys())
    workspace.entries[name.toStdString()] =
        read_entry(object_in(entries, name), find_experiment(experiments, name.toStdString()));
  for (const auto timings : list_in(json, "timings"))
    workspace.timings[text_in(timings, "path")] = RecordSet(read_timings(timings));
  for (const auto draft : json.contains("code") ? list_in(json, "code") : QJsonArray())
    join(workspace.drafts, {read_draft(draft, experiments)});
  if (const QJsonValue lesson = json["lesson"]; lesson.isObject()) {
    workspace.lesson = {qt(text_in(lesson, "path")), qt(text_in(lesson, "text"))};
    workspace.bookmark = read_bookmark(lesson, experiments);
  } else if (!lesson.isNull() && !lesson.isUndefined()) {
    typed(lesson, QJsonValue::Object, "lesson");
  }
  return workspace;
} catch (const TooLarge&) {
  throw;
} catch (const InputError& error) {
  throw InputError(std::string("it is damaged: ") + error.what());
}

}  // namespace

QByteArray write_workspace(const Workspace& workspace) {
  QJsonObject entries;
  for (const auto& [name, entry] : workspace.entries) entries[qt(name)] = entry_json(entry);
  QJsonArray timings;
  for (const auto& [path, set] : workspace.timings) {
    if (!set.empty()) timings << timings_json(path, set.records());
  }
  QJsonArray code;
  for (const Draft& draft : workspace.drafts) code << draft_json(draft);
  return QJsonDocument(
             QJsonObject{{"format", format_name},
                         {"format_version", format_version},
                         {"experiment", qt(workspace.experiment)},
                         {"view", qt(workspace.view)},
                         {"option", workspace.option ? QJsonValue(qint64{*workspace.option}) : QJsonValue()},
                         {"device", qt(workspace.device.text())},
                         {"device_name", qt(workspace.device_name)},
                         {"cache", qt(name_of(workspace.cache))},
                         {"experiments", entries},
                         {"timings", timings},
                         {"code", code},
                         {"lesson", lesson_json(workspace.lesson, workspace.bookmark)}})
      .toJson();
}

Workspace read_workspace(const QByteArray& bytes, const std::vector<Experiment>& experiments) {
  QJsonParseError error;
  const QJsonObject json = QJsonDocument::fromJson(bytes, &error).object();
  if (error.error != QJsonParseError::NoError)
    throw InputError(fmt::format("it is damaged at line {}: {}", bytes.left(error.offset).count('\n') + 1,
                                 error.errorString().toStdString()));
  const int version = json["format_version"].toInt();
  if (json["format"] != format_name || version < 1) throw InputError("it is not a GPU Explorer workspace");
  if (version > format_version) {
    throw InputError(
        fmt::format("it has format version {}, and this program reads up to {}; use a newer GPU Explorer",
                    version, format_version));
  }
  return read_contents(json, experiments);
}

void save_workspace(const QString& path, const Workspace& workspace) {
  const QByteArray bytes = write_workspace(workspace);
  if (bytes.size() > longest_workspace) {
    throw InputError("a workspace of over " + format_bytes(longest_workspace) +
                     " could not be opened again; close a recording first");
  }
  save_file(path.toStdString(), std::string_view(bytes.constData(), bytes.size()));
}

Workspace load_workspace(const QString& path, const std::vector<Experiment>& experiments) {
  const std::string bytes = read_file(path.toStdString(), longest_workspace);
  // Qt's JSON holds the text again, and hands it out in UTF-16.
  if (5 * std::ssize(bytes) > available_host_memory())
    throw TooLarge("there is too little free memory to read it");
  return read_workspace(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)), experiments);
}

bool has_unsaved(const Timings& timings, const Timings& saved) {
  // Another machine's measurements move to a recording as their workspace opens.
  const auto is_saved = [&](const RecordSet& set, const std::string& path) {
    return saved.contains(path) && saved.at(path).includes(set);
  };
  return std::ranges::any_of(timings, [&](const auto& source) {
    const auto& [path, set] = source;
    const QFileInfo file(qt(path));
    const bool has_file = path == shipped_recording || (file.isAbsolute() && file.isFile());
    return !set.empty() && !has_file && !is_saved(set, path) && !is_saved(set, "");
  });
}

}  // namespace gx::ui
