#include "compute/core/replay.h"

#include <fmt/format.h>

namespace gx {

std::string coordinates_text(Index index, const std::array<unsigned, 3>& sizes) {
  const auto [width, height, depth] = sizes;
  if (height * depth <= 1 || width == 0) return std::to_string(index);
  if (depth == 1) return fmt::format("({},{})", index % width, index / width);
  return fmt::format("({},{},{})", index % width, index / width % height, index / width / height);
}

std::string thread_text(const SimulatedLaunch& launch, Index block, int thread) {
  const bool is_alone = launch.grid == std::array{1U, 1U, 1U};
  return "thread " + coordinates_text(thread, launch.block) +
         (is_alone ? "" : " of block " + coordinates_text(block, launch.grid));
}

std::string visit_text(const Simulation& simulation, const Replay::Visit& visit) {
  const std::vector<SimulatedLaunch>& launches = simulation.launches;
  const SimulatedLaunch launch = visit.launch < launches.size() ? launches[visit.launch] : SimulatedLaunch();
  return fmt::format("{}, on line {}{}", thread_text(launch, visit.block, visit.thread),
                     simulation.replay->places.at(visit.place).line,
                     launches.size() > 1 ? fmt::format(", in launch {}", visit.launch + 1) : "");
}

std::string writer_text(const Simulation& simulation, std::size_t slot, Index byte) {
  if (!simulation.replay) return {};
  const std::vector<Replay::Memory>& memories = simulation.replay->memories;
  const auto memory = std::ranges::find(memories, slot, &Replay::Memory::slot);
  if (memory == memories.end()) return "no thread wrote it";
  if (byte / memory->cell_bytes >= std::ssize(memory->cells)) return {};
  const Replay::Cell& cell = memory->cells[byte / memory->cell_bytes];
  if (cell.last_writer.place == 0) return "no thread wrote it";
  return "it was written by " + visit_text(simulation, cell.last_writer);
}

}  // namespace gx
