#include "compute/io/replay_bytes.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace gx {
namespace {

using Json = nlohmann::ordered_json;

/// Both ends are one build on one machine, so plain structs go as they are.
template <class Item>
Json packed(const std::vector<Item>& items) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(items.data());
  return Json::binary({start, start + items.size() * sizeof(Item)});
}

template <class Item>
void unpack(const Json& json, std::vector<Item>& items) {
  const Json::binary_t& bytes = json.get_binary();
  items.resize(bytes.size() / sizeof(Item));
  std::copy_n(bytes.data(), items.size() * sizeof(Item), reinterpret_cast<std::uint8_t*>(items.data()));
}

bool is_sound(const Replay& replay) {
  const auto is_place = [&](std::size_t place) { return place < replay.places.size(); };
  const auto sound_cell = [&](const Replay::Cell& cell) {
    return is_place(cell.first_reader.place) && is_place(cell.last_writer.place);
  };
  const auto sound_memory = [&](const Replay::Memory& memory) {
    return memory.cell_bytes > 0 && memory.cell_bytes <= 16 && memory.size >= 0 &&
           memory.size < Index{1} << 32 && memory.columns >= 0 &&
           (memory.cells.empty() || std::ssize(memory.cells) == memory.size) &&
           std::ranges::all_of(memory.cells, sound_cell);
  };
  const auto sound_step = [&](const Replay::Step& step) {
    return is_place(step.place) && step.warp < Replay::warp_size && step.lanes != 0;
  };
  const auto sound_access = [&](const Replay::Access& access) {
    return access.step < replay.steps.size() && access.memory < replay.memories.size() && access.lanes != 0 &&
           access.use <= MemoryUse::atomic && access.bytes > 0 && access.bytes <= 32;
  };
  const auto sound_assignment = [&](const Replay::Assignment& assignment) {
    return assignment.step < replay.steps.size() && assignment.variable < replay.variables.size();
  };
  const auto sound_variable = [](const Replay::Variable& variable) {
    return variable.bytes > 0 && variable.bytes <= 8;
  };
  return replay.focus.launch >= 0 && replay.focus.block >= 0 && is_place(0) &&
         std::ranges::all_of(replay.memories, sound_memory) &&
         std::ranges::all_of(replay.steps, sound_step) &&
         std::ranges::all_of(replay.accesses, sound_access) &&
         std::ranges::all_of(replay.assignments, sound_assignment) &&
         std::ranges::all_of(replay.variables, sound_variable);
}

}  // namespace

std::string bytes_of(const Replay& replay) {
  Json json{{"launch", replay.focus.launch},       {"block", replay.focus.block},
            {"cut_short", replay.is_cut_short},    {"steps", packed(replay.steps)},
            {"accesses", packed(replay.accesses)}, {"assignments", packed(replay.assignments)},
            {"sizes", packed(replay.sizes)}};
  for (const Place& place : replay.places) json["places"].push_back(Json::array({place.file, place.line}));
  for (const Replay::Variable& each : replay.variables)
    json["variables"].push_back(Json::array({each.name, each.kind, each.bytes, each.line}));
  for (const Replay::Memory& each : replay.memories) {
    json["memories"].push_back(Json::array({each.name, each.is_shared, each.is_used, each.address,
                                            each.cell_bytes, each.size, each.columns, packed(each.cells)}));
  }
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

Replay replay_from(std::string_view bytes) {
  Json json = Json::from_cbor(bytes);
  Replay replay{
      .focus = {json.at("launch"), json.at("block")}, .is_cut_short = json.at("cut_short"), .places = {}};
  unpack(json.at("steps"), replay.steps);
  unpack(json.at("accesses"), replay.accesses);
  unpack(json.at("assignments"), replay.assignments);
  unpack(json.at("sizes"), replay.sizes);
  for (const Json& place : json["places"]) replay.places.push_back({place.at(0), place.at(1)});
  for (const Json& each : json["variables"])
    replay.variables.push_back({each.at(0), each.at(1), each.at(2), each.at(3)});
  for (const Json& each : json["memories"]) {
    replay.memories.push_back(
        {each.at(0), each.at(1), each.at(2), each.at(3), each.at(4), each.at(5), each.at(6)});
    unpack(each.at(7), replay.memories.back().cells);
  }
  if (!is_sound(replay)) throw std::out_of_range("a replay names what it does not hold");
  return replay;
}

}  // namespace gx
