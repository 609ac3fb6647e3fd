#include "app/cli/json.h"

#include <nlohmann/json.hpp>

#include "compute/core/timed_devices.h"
#include "compute/io/settings.h"
#include "compute/io/simulation_json.h"
#include "compute/io/text/csv.h"
#include "compute/io/text/numbers.h"

namespace gx::app {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json number(double value) {
  if (std::isnan(value)) return "nan";
  if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
  return value;
}

Json optional_number(std::optional<double> value, double unit = 1) {
  return value ? number(*value / unit) : Json();
}

// By way of its shortest text, so that an f32 is 0.1 and not 0.10000000149011612.
Json element(const Array& array, Index index) {
  const std::string text = array.text_at(index);
  return is_float(array.type()) ? number(parse_real(text).value_or(NAN))
                                : Json(parse_digits(text).value_or(0));
}

Json array_json(const Array& array) {
  if (array.shape().empty()) return element(array, 0);
  Json list = Json::array();
  for (Index row = 0; row < array.rows(); ++row) {
    Json cells = Json::array();
    for (Index column = 0; column < array.columns(); ++column)
      cells.push_back(element(array, row * array.columns() + column));
    list.push_back(array.shape().size() > 1 ? cells : cells.front());
  }
  return list;
}

Json value_json(const Value& value) {
  if (const auto* integer = std::get_if<Index>(&value)) return *integer;
  if (const auto* real = std::get_if<double>(&value)) return number(*real);
  return std::holds_alternative<std::monostate>(value) ? Json() : Json(to_text(value));
}

Json output_json(const OutputValue& value) {
  if (const auto* array = std::get_if<Array>(&value)) return array_json(*array);
  if (const auto* text = std::get_if<std::string>(&value))
    return *text == "true" || *text == "false" ? Json(*text == "true") : Json(*text);
  if (const auto* hex = std::get_if<Hex>(&value))
    return hex_text(hex->bytes.data<std::uint8_t>(), hex->bytes.size());
  if (const auto* fields = std::get_if<Fields>(&value)) {
    Json object;
    for (const auto& [name, field] : *fields) object[name] = value_json(field);
    return object;
  }
  Json list = Json::array();
  if (const auto* gaps = std::get_if<WithGaps>(&value)) {
    for (Index i = 0; i < gaps->numbers.size(); ++i)
      list.push_back(gaps->text_at(i).empty() ? Json() : element(gaps->numbers, i));
  } else if (const auto* remarks = std::get_if<Remarks>(&value)) {
    for (Index i = 0; i < remarks->count; ++i)
      list.push_back(remarks->at(i).empty() ? Json() : Json(remarks->at(i)));
  } else {
    list.push_back(nullptr);
  }
  return list;
}

/// The samples and their median, then `times`, then the rates.
Json timing_json(const Record& record, const Json& times) {
  Json json{{"samples", record.timing.kernel.samples}, {"median_ms", record.timing.kernel.median_ms}};
  json.update(times);
  json["gb_per_s"] = optional_number(record.per_second(record.cost.bytes), 1e9);
  json["gflop_per_s"] = optional_number(record.per_second(record.cost.flops), 1e9);
  json["items_per_s"] = optional_number(record.per_second(record.cost.items));
  return json;
}

Json reading_json(const Reading& reading) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json json{{"file", or_null(reading.file)}, {"format", or_null(reading.format)},
            {"shape", reading.shape},        {"unit", reading.noun},
            {"type", or_null(reading.type)}, {"columns", Json::object()},
            {"skipped", reading.skipped},    {"notes", reading.notes}};
  for (const auto& [name, source] : reading.columns) json["columns"][name] = source;
  return json;
}

Json parameter_json(const ParameterSpec& spec) {
  constexpr std::array kinds{"integer", "real", "choice", "date", "list", "matrix", "table", "hex"};
  Json json{{"name", spec.name},
            {"label", spec.label},
            {"kind", kinds.at(static_cast<std::size_t>(spec.kind))},
            {"default", spec.initial.empty() ? Json()
                        : spec.is_data()     ? Json(spec.initial)
                                             : value_json(parse_value(spec, spec.initial))},
            {"unit", spec.unit},
            {"help", spec.help}};
  for (const std::string& choice : spec.choices)
    json["choices"].push_back(value_json(parse_value(spec, choice)));
  if (spec.range.max > spec.range.min) {
    const auto end = [&](double value) {
      return spec.kind == ParameterKind::integer ? Json(static_cast<Index>(value)) : Json(value);
    };
    json["min"] = end(spec.range.min);
    json["max"] = end(spec.range.max);
  }
  return json;
}

Json experiment_json(const ExperimentListing& listing) {
  const Experiment& experiment = *listing.experiment;
  Json json{{"name", experiment.name},
            {"label", experiment.label},
            {"lab", experiment.lab},
            {"summary", experiment.summary}};
  for (const ParameterSpec& spec : experiment.parameters) json["parameters"].push_back(parameter_json(spec));
  Json simulated = Json::array();  // apart, since scripts measure whatever "kernels" lists
  for (const KernelInfo& kernel : listing.kernels) {
    if (kernel.backend == Backend::sim) {
      simulated.push_back(kernel.name);
      continue;
    }
    json["kernels"].push_back({{"name", kernel.name},
                               {"backend", name_of(kernel.backend)},
                               {"library", kernel.is_library},
                               {"idea", kernel.idea}});
  }
  for (const Preset& preset : experiment.presets)
    json["presets"].push_back({{"label", preset.label}, {"settings", preset.settings}});
  json["views"] = listing.views;
  json["simulated_kernels"] = simulated;
  return json;
}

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
  const int threads = cpu_threads(record.device);
  return {{"experiment", record.experiment},
          {"device", record.device.id.text()},
          {"device_name", record.device.name},
          {"kernel", record.kernel.name},
          {"parameters", values_json(record.parameters)},
          {"cpu_threads", threads > 0 ? Json(threads) : Json()}};
}

/// Null for a row that is missing or wrong.
Json times_json(const SharedRecord& record) {
  if (!record || !record->verdict.passed) return {};
  const Timing& timing = record->timing;
  Json json = timing_json(*record, {{"q1_ms", timing.kernel.q1_ms},
                                    {"q3_ms", timing.kernel.q3_ms},
                                    {"min_ms", timing.kernel.min_ms},
                                    {"upload_ms", timing.upload_ms},
                                    {"download_ms", timing.download_ms}});
  json["noisy"] = timing.noisy();
  json["throttled"] = timing.throttled;
  json["cache"] = name_of(timing.cache);
  return json;
}

}  // namespace

std::string devices_json(const Inventory& inventory) {
  Json list = Json::array();
  for (const DeviceInfo& device : inventory.devices) {
    list.push_back({{"id", device.id.text()},
                    {"name", device.name},
                    {"backend", name_of(device.backend())},
                    {"driver", device.driver},
                    {"gpu", device.is_gpu},
                    {"default", device.id == inventory.default_device},
                    {"compute_units", device.compute_units},
                    {"memory_bytes", device.memory_bytes},
                    {"f64", device.has_doubles}});
  }
  return dump(list);
}

std::string listing_json(const ExperimentListing& listing) { return dump(experiment_json(listing)); }

std::string listings_json(const std::vector<ExperimentListing>& listings) {
  Json list = Json::array();
  for (const ExperimentListing& listing : listings) list.push_back(experiment_json(listing));
  return dump(list);
}

std::string result_json(const Result& result) {
  const Record& record = result.record;
  const Verdict& verdict = record.verdict;
  Json json = identity_json(record);
  json["parameters"] = Json::object();  // the setup has them with their types
  json["inputs"] = Json::object();
  json["check"] = {{"passed", verdict.passed},
                   {"max_error", number(verdict.max_error)},
                   {"tolerance", number(verdict.tolerance)},
                   {"summary", verdict.summary()}};
  json["timing"] = timing_json(record, {{"upload_ms", record.timing.upload_ms},
                                        {"download_ms", record.timing.download_ms},
                                        {"allocate_ms", record.timing.allocate_ms},
                                        {"compile_ms", record.timing.compile_ms}});
  json["scratch_bytes"] = record.scratch_bytes;
  if (record.kernel.users_source) json["stdout"] = result.printed;
  json["outputs"] = Json::object();
  json["omitted_outputs"] = Json::array();
  for (const auto& [spec, value, given] : result.setup.parameters.entries()) {
    json["parameters"][spec->name] = value_json(value);
    if (const auto* data = std::get_if<Data>(&value))
      json["inputs"][spec->name] = reading_json(data->reading);
  }
  for (const Output& output : result.outputs()) {
    if (output.on_request || output.elements > longest_json_output) {
      json["omitted_outputs"].push_back(output.name);
    } else {
      json["outputs"][output.name] = output_json(output.value());
    }
  }
  if (result.simulation) {
    json["timing"] = nullptr;
    json.update(json_of(*result.simulation));
  }
  return dump(json);
}

std::string refusal_json(const std::string& kernel, const std::vector<Finding>& findings) {
  Json json{{"kernel", kernel}};
  json.update(json_of(Simulation{.findings = findings}));
  return dump(json);
}

std::string program_json(const ProgramRun& run) {
  Json json{{"stdout", run.output},
            {"stderr", run.error_output},
            {"exit_code", run.exit_code ? Json(*run.exit_code) : Json()}};
  json.update(json_of(run.simulation));
  return dump(json);
}

std::string bench_json(const Records& records, const std::vector<Omission>& omissions, bool interrupted) {
  Json json{{"points", Json::array()}, {"skipped", Json::array()}, {"interrupted", interrupted}};
  for (const SharedRecord& record : records) {
    Json point = identity_json(*record);
    point["swept"] = record->swept;
    point["check"] = {{"passed", record->verdict.passed}, {"summary", record->verdict.summary()}};
    point["timing"] = times_json(record);
    point["outputs"] = values_json(record->scalar_outputs);
    point["copy_gb_per_s"] = optional_number(record->copy_bandwidth, 1e9);
    point["peak_gflop_per_s"] = optional_number(record->peak_flops, 1e9);
    json["points"].push_back(std::move(point));
  }
  for (const Omission& omission : omissions)
    json["skipped"].push_back(
        {{"kernel", omission.kernel}, {"point", omission.point}, {"reason", omission.cause.message}});
  return dump(json);
}

std::string comparison_json(const std::vector<Change>& changes, std::optional<double> margin) {
  const auto regressions =
      std::ranges::count_if(changes, [&](const Change& change) { return change.is_regression(margin); });
  Json json{{"passed", regressions == 0},
            {"regressions", regressions},
            {"margin", optional_number(margin)},
            {"rows", Json::array()}};
  for (const Change& change : changes) {
    Json row = identity_json(change.either());
    row["change"] = name_of(change.kind());
    row["regression"] = change.is_regression(margin);
    row["ratio"] = optional_number(change.ratio());
    row["old"] = times_json(change.before);
    row["new"] = times_json(change.after);
    json["rows"].push_back(std::move(row));
  }
  return dump(json);
}

}  // namespace gx::app
