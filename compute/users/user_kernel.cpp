#include "compute/users/user_kernel.h"

#include <fmt/format.h>

#include <regex>

#include "compute/core/contract.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/users/starter.h"

namespace gx {
namespace {

/// What stands between the brackets of the first function of that name that returns `type`.
std::optional<std::string> parameters_of(const std::string& text, const std::string& type,
                                         const std::string& name) {
  const std::regex head(fmt::format(R"(\b{}\s{{1,9}}{}\s{{0,9}}\()", type, name));
  std::smatch found;
  if (!std::regex_search(text, found, head)) return std::nullopt;
  const std::size_t start = found.position() + found.length();
  return text.substr(start, text.find(')', start) - start);
}

std::size_t hash_of(const Program& source) {
  std::string text;
  for (const auto& [name, part] : source.files) text += part;
  return std::hash<std::string>()(text);
}

}  // namespace

// The sign keeps a spreadsheet from taking it for a number.
std::string version_of(const Program& source) { return fmt::format("#{:016x}", hash_of(source)); }

bool is_source_name(const std::string& name) {
  return lowercase(name).ends_with(".cu") || lowercase(name).ends_with(".cl");
}

bool is_opencl(const Program& source) { return lowercase(source.name).ends_with(".cl"); }

bool runs_on(const Program& source, Backend backend) {
  return is_opencl(source) ? backend == Backend::opencl : backend == Backend::cuda || backend == Backend::sim;
}

bool is_whole_program(const Program& source) {
  return !is_opencl(source) && parameters_of(source.text(), "int", "main") &&
         !parameters_of(source.text(), "void", "solve");
}

std::vector<KernelInfo> users_kernels(const Experiment& experiment, const std::vector<Program>& sources,
                                      Backend backend) {
  std::vector<KernelInfo> kernels;
  for (const Program& source : sources) {
    const Contract& contract = contract_of(experiment);
    if (!runs_on(source, backend)) continue;
    kernels.push_back(
        {.experiment = experiment.name,
         .name = source.title(),
         .idea = "Your own kernel.",
         .limit = [&contract](const Problem& problem) { return contract.call(problem).refusal; },
         .backend = backend,
         .source_hash = hash_of(source),
         .users_source = std::make_shared<const Program>(source)});
  }
  return kernels;
}

Settings with_type_of(const Program& source, const Experiment& experiment, Settings settings) {
  static const std::map<std::string, std::string> types{
      {"float", "f32"},     {"double", "f64"},       {"int", "i32"},      {"int32_t", "i32"},
      {"unsigned", "u32"},  {"unsigned int", "u32"}, {"uint32_t", "u32"}, {"long", "i64"},
      {"long long", "i64"}, {"int64_t", "i64"}};
  const std::string parameters = parameters_of(source.text(), "void", "solve").value_or("");
  std::vector<std::string> words =
      words_of(replaced(parameters.substr(0, parameters.find('*')), "std::", ""));
  std::erase(words, "const");
  const auto type = types.find(fmt::to_string(fmt::join(words, " ")));
  const auto has_data = [&](const ParameterSpec& spec) {
    return spec.is_data() && settings.contains(spec.name);
  };
  if (experiment.contract != nullptr && type != types.end() &&
      std::ranges::none_of(experiment.parameters, has_data) &&
      std::ranges::count(find_parameter(experiment, "type").choices, type->second) > 0)
    settings["type"] = type->second;
  return settings;
}

const Experiment& experiment_of(const Program& source, const std::vector<Experiment>& experiments,
                                const Experiment& likely) {
  const auto parameters = parameters_of(source.text(), "void", "solve");
  const auto fitness = [&](const Experiment& experiment) {
    if (experiment.contract == nullptr) return 0;
    const Call call =
        experiment.contract->call(*make_setup(experiment, experiment.contract->example).problem);
    const bool has_as_many =
        parameters && std::ranges::count(*parameters, ',') + 1 == std::ssize(call.arguments);
    return 1 + (source.text().find(starter_mark(experiment)) != std::string::npos ? 16 : 0) +
           (has_as_many ? 8 : 0) +
           (lowercase(source.name).find(experiment.name) != std::string::npos ? 4 : 0) +
           (experiment.name == likely.name ? 2 : 0);
  };
  return *std::ranges::max_element(experiments, {}, fitness);
}

}  // namespace gx
