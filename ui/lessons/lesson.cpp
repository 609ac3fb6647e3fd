#include "ui/lessons/lesson.h"

#include <QDir>

#include "compute/io/text/files.h"
#include "compute/io/text/numbers.h"

namespace gx::ui {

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

QStringList shipped_lessons() {
  QStringList paths;
  for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
    paths << file.filePath();
  return paths;
}

LessonFile load_lesson_file(const QString& path) {
  if (QFile own(path); path.startsWith(':') && own.open(QIODevice::ReadOnly)) return {path, own.readAll()};
  return {QFileInfo(path).absoluteFilePath(), qt(decode_text(read_file(path.toStdString(), longest_lesson)))};
}

}  // namespace gx::ui
