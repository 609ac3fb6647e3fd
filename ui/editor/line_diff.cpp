#include "ui/editor/line_diff.h"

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
  const std::vector<QString> from = lines_of(older);
  const std::vector<QString> to = lines_of(newer);
  // The most lines that from[i...] and to[j...] have in common, in order.
  std::vector common(from.size() + 1, std::vector<int>(to.size() + 1));
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t j = to.size(); j-- > 0;)
      common[i][j] =
          from[i] == to[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
  }
  std::vector<CodeLine> lines;
  for (std::size_t i = 0, j = 0; i < from.size() || j < to.size();) {
    const bool same = i < from.size() && j < to.size() && from[i] == to[j];
    if (!same && i < from.size() && common[i + 1][j] == common[i][j]) {
      lines.push_back({from[i++], 0, LineChange::removed});
      continue;
    }
    lines.push_back({to[j], static_cast<int>(j) + 1, same ? LineChange::none : LineChange::added});
    i += same ? 1 : 0;
    ++j;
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
