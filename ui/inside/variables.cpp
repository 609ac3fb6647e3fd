#include "ui/inside/variables.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include <bit>

namespace gx::ui {
namespace {

std::string pointer_text(const Replay& replay, std::uint64_t address) {
  for (const Replay::Memory& memory : replay.memories) {
    const std::uint64_t offset = address - memory.address;
    if (std::cmp_less_equal(offset, memory.size * memory.cell_bytes))
      return fmt::format("&{}[{}]", memory.name, offset / memory.cell_bytes);
  }
  return address == 0 ? "nullptr" : "a pointer";
}

std::string value_text(const Replay& replay, const Replay::Variable& variable, std::uint64_t bits) {
  using enum Replay::Variable::Kind;
  const int spare = 64 - 8 * variable.bytes;
  if (variable.kind == pointer) return pointer_text(replay, bits);
  if (variable.kind == truth) return (bits & 1) != 0 ? "true" : "false";
  if (variable.kind == whole) return std::to_string(static_cast<std::int64_t>(bits << spare) >> spare);
  if (variable.kind != real || variable.bytes < 4) return std::to_string(bits << spare >> spare);
  return variable.bytes == 8 ? fmt::to_string(std::bit_cast<double>(bits))
                             : fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
}

/// The last line on which a variable can be used, or 0 if that line of this file does not declare it.
int end_of_scope(const QString& file, const Replay::Variable& variable) {
  static const QRegularExpression marks(
      R"(//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[(){};]|\belse\b)");
  const QString name = QString::fromStdString(variable.name.substr(0, variable.name.find_first_of(".[")));
  const QString text = file.section('\n', variable.line - 1);
  const qsizetype start =
      text.section('\n', 0, 0).indexOf(QRegularExpression("\\b" + QRegularExpression::escape(name) + "\\b"));
  if (start < 0) return 0;
  // One in the brackets of a function or a loop lasts for the statement that follows them.
  bool is_past_head = false;
  int depth = 0;
  for (auto found = marks.globalMatch(text, start); found.hasNext();) {
    const QRegularExpressionMatch mark = found.next();
    const QString sign = mark.captured();
    depth += sign == "(" || sign == "{" ? 1 : sign == ")" || sign == "}" ? -1 : 0;
    if (depth < 0 && sign == ")") {
      is_past_head = true;
      depth = 0;
    }
    const bool ends_statement = depth == 0 && (sign == ";" || sign == "}") &&
                                !(found.hasNext() && found.peekNext().captured() == "else");
    if (depth < 0 || (is_past_head && ends_statement))
      return variable.line + static_cast<int>(text.left(mark.capturedStart()).count('\n'));
  }
  return INT_MAX;
}

/// The latest to each variable of the functions that the thread is in, and the thread's latest step.
std::pair<std::vector<const Replay::Assignment*>, Replay::Step> latest_assignments(const Replay& replay,
                                                                                   int thread,
                                                                                   std::size_t step) {
  const int lane = thread % Replay::warp_size;
  std::vector<const Replay::Assignment*> latest;
  Replay::Step own;
  auto next = replay.assignments.begin();
  for (std::size_t i = 0; i <= step; ++i) {
    const bool is_mine =
        replay.steps[i].warp == thread / Replay::warp_size && has_lane(replay.steps[i].lanes, lane);
    if (is_mine) own = replay.steps[i];
    if (is_mine)
      std::erase_if(latest, [&](const Replay::Assignment* each) { return each->depth > own.depth; });
    for (; next != replay.assignments.end() && next->step <= i; ++next) {
      if (!is_mine || !has_lane(next->lanes, lane)) continue;
      const auto old = std::ranges::find_if(latest, [&](const Replay::Assignment* each) {
        return each->depth == next->depth && each->variable == next->variable;
      });
      if (old == latest.end()) {
        latest.push_back(&*next);
      } else {
        *old = &*next;
      }
    }
  }
  return {latest, own};
}

}  // namespace

std::vector<VariableValue> variables_after(const Simulation& simulation, int thread, std::size_t step) {
  const Replay& replay = *simulation.replay;
  const auto [assignments, own] = latest_assignments(replay, thread, step);
  const Place& place = replay.places[own.place];
  if (!simulation.sources.contains(place.file)) return {};
  const QString file = QString::fromStdString(simulation.sources.at(place.file));
  std::vector<VariableValue> values;
  for (const Replay::Assignment* each : assignments) {
    const Replay::Variable& variable = replay.variables[each->variable];
    // A parameter gets its value on its function's first line, which may come before its own.
    const bool is_fresh = each->step == step;
    if (each->depth != own.depth || (variable.line > place.line && !is_fresh) ||
        end_of_scope(file, variable) < place.line)
      continue;
    std::erase_if(values, [&](const VariableValue& outer) { return outer.name == variable.name; });
    values.push_back(
        {variable.name, value_text(replay, variable, each->bits.at(thread % Replay::warp_size)), is_fresh});
  }
  return values;
}

}  // namespace gx::ui
