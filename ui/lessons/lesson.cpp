#include "ui/lessons/lesson.h"

#include <QDir>

#include "compute/io/text/files.h"
#include "compute/io/text/numbers.h"

namespace gx::ui {
namespace {

QStringList lessons_like(const QString& pattern) {
  QStringList paths;
  for (const QFileInfo& file : QDir(":/lessons").entryInfoList({pattern}, QDir::Files, QDir::Name))
    paths << file.filePath();
  return paths;
}

}  // namespace

std::optional<Index> Question::choice_for(const Finding& finding) const {
  if (!finding.found) return std::nullopt;
  const auto same = std::ranges::find(choices, finding.text.toStdString(), &Choice::value);
  if (same != choices.end()) return same - choices.begin();

  const auto number_of = [](const Choice& choice) { return parse_number(choice.value).value_or(NAN); };
  // Twice and half are equally far from a ratio.
  const bool by_ratio = finding.number > 0 &&
                        std::ranges::all_of(choices, [&](const Choice& each) { return number_of(each) > 0; });
  const auto distance = [&](const Choice& choice) {
    const double gap =
        by_ratio ? std::log(number_of(choice) / finding.number) : number_of(choice) - finding.number;
    return std::isnan(gap) ? HUGE_VAL : std::abs(gap);
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  return distance(*nearest) < HUGE_VAL ? std::optional(nearest - choices.begin()) : std::nullopt;
}

QStringList course_lessons() { return lessons_like("course-*.lesson"); }
QStringList shipped_lessons() { return course_lessons() + lessons_like("[0-9]*.lesson"); }

qsizetype shipped_place(const LessonFile& file) {
  const QStringList paths = shipped_lessons();
  const auto same =
      std::ranges::find(paths, file.text, [](const QString& path) { return load_lesson_file(path).text; });
  return same == paths.end() ? -1 : same - paths.begin();
}

QString title_of(const LessonFile& shipped) { return shipped.text.section('\n', 0, 0).mid(2); }

LessonFile load_lesson_file(const QString& path) {
  if (QFile own(path); path.startsWith(':') && own.open(QIODevice::ReadOnly)) return {path, own.readAll()};
  return {QFileInfo(path).absoluteFilePath(), qt(decode_text(read_file(path.toStdString(), longest_lesson)))};
}

}  // namespace gx::ui
