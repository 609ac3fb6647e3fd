#include "app/cli/timing_json.h"

#include <nlohmann/json.hpp>

#include "compute/io/text/numbers.h"

namespace gx::app {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json or_null(std::optional<double> value, double unit = 1) { return value ? Json(*value / unit) : Json(); }

/// A record keeps its values as text. Those that are numbers become numbers again.
Json values_json(const NamedTexts& texts) {
  Json json = Json::object();
  for (const auto& [name, text] : texts) {
    const double real = parse_real(text).value_or(NAN);
    const auto whole = parse_digits(text);
    json[name] = whole ? Json(*whole) : std::isfinite(real) ? Json(real) : text.empty() ? Json() : Json(text);
  }
  return json;
}

Json identity_json(const Record& record) {
  return {{"experiment", record.experiment},
          {"device", record.device.id.text()},
          {"device_name", record.device.name},
          {"kernel", record.kernel.name},
          {"parameters", values_json(record.parameters)}};
}

/// Null for a row that is missing or wrong.
Json times_json(const SharedRecord& record) {
  if (!record || !record->verdict.passed) return {};
  const Timing& timing = record->timing;
  return {{"samples", timing.kernel.samples},
          {"median_ms", timing.kernel.median_ms},
          {"q1_ms", timing.kernel.q1_ms},
          {"q3_ms", timing.kernel.q3_ms},
          {"min_ms", timing.kernel.min_ms},
          {"upload_ms", timing.upload_ms},
          {"download_ms", timing.download_ms},
          {"gb_per_s", or_null(record->per_second(record->cost.bytes), 1e9)},
          {"gflop_per_s", or_null(record->per_second(record->cost.flops), 1e9)},
          {"items_per_s", or_null(record->per_second(record->cost.items))},
          {"noisy", timing.noisy()},
          {"throttled", timing.throttled},
          {"cache", name_of(timing.cache)}};
}

}  // namespace

std::string bench_json(const Records& records, const std::vector<Omission>& omissions, bool interrupted) {
  Json json{{"points", Json::array()}, {"skipped", Json::array()}, {"interrupted", interrupted}};
  for (const SharedRecord& record : records) {
    Json point = identity_json(*record);
    point["swept"] = record->swept;
    point["check"] = {{"passed", record->verdict.passed}, {"summary", record->verdict.summary()}};
    point["timing"] = times_json(record);
    point["outputs"] = values_json(record->scalar_outputs);
    point["copy_gb_per_s"] = or_null(record->copy_bandwidth, 1e9);
    point["peak_gflop_per_s"] = or_null(record->peak_flops, 1e9);
    json["points"].push_back(std::move(point));
  }
  for (const Omission& omission : omissions)
    json["skipped"].push_back(
        {{"kernel", omission.kernel}, {"point", omission.point}, {"reason", omission.cause.message}});
  return text_of(json);
}

std::string comparison_json(const std::vector<Change>& changes, std::optional<double> margin) {
  const auto regressions =
      std::ranges::count_if(changes, [&](const Change& change) { return change.is_regression(margin); });
  Json json{{"passed", regressions == 0},
            {"regressions", regressions},
            {"margin", or_null(margin)},
            {"rows", Json::array()}};
  for (const Change& change : changes) {
    Json row = identity_json(change.either());
    row["change"] = name_of(change.kind());
    row["regression"] = change.is_regression(margin);
    row["ratio"] = or_null(change.ratio());
    row["old"] = times_json(change.before);
    row["new"] = times_json(change.after);
    json["rows"].push_back(std::move(row));
  }
  return text_of(json);
}

}  // namespace gx::app
