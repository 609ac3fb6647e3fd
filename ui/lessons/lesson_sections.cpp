#include "ui/lessons/lesson_sections.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <QStringList>

#include "compute/core/errors.h"

namespace gx::ui {
namespace {

/// Tells a step's first key from a text such as "Note: …".
bool is_like_a_key(const QString& line) {
  static const QRegularExpression form(R"(^(\w+)\s*:)");
  const QString word = form.match(line).captured(1);
  return !word.isEmpty() &&
         (word.isLower() || std::ranges::count(step_keys(), word.toLower().toStdString()) > 0);
}

bool is_fence(const Line& line) { return line.text.trimmed().startsWith("```"); }

}  // namespace

const std::vector<std::string>& step_keys() {
  static const std::vector<std::string> keys{"run",      "view",    "kernel",  "controls", "frame",  "option",
                                             "needs",    "chart",   "kernels", "devices",  "cache",  "sweep",
                                             "metric",   "predict", "choice",  "device",   "beside", "code",
                                             "exercise", "picture", "source",  "mark",     "notes"};
  return keys;
}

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
    } else if (in_keys &&
               (sections.size() == 1 || !sections.back().keys.empty() || is_like_a_key(line.text))) {
      if (!line.text.contains(':'))
        refuse(line, "this should be \"key: value\"; a blank line goes before the text");
      sections.back().keys.emplace(line.text.section(':', 0, 0).trimmed().toLower().toStdString(),
                                   Line{number, line.text.section(':', 1).trimmed()});
    } else {
      in_keys = false;
      sections.back().body.push_back({number, raw});
    }
  }
  if (sections.size() < 2)
    refuse({number}, "the lesson ends with no step; one starts as in \"## The first step\"");
  return sections;
}

Listings take_listings(std::vector<Section>& sections) {
  QStringList wanted;
  for (const Section& section : sections) {
    for (const auto& [key, line] : section.keys) {
      if (key == "code" || key == "source") wanted << line.text;
    }
  }
  Listings listings;
  for (Section& section : sections) {
    Lines& body = section.body;
    for (auto first = std::ranges::find_if(body, is_fence); first != body.end();
         first = std::find_if(first, body.end(), is_fence)) {
      const auto last = std::find_if(first + 1, body.end(), is_fence);
      const QString name = first->text.trimmed().mid(3).section(' ', -1);
      if (last == body.end()) break;
      if (!wanted.contains(name)) {
        first = last + 1;
        continue;
      }
      if (listings.contains(name)) refuse(*first, "there are two blocks of this name; keep one");
      QString& text = listings[name];
      for (auto line = first + 1; line != last; ++line) text += QString(line->text).remove('\r') + '\n';
      first = body.erase(first, last + 1);
    }
  }
  return listings;
}

}  // namespace gx::ui
