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

std::vector<CodeLine> only_changes(const std::vector<CodeLine>& lines) {
  constexpr std::ptrdiff_t context = 3;
  const auto is_changed = [](const CodeLine& line) { return line.change != LineChange::none; };
  std::vector<CodeLine> shown;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto change = std::find_if(line, lines.end(), is_changed);
    const std::ptrdiff_t after = line == lines.begin() ? 0 : context;
    const std::ptrdiff_t hidden = change - line - after - (change == lines.end() ? 0 : context);
    if (hidden > 1) {
      shown.insert(shown.end(), line, line + after);
      shown.push_back({QString("// ··· %1 lines are the same ···").arg(hidden)});
      line += after + hidden;
    }
    const auto next = std::find_if_not(change, lines.end(), is_changed);
    shown.insert(shown.end(), line, next);
    line = next;
  }
  return shown;
}

}  // namespace gx::ui
