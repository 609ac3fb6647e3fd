#include "ui/lessons/lesson_sections.h"

#include <fmt/format.h>

#include <QStringList>

#include "compute/core/errors.h"

namespace gx::ui {

void refuse(const Line& line, const std::string& reason) {
  throw InputError(fmt::format("line {}: {}", line.number, reason));
}

std::vector<Section> sections_of(const QString& text) {
  std::vector<Section> sections;
  bool in_keys = false;
  int number = 0;
  for (const QString& raw : text.split('\n')) {
    const Line line{++number, raw.trimmed()};
    if (line.text.startsWith(sections.empty() ? "# " : "## ")) {
      sections.push_back({{number, line.text.section(' ', 1).trimmed()}});
      in_keys = true;
    } else if (sections.empty()) {
      if (!line.text.isEmpty()) refuse(line, "a lesson starts with its title, as in \"# Scans\"");
    } else if (line.text.isEmpty() && in_keys) {
      in_keys = sections.size() > 1 && sections.back().keys.empty();
    } else if (in_keys) {
      if (!line.text.contains(':'))
        refuse(line, "this should be \"key: value\"; a blank line goes before the text");
      sections.back().keys.emplace(line.text.section(':', 0, 0).trimmed().toLower().toStdString(),
                                   Line{number, line.text.section(':', 1).trimmed()});
    } else {
      sections.back().body.push_back({number, raw});
    }
  }
  if (sections.size() < 2)
    refuse({number}, "the lesson ends with no step; one starts as in \"## The first step\"");
  return sections;
}

}  // namespace gx::ui
