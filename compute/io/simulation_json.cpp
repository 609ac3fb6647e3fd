#include "compute/io/simulation_json.h"

namespace gx {
namespace {

using Json = nlohmann::ordered_json;

void add_counts(Json& json, const Counts& counts) {
  for (const Counts::Field& field : Counts::fields) json[field.name] = counts.*field.member;
  json["flops_per_byte"] = counts.flops_per_byte() ? Json(*counts.flops_per_byte()) : Json();
}

Counts counts_from(const Json& json) {
  Counts counts;
  for (const Counts::Field& field : Counts::fields) counts.*field.member = json.at(field.name);
  return counts;
}

Json json_of(const Culprit& culprit) {
  return {{"launch", culprit.focus.launch}, {"block", culprit.focus.block}, {"thread", culprit.thread}};
}

Culprit culprit_from(const Json& json) { return {{json.at("launch"), json.at("block")}, json.at("thread")}; }

constexpr std::array use_names{"load", "store", "atomic"};

MemoryUse use_from(const std::string& name) {
  return static_cast<MemoryUse>(std::ranges::find(use_names.begin(), use_names.end() - 1, name) -
                                use_names.begin());
}

}  // namespace

Json json_of(const Finding& finding) {
  Json json{{"kind", name_of(finding.kind)}, {"severity", finding.is_error() ? "error" : "warning"},
            {"file", finding.place.file},    {"line", finding.place.line},
            {"kernel", finding.kernel},      {"message", finding.message}};
  if (finding.other) json["other_file"] = finding.other->file, json["other_line"] = finding.other->line;
  if (finding.culprit) json["where"] = json_of(*finding.culprit);
  if (const auto& race = finding.race) {
    json["race"] = {{"cell", race->cell},
                    {"address", race->address},
                    {"access", use_names.at(static_cast<std::size_t>(race->later_use))},
                    {"other_access", use_names.at(static_cast<std::size_t>(race->earlier_use))},
                    {"other_where", json_of(race->earlier)}};
  }
  return json;
}

Json json_of(const SimulatedLaunch& launch) {
  Json json{{"kernel", launch.kernel},
            {"grid", launch.grid},
            {"block", launch.block},
            {"shared_bytes", launch.shared_bytes},
            {"finished", launch.finished}};
  add_counts(json, launch.total);
  Json& lines = json["lines"] = Json::array();
  for (const auto& [place, counts] : launch.lines)
    add_counts(lines.emplace_back(Json{{"file", place.file}, {"line", place.line}}), counts);
  return json;
}

Json json_of(const Simulation& simulation) {
  Json json{{"launches", Json::array()}, {"findings", Json::array()}};
  for (const SimulatedLaunch& launch : simulation.launches) json["launches"].push_back(json_of(launch));
  for (const Finding& finding : simulation.findings) json["findings"].push_back(json_of(finding));
  return json;
}

Finding finding_from(const Json& json) {
  Finding finding{Finding::Kind::race,
                  json.at("severity") == "error" ? Finding::Severity::error : Finding::Severity::warning,
                  {json.at("file"), json.at("line")},
                  {},
                  json.at("kernel"),
                  json.at("message")};
  // name_of throws once they run out.
  while (name_of(finding.kind) != json.at("kind").get<std::string>())
    finding.kind = static_cast<Finding::Kind>(static_cast<int>(finding.kind) + 1);
  if (json.contains("other_line")) finding.other = {json.at("other_file"), json.at("other_line")};
  if (json.contains("where")) finding.culprit = culprit_from(json["where"]);
  if (json.contains("race")) {
    const Json& race = json["race"];
    finding.race = Race{race.at("cell"), race.at("address"), use_from(race.at("access")),
                        use_from(race.at("other_access")), culprit_from(race.at("other_where"))};
  }
  return finding;
}

SimulatedLaunch launch_from(const Json& json) {
  SimulatedLaunch launch{json.at("kernel"),       json.at("grid"),     json.at("block"),
                         json.at("shared_bytes"), json.at("finished"), counts_from(json)};
  for (const Json& line : json.at("lines"))
    launch.lines[{line.at("file"), line.at("line")}] = counts_from(line);
  return launch;
}

}  // namespace gx
