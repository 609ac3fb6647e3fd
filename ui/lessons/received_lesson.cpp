#include "ui/lessons/received_lesson.h"

#include <QDir>
#include <QProcess>

#include "compute/core/errors.h"
#include "ui/lessons/materials.h"

namespace gx::ui {
namespace {

/// Any word of a key or a fact may be a setting, and only `run` finds its files from the lesson's folder.
QStringList data_files_of(const LessonFile& lesson) {
  QStringList files;
  const auto search = [&](const QStringList& words, const QDir& folder) {
    for (const QString& word : words) {
      if (const auto named = named_file(word.section('=', 1).trimmed().toStdString()))
        files << QDir::cleanPath(folder.absoluteFilePath(qt(named->path)));
    }
  };
  std::vector<Section> sections = sections_of(lesson.text);
  const Materials materials{QFileInfo(lesson.path).dir(), take_listings(sections)};
  for (const Section& section : sections) {
    for (const auto& [key, line] : section.keys) {
      if (const QString path = materials.path_of(key, line.text); !path.isEmpty() && !path.startsWith(":/"))
        files << path;
      key == "run" ? search(QProcess::splitCommand(line.text), materials.folder)
                   : search(line.text.simplified().split(' '), {});
    }
    for (const Line& line : section.body) {
      for (const QRegularExpressionMatch& fact : fact_pattern().globalMatch(line.text))
        search(fact.captured(1).simplified().split(' '), {});
    }
  }
  return files;
}

bool is_same_as_its_file(const LessonFile& lesson) try {
  return QFileInfo(lesson.path).isFile() && load_lesson_file(lesson.path).text == lesson.text;
} catch (const InputError&) {
  return false;
}

}  // namespace

ReceivedLesson::ReceivedLesson(LessonFile received) : file(std::move(received)), reads(data_files_of(file)) {
  // The window follows a lesson's file, now or whenever one appears at that path.
  if (!file.path.startsWith(':') && !is_same_as_its_file(file)) {
    if (reads.isEmpty() && !QFile::exists(file.path)) {
      file.path = ":/received/" + QFileInfo(file.path).fileName();
    } else {
      reads << QFileInfo(file.path).absoluteFilePath();
    }
  }
  reads.removeDuplicates();
}

}  // namespace gx::ui
