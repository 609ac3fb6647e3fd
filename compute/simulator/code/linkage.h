// What the unoptimised and the optimised code of one file have in common.
#pragma once

#include <stdexcept>

#include "compute/simulator/code/instruction.h"
#include "compute/simulator/memory/device_memory.h"

namespace gx::sim {

/// The code needs something that the simulator lacks.
struct Refusal : std::runtime_error {
  Refusal(const std::string& lacking, Place place)
      : runtime_error("The simulator lacks " + lacking + ". Run this program on a GPU."),
        place(std::move(place)) {}
  Place place;
};

class Linkage {
 public:
  /// `sources` holds the user's files. The lines of any other are put down to the line that called them.
  Linkage(DeviceMemory& memory, const std::map<std::string, std::string>& sources)
      : memory(memory), sources_(sources) {}

  PlaceId place_id(const std::string& file, int line) {
    if (line == 0 || !sources_.contains(file)) return 0;
    const auto [found, is_new] = place_ids_.try_emplace({file, line}, places.size());
    if (is_new) places.push_back(found->first);
    return found->second;
  }

  /// The rest of a line, from a column that counts from 1.
  [[nodiscard]] std::string_view text_at(const Place& place, int column) const {
    if (!sources_.contains(place.file)) return {};
    std::string_view text = sources_.at(place.file);
    for (int line = 1; line < place.line; ++line) text.remove_prefix(text.find('\n') + 1);
    text = text.substr(0, text.find('\n'));
    return text.substr(std::min<std::size_t>(column - 1, text.size()));
  }

  DeviceMemory& memory;
  std::vector<Place> places{Place()};
  /// By symbol and size, since the optimiser may shrink a variable that nothing outside can see.
  std::map<std::pair<std::string, std::int64_t>, Region*> variables;
  /// The host's copies of __managed__ variables, by symbol.
  std::map<std::string, void*> host_variables;
  /// The functions whose addresses were taken, in the order of FunctionAddress.
  std::vector<std::string> pointed_to;

 private:
  const std::map<std::string, std::string>& sources_;
  std::map<Place, PlaceId> place_ids_;
};

}  // namespace gx::sim
