#include "compute/simulator/machine/paths.h"

#include <algorithm>
#include <utility>

namespace gx::sim {
namespace {

std::uint32_t pc_at(const Path& path, std::size_t depth) {
  return depth < path.callers.size() ? path.callers[depth].pc : path.at.pc;
}

bool is_earlier(const Path& a, const Path& b) {
  for (std::size_t depth = 0; depth <= std::min(a.callers.size(), b.callers.size()); ++depth) {
    if (pc_at(a, depth) != pc_at(b, depth)) return pc_at(a, depth) < pc_at(b, depth);
  }
  return a.callers.size() < b.callers.size();
}

}  // namespace

Path* next_path(std::vector<Path>& paths) {
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    for (auto other = path + 1; other != paths.end(); ++other) {
      if (path->state == other->state && path->is_with(*other)) path->lanes |= std::exchange(other->lanes, 0);
    }
  }
  std::erase_if(paths, [](const Path& path) { return path.lanes == 0; });
  Path* earliest = nullptr;
  for (Path& path : paths) {
    if (path.state == Path::State::ready && (earliest == nullptr || is_earlier(path, *earliest)))
      earliest = &path;
  }
  return earliest;
}

std::uint32_t meeting_point(const std::vector<Path>& paths, const Path& path) {
  const std::size_t depth = path.callers.size();
  std::uint32_t point = UINT32_MAX;
  for (const Path& other : paths) {
    if (&other == &path || other.state != Path::State::ready || other.callers.size() < depth ||
        !std::equal(path.callers.begin(), path.callers.end(), other.callers.begin()))
      continue;
    point = std::min(point, pc_at(other, depth) + (other.callers.size() > depth ? 1 : 0));
  }
  return point;
}

}  // namespace gx::sim
