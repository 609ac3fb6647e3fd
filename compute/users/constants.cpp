#include "compute/users/constants.h"

#include <fmt/format.h>

#include <mutex>
#include <ranges>
#include <regex>

#include "compute/core/text.h"

namespace gx {
namespace {

ParameterSpec parameter_for(const Constant& constant, const Program& source) {
  const auto value = static_cast<double>(constant.value);
  return {.name = constant.name,
          .label = "Constant",
          .help = fmt::format("A constant of {}, where it is {}.", source.title(), constant.value),
          .range = {0, INT32_MAX},
          .slider = {std::max(1.0, std::floor(value / 4)), std::max(4.0, 4 * value)},
          .logarithmic = true,
          .section = constants_section};
}

}  // namespace

std::vector<Constant> constants_of(const std::string& text) {
  static const std::regex form(
      R"(^(?:\s*#\s*define\s+|(?:static )?const(?:expr)? (?:int|unsigned|long|size_t) )([A-Za-z]\w*)(?:\s+|\s*=\s*)(0|[1-9]\d{0,8});?\s*(?://.*|/\*.*)?)");
  std::vector<Constant> constants;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string line = replaced(text.substr(start, std::min<std::size_t>(end - start, 200)), "\r", "");
    if (std::smatch parts; std::regex_match(line, parts, form))
      constants.push_back({parts[1], std::stoll(parts[2]), start + parts.position(2), parts.str(2).size()});
  }
  std::erase_if(constants, [all = constants](const Constant& each) {
    return std::ranges::count(all, each.name, &Constant::name) > 1;
  });
  return constants;
}

const Experiment& with_constants(const Experiment& experiment, const std::vector<Program>& sources) {
  std::vector<ParameterSpec> parameters = experiment.parameters;
  std::string key = experiment.name;
  for (const Program& source : sources) {
    for (const Constant& constant : constants_of(source.text())) {
      // The columns of a timing CSV must differ in more than their capitals.
      const auto is_namesake = [&](const ParameterSpec& spec) {
        return lowercase(spec.name) == lowercase(constant.name);
      };
      if (std::ranges::any_of(parameters, is_namesake)) continue;
      key += constant.name + parameters.emplace_back(parameter_for(constant, source)).help;
    }
  }
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): experiments last as long as the program
  if (key == experiment.name) return experiment;

  // Results point into it, and may outlive their request.
  static std::mutex mutex;
  static std::map<std::string, Experiment> made;
  const std::scoped_lock lock(mutex);
  const auto [found, is_new] = made.try_emplace(key, experiment);
  if (is_new) {
    found->second.parameters = std::move(parameters);
    found->second.verification = {};
  }
  return found->second;
}

Program with_values(Program source, const Parameters& parameters) {
  std::string& text = source.files.at(source.name);
  const std::vector<Constant> constants = constants_of(text);
  for (const Constant& constant : constants | std::views::reverse) {
    for (const auto& [spec, value, given] : parameters.entries()) {
      if (given && spec->section == constants_section && spec->name == constant.name)
        text.replace(constant.offset, constant.length, to_text(value));
    }
  }
  return source;
}

}  // namespace gx
