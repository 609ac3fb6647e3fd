#pragma once

#include <QString>

#include <cstdint>
#include <vector>

namespace gx::ui {

enum class LineChange : std::uint8_t { none, added, removed };

struct CodeLine {
  QString text;
  /// In the newer text, from 1. A removed line has 0.
  int number = 0;
  LineChange change = LineChange::none;
};

std::vector<CodeLine> numbered_lines(const QString& text);
/// All of `newer`, with what it dropped of `older` just above what took its place.
std::vector<CodeLine> line_diff(const QString& older, const QString& newer);
/// The changes with three lines round each, and one that counts each run that is left out.
std::vector<CodeLine> only_changes(const std::vector<CodeLine>& lines);

}  // namespace gx::ui
