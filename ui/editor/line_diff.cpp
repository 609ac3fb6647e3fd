#include "ui/editor/line_diff.h"

#include <dtl/dtl.hpp>

#include <QStringList>

namespace gx::ui {
namespace {

std::vector<QString> lines_of(const QString& text) {
  QStringList lines = text.split('\n');
  if (lines.back().isEmpty()) lines.pop_back();
  return {lines.begin(), lines.end()};
}

}  // namespace

std::vector<CodeLine> numbered_lines(const QString& text) {
  std::vector<CodeLine> lines;
  for (const QString& line : lines_of(text)) lines.push_back({line, static_cast<int>(lines.size()) + 1});
  return lines;
}

std::vector<CodeLine> line_diff(const QString& older, const QString& newer) {
  dtl::Diff<QString> diff(lines_of(older), lines_of(newer));
  diff.compose();
  std::vector<CodeLine> lines;
  int number = 0;
  std::ptrdiff_t next_removed = 0;
  for (const auto& [text, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) {
      lines.insert(lines.begin() + next_removed++, {text, 0, LineChange::removed});
    } else {
      lines.push_back({text, ++number, edit.type == dtl::SES_ADD ? LineChange::added : LineChange::none});
      if (edit.type == dtl::SES_COMMON) next_removed = std::ssize(lines);
    }
  }
  return lines;
}

}  // namespace gx::ui
