#include <fmt/format.h>

#include <QDir>
#include <QProcess>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/text/numbers.h"
#include "ui/lessons/lesson.h"
#include "ui/lessons/lesson_sections.h"

namespace gx::ui {
namespace {

constexpr int format_version = 1;
constexpr std::size_t most_choices = 6;

/// Blames the line for whatever `read` finds wrong with it.
void at(const Line& line, const std::function<void(const std::string&)>& read) try {
  read(line.text.toStdString());
} catch (const InputError& error) {
  refuse(line, error.what());
}

/// Returns the word's place among them.
std::size_t one_of(const char* kind, const std::string& word, const std::vector<std::string>& known) {
  if (std::ranges::count(known, word) == 0) throw InputError(unknown_name(kind, word, known));
  return std::ranges::find(known, word) - known.begin();
}

template <class Enum>
std::vector<Enum> each_one_of(const char* kind, const std::string& list,
                              const std::vector<std::string>& known) {
  std::vector<Enum> values;
  for (const std::string& word : split(list, ','))
    values.push_back(static_cast<Enum>(one_of(kind, word, known)));
  return values;
}

int whole_number(const std::string& text, int least) {
  const Index number = parse_digits(text).value_or(-1);
  if (number < least || number > 1000)
    throw InputError(fmt::format("this takes a whole number from {} to 1000", least));
  return static_cast<int>(number);
}

void require_keys(const Section& section, const std::vector<std::string>& known) {
  for (const auto& [key, line] : section.keys) {
    at(line, [&, key = key](const std::string&) { one_of("key", key, known); });
    if (line.text.isEmpty()) refuse(line, key + " has no value");
    if (key != "choice" && section.keys.lower_bound(key)->second.number != line.number)
      refuse(line, key + " is given twice; keep one");
  }
}

void require_version(const Section& top) {
  if (const auto format = top.keys.find("format"); format != top.keys.end()) {
    const Line& line = format->second;
    if (line.text.toInt() > format_version)
      refuse(line, fmt::format("this program reads lessons up to format {}; use a newer GPU Explorer",
                               format_version));
    if (line.text.toInt() < 1) refuse(line, fmt::format("the format should be {}", format_version));
  }
  require_keys(top, {"format"});
}

class StepReader {
 public:
  explicit StepReader(const Section& section) : section_(section), step_{section.heading.text} {}

  Step read(const std::vector<Experiment>& experiments, const ViewCatalog& views, const QDir& folder) && {
    require_keys(section_, {"run", "view", "kernel", "controls", "frame", "option", "needs", "chart",
                            "kernels", "devices", "cache", "sweep", "metric", "predict", "choice"});
    if (!section_.keys.contains("run"))
      refuse(section_.heading, "the step needs a line such as \"run: scan n=16\"");
    with("run", [&](const std::string& text) { read_run(text, experiments, folder); });
    section_.keys.contains("chart") ? read_chart() : read_view(views(step_.experiment().name));

    for (const auto& [key, line] : section_.keys) {
      if (key == "kernel" || key == "kernels") step_.kernel_line = line.number;
    }

    const auto rule =
        std::ranges::find(section_.body, "---", [](const Line& line) { return line.text.trimmed(); });
    const bool asks = section_.keys.contains("predict");
    if (asks && rule == section_.body.end())
      refuse(section_.heading, "the step needs a line of --- between its question and its answer");
    if (!asks) forbid({"choice"}, "needs a predict line");
    if (asks) read_question({section_.body.begin(), rule});
    step_.text = read_text({asks ? rule + 1 : section_.body.begin(), section_.body.end()});
    return std::move(step_);
  }

 private:
  void with(const std::string& key, const std::function<void(const std::string&)>& read) const {
    for (auto [each, end] = section_.keys.equal_range(key); each != end; ++each) at(each->second, read);
  }

  void forbid(const std::vector<std::string>& keys, const char* reason) const {
    for (const std::string& key : keys)
      with(key, [&](const std::string&) { throw InputError(key + " " + reason); });
  }

  void read_run(const std::string& text, const std::vector<Experiment>& experiments, const QDir& folder) {
    if (std::ranges::count(text, '"') % 2 == 1) throw InputError("a quotation mark is not closed");
    std::vector<std::string> words;
    for (const QString& word : QProcess::splitCommand(qt(text))) words.push_back(word.toStdString());
    const Experiment& experiment = find_experiment(experiments, words.empty() ? text : words.front());
    step_.settings = parse_settings({words.begin() + 1, words.end()});
    for (auto& [name, value] : step_.settings) {
      if (const auto named = named_file(value))
        value = named->mark + folder.filePath(qt(named->path)).toStdString();
    }
    step_.setup = make_setup(experiment, step_.settings);
  }

  void read_view(const std::vector<View>& views) {
    forbid({"kernels", "devices", "cache", "sweep", "metric"}, "needs a chart line");
    std::vector<std::string> names(views.size());
    std::ranges::transform(views, names.begin(), &View::name);
    step_.view = names.front();
    with("view", [&](const std::string& name) { step_.view = names[one_of("view", name, names)]; });
    with("kernel", [&](const std::string& name) { step_.kernel = name; });
    with("controls", [&](const std::string& list) {
      for (const std::string& name : split(list, ','))
        step_.controls.push_back(find_parameter(step_.experiment(), name).name);
    });
    with("frame", [&](const std::string& text) {
      if (!std::ranges::find(views, step_.view, &View::name)->frames)
        throw InputError("the " + step_.view + " view has no frames");
      step_.frame = whole_number(text, 0);
    });
    with("needs", [&](const std::string& need) { step_.needs_doubles = one_of("need", need, {"f64"}) == 0; });
    with("option", [&](const std::string& text) { step_.option = whole_number(text, 1) - 1; });
  }

  void read_chart() {
    forbid({"view", "kernel", "controls", "frame", "option", "needs"}, "does not go with a chart");
    Chart& chart = step_.chart.emplace();
    chart.settings = step_.settings;
    with("chart", [&](const std::string& name) {
      one_of("chart", name, {"kernels", "samples", "roofline", "sweep"});
      chart.name = name;
      if (name == "sweep" && !section_.keys.contains("sweep"))
        throw InputError("this chart needs a line such as \"sweep: n=2^10..2^20:x4\"");
    });
    with("kernels", [&](const std::string& list) {
      const std::vector<std::string> names = split(list, ',');
      chart.kernels = {names.begin(), names.end()};
    });
    with("devices", [&](const std::string& list) {
      chart.devices = each_one_of<Chart::DeviceRole>("device", list, {"chosen", "cpu", "gpu", "cuda"});
    });
    with("cache",
         [&](const std::string& list) { chart.caches = each_one_of<Cache>("cache", list, {"cold", "hot"}); });
    with("sweep", [&](const std::string& text) {
      const Sweep sweep = parse_sweep(step_.experiment(), chart.sweep = text);
      chart.settings.erase(sweep.parameter->name);
      sweep_points(step_.experiment(), chart.settings, {sweep});
    });
    if (chart.name != "sweep") forbid({"metric"}, "needs \"chart: sweep\"");
    with("metric", [&](const std::string& text) {
      const std::string suffix = " with transfers";
      chart.style.with_transfers = text.ends_with(suffix);
      const std::string name = text.substr(0, text.size() - (chart.style.with_transfers ? suffix.size() : 0));
      chart.style.metric =
          static_cast<Metric>(one_of("metric", name, {metric_names.begin(), metric_names.end()}));
    });
  }

  void read_question(const Lines& lines) {
    Question& question = step_.question.emplace();
    question.text = read_text(lines).replace("{{", "{");
    if (!step_.facts.empty())
      refuse({step_.facts.begin()->second.line}, "a question comes before the run, so it can hold no fact");
    with("choice", [&](const std::string& text) {
      if (question.choices.size() == most_choices)
        throw InputError(fmt::format("{} choices are the most", most_choices));
      const auto equals = text.rfind("=>");
      question.choices.push_back(
          {qt(trimmed(text.substr(0, equals))),
           std::string(trimmed(text.substr(equals == std::string::npos ? 0 : equals + 2)))});
      if (parse_number(question.choices.back().value).has_value() !=
          parse_number(question.choices.front().value).has_value())
        throw InputError(
            "the choices' values must all be plain numbers, such as 1000 or 2.5, or all be words");
    });
    const Line& predict = section_.keys.find("predict")->second;
    if (question.choices.size() < 2) refuse(predict, "a prediction needs two or more choice lines");
    question.fact = fact_at({predict.number, predict.text.simplified()});
  }

  [[nodiscard]] Fact fact_at(const Line& line) const {
    Fact fact;
    at(line, [&](const std::string& text) {
      fact = parse_fact(text, step_.experiment(), step_.chart.has_value());
    });
    fact.line = line.number;
    return fact;
  }

  QString read_text(const Lines& lines) {
    QString text;
    for (const Line& line : lines) {
      for (const QRegularExpressionMatch& match : fact_pattern().globalMatch(line.text)) {
        if (match.captured() == "{")
          refuse(line, "a brace is not closed on its line; write {{ for a plain one");
        const QString inside = match.captured(1).simplified();
        if (match.captured() != "{{") step_.facts.try_emplace(inside, fact_at({line.number, inside}));
      }
      text += line.text + '\n';
    }
    if (text.trimmed().isEmpty()) refuse(section_.heading, "the step lacks its text");
    return text;
  }

  const Section& section_;
  Step step_;
};

}  // namespace

Lesson read_lesson(const LessonFile& file, const std::vector<Experiment>& experiments,
                   const ViewCatalog& views) {
  if (file.text.size() > longest_lesson)
    throw InputError(fmt::format("a lesson may have up to {} characters", format_count(longest_lesson)));
  const std::vector<Section> sections = sections_of(file.text);
  require_version(sections.front());
  Lesson lesson{file, sections.front().heading.text};
  for (auto section = sections.begin() + 1; section != sections.end(); ++section)
    lesson.steps.push_back(StepReader(*section).read(experiments, views, QFileInfo(file.path).dir()));
  return lesson;
}

}  // namespace gx::ui
