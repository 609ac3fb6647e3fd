#include "compute/exercises/exercise.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "compute/core/errors.h"
#include "compute/core/installation.h"
#include "compute/core/text.h"
#include "compute/exercises/named_counts.h"
#include "compute/io/text/files.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

using Role = Exercise::Argument::Role;

std::smatch parts_of(const std::string& line, const std::regex& form, const char* example) {
  std::smatch parts;
  if (line.size() > 1000 || !std::regex_match(line, parts, form))
    throw InputError(fmt::format("it should be like `{}`", example));
  return parts;
}

Exercise::Argument read_argument(const std::string& line) {
  static const std::regex size_form(R"(int (\w+))");
  static const std::regex array_form(
      R"((in|out|inout) (int|unsigned|float|double) (\w+)\[(.+?)\](?: *= *(rising )?(.+)\.\.(.+))?)");
  if (std::smatch size; line.size() < 100 && std::regex_match(line, size, size_form))
    return {.name = size[1]};
  const std::smatch parts = parts_of(line, array_form, "in float a[rows][columns] = -1..1` or `int rows");
  const std::map<std::string, Role> roles{{"in", Role::input}, {"out", Role::output}, {"inout", Role::both}};
  const std::map<std::string, ElementType> types{{"int", ElementType::i32},
                                                 {"unsigned", ElementType::u32},
                                                 {"float", ElementType::f32},
                                                 {"double", ElementType::f64}};
  Exercise::Argument argument{
      roles.at(parts[1]), types.at(parts[2]), parts[3],        split(replaced(parts[4], "][", ","), ','),
      parts[6],           parts[7],           parts[5].matched};
  if (!parts[6].matched)
    std::tie(argument.lowest, argument.highest) =
        is_float(argument.type) ? std::pair("-1", "1") : std::pair("0", "9");
  return argument;
}

Exercise::Case read_case(const std::string& line, const Exercise& exercise) {
  static const std::regex form(R"((\w+)=(\d{1,9})(?:\.\.(\d{1,9}))?)");
  Exercise::Case sizes;
  for (const std::string& word : words_of(line)) {
    const std::smatch parts = parts_of(word, form, "rows=64 columns=50..70");
    const Index least = std::stoll(parts[2]);
    sizes[parts[1]] = {least, parts[3].matched ? std::max<Index>(least, std::stoll(parts[3])) : least};
  }
  Sizes least;
  for (const Exercise::Argument& argument : exercise.arguments) {
    if (argument.role != Role::size) continue;
    if (!sizes.contains(argument.name)) throw InputError("it lacks " + argument.name);
    least[argument.name] = sizes.at(argument.name).first;
  }
  if (least.size() < sizes.size()) throw InputError("it names a size that the arguments above do not have");
  for (const Exercise::Argument& argument : exercise.arguments) {
    for (const std::string& side : argument.shape) {
      if (evaluate(side, least) < 1) throw InputError("it leaves " + argument.name + " empty");
    }
    if (argument.role != Role::size && evaluate(argument.lowest, least) > evaluate(argument.highest, least))
      throw InputError("it leaves no values for " + argument.name);
  }
  return sizes;
}

Exercise::Goal read_goal(const std::string& line, const Exercise& exercise) {
  static const std::regex form(R"(((\w+) *([<>])= *([^:]+))(?:: *(.*))?)");
  static const std::regex race_form(R"((speed *>= *(\d{1,9})% of ([^:]*\w))(?:: *(.*))?)");
  if (line.starts_with("speed")) {
    const std::smatch race = parts_of(line, race_form, "speed >= 50% of scan n=2^24: advice");
    return {race[1], nullptr, true, race[2], race[4], words_of(race.str(3))};
  }
  const std::smatch parts = parts_of(line, form, "sectors <= n / 2: advice for a student who misses it");
  const Count count = count_named(parts[2]);
  if (exercise.cases.empty()) throw InputError("the sizes must come before the goals");
  Sizes least;
  for (const auto& [name, range] : exercise.cases.front()) least[name] = range.first;
  evaluate(parts.str(4), least);
  return {parts[1], count, parts[3] == ">", parts[4], parts[5]};
}

void read_line(Exercise& exercise, const std::string& section, const std::string& whole_line) {
  const std::string line(trimmed(whole_line));
  if (section == "reference" || section == "starter") {
    if (!line.starts_with("```"))
      (section == "starter" ? exercise.starter : exercise.reference) += whole_line + '\n';
  } else if (section.empty()) {
    exercise.statement += whole_line + '\n';
  } else if (line.empty()) {
    return;
  } else if (section == "arguments") {
    if (!exercise.cases.empty()) throw InputError("the arguments must come before the sizes");
    const Exercise::Argument argument = read_argument(line);
    if (argument.name == "seed" ||
        std::ranges::count(exercise.arguments, argument.name, &Exercise::Argument::name) > 0)
      throw InputError("the name " + argument.name + " is taken");
    exercise.arguments.push_back(argument);
  } else if (section == "sizes") {
    exercise.cases.push_back(read_case(line, exercise));
  } else if (section == "goals") {
    exercise.goals.push_back(read_goal(line, exercise));
  } else if (section == "hints") {
    exercise.hints.push_back(line);
  } else {
    exercise.tolerance = parse_real(line).value_or(-1);
    if (!(exercise.tolerance >= 0 && exercise.tolerance < 1))
      throw InputError("it should be a small number, such as 1e-4");
  }
}

}  // namespace

Exercise parse_exercise(const std::string& text) {
  const std::vector<std::string> sections{"arguments", "sizes",     "goals",  "tolerance",
                                          "hints",     "reference", "starter"};
  Exercise exercise;
  std::string section;
  std::istringstream lines(replaced(text, "\u00a0", " "));  // as pasted from a web page
  int number = 0;
  for (std::string line; std::getline(lines, line);) try {
      if (++number == 1) {
        if (!line.starts_with("# ")) throw InputError("it should be like `# The title`");
        exercise.title = trimmed(line.substr(2));
      } else if (line.starts_with("## ")) {
        section = lowercase(trimmed(line.substr(3)));
        if (std::ranges::count(sections, section) == 0)
          throw InputError(unknown_name("section", section, sections));
      } else {
        read_line(exercise, section, line);
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {} of the exercise: {}", number, error.what()));
    }
  for (std::string* part : {&exercise.statement, &exercise.reference, &exercise.starter})
    *part = trimmed(*part);
  const bool has_output =
      std::ranges::any_of(exercise.arguments, [](const auto& each) { return each.role >= Role::output; });
  if (!has_output || exercise.cases.empty() || exercise.reference.empty())
    throw InputError("an exercise needs an output among its Arguments, a line of Sizes, and a Reference");
  return exercise;
}

std::string starter_of(const Exercise& exercise) {
  std::string task = exercise.title + "\n\n" + exercise.statement;
  for (const Exercise::Goal& goal : exercise.goals)
    task += (&goal == exercise.goals.data() ? "\n\nGoal: " : "\nGoal: ") + goal.text;
  return replaced("// " + replaced(task, "\n", "\n// "), " \n", "\n") + "\n\n" + exercise.starter + "\n";
}

// A file is named like 01-vector-add.exercise.
std::vector<std::pair<std::string, std::string>> shipped_exercises() {
  std::vector<std::pair<std::string, std::string>> all;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(simulator_folder() / "exercises", missing)) {
    const std::string stem = entry.path().stem();
    all.emplace_back(entry.path(), stem.substr(stem.find('-') + 1));
  }
  std::ranges::sort(all);
  return all;
}

std::optional<std::string> exercise_text(const std::string& name_or_path) {
  for (const auto& [path, name] : shipped_exercises()) {
    if (name == name_or_path) return decode_text(read_file(path));
  }
  if (name_or_path.find_first_of("./") == std::string::npos) return std::nullopt;
  return decode_text(read_file(name_or_path, 1 << 20));
}

}  // namespace gx
