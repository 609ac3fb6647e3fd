#include <fmt/format.h>

#include <QDir>
#include <QProcess>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/text/numbers.h"
#include "ui/inside/views.h"
#include "ui/lessons/lesson.h"
#include "ui/lessons/lesson_sections.h"
#include "ui/lessons/materials.h"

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
    if (key != "choice" && key != "mark" && key != "notes" &&
        section.keys.lower_bound(key)->second.number != line.number)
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
  require_keys(top, {"format", "next"});
}

class StepReader {
 public:
  explicit StepReader(const Section& section) : section_(section), step_{section.heading.text} {}

  Step read(const std::vector<Experiment>& experiments, const ViewCatalog& views,
            const Materials& materials) && {
    require_keys(section_, step_keys());
    with("notes", [&](const std::string& text) { step_.notes += qt(text) + '\n'; });
    if (has("run")) {
      forbid({"code", "exercise", "picture", "source", "mark"}, "does not go with a run");
      with("run", [&](const std::string& text) { read_run(text, experiments, materials.folder); });
      has("chart") ? read_chart() : read_view(views(step_.experiment().name));
    } else {
      read_material(materials);
    }

    for (const auto& [key, line] : section_.keys) {
      if (key == "kernel" || key == "kernels") step_.kernel_line = line.number;
    }

    const auto rule =
        std::ranges::find(section_.body, "---", [](const Line& line) { return line.text.trimmed(); });
    const bool asks = has("predict");
    if (asks && rule == section_.body.end())
      refuse(section_.heading, "the step needs a line of --- between its question and its answer");
    if (!asks) forbid({"choice"}, "needs a predict line");
    if (asks) read_question({section_.body.begin(), rule});
    step_.text = read_text({asks ? rule + 1 : section_.body.begin(), section_.body.end()});
    return std::move(step_);
  }

 private:
  [[nodiscard]] bool has(const std::string& key) const { return section_.keys.contains(key); }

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

  /// Any other key that the step has needs a run.
  void allow_only(const std::vector<std::string>& keys) const {
    for (const auto& [key, line] : section_.keys) {
      if (key == "notes" || std::ranges::count(keys, key) > 0) continue;
      if (keys.empty()) refuse(section_.heading, "the step needs a line such as \"run: scan n=16\"");
      refuse(line, key + " does not go with " + keys.front());
    }
  }

  [[nodiscard]] std::set<int> read_marks(const QString& code) const {
    std::set<int> lines;
    with("mark", [&](const std::string& mark) { lines.merge(marked_lines(code, qt(mark))); });
    return lines;
  }

  void read_material(const Materials& materials) {
    if (has("code")) {
      allow_only({"code", "view", "option", "mark", "predict", "choice"});
      QString text;
      with("code", [&](const std::string& name) {
        text = qt(step_.code.emplace(materials.program(qt(name))).source.text());
      });
      const std::set<int> marked = read_marks(text);
      step_.line = marked.empty() ? 0 : *marked.begin();
      pick_view(program_views());
    } else if (has("exercise")) {
      allow_only({"exercise"});
      with("exercise", [&](const std::string& name) { step_.code = materials.exercise(qt(name)); });
      pick_view(program_views(true));
    } else if (has("source")) {
      allow_only({"source", "mark"});
      QString text;
      with("source", [&](const std::string& name) { text = materials.source(qt(name)); });
      step_.illustration = listing_figure(section_.keys.find("source")->second.text, text, read_marks(text));
    } else {
      allow_only(has("picture") ? std::vector<std::string>{"picture"} : std::vector<std::string>());
      with("picture", [&](const std::string& name) { step_.illustration = materials.picture(qt(name)); });
    }
  }

  void pick_view(const std::vector<View>& views) {
    std::vector<std::string> names(views.size());
    std::ranges::transform(views, names.begin(), &View::name);
    step_.view = names.front();
    with("view", [&](const std::string& name) { step_.view = names[one_of("view", name, names)]; });
    with("option", [&](const std::string& text) { step_.option = whole_number(text, 1) - 1; });
  }

  void read_view(std::vector<View> views) {
    forbid({"kernels", "devices", "cache", "sweep", "metric"}, "needs a chart line");
    with("device", [&](const std::string& name) {
      step_.is_simulated = one_of("device", name, {"chosen", "sim"}) == 1;
    });
    if (step_.is_simulated) views = views_on(Backend::sim, std::move(views));
    pick_view(views);
    if (step_.view != side_by_side_view().name) forbid({"beside"}, "needs \"view: side-by-side\"");
    with("beside", [&](const std::string& name) { step_.rival = name; });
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
  }

  void read_chart() {
    forbid({"view", "kernel", "controls", "frame", "option", "needs", "device", "beside"},
           "does not go with a chart");
    Chart& chart = step_.chart.emplace();
    chart.settings = step_.settings;
    with("chart", [&](const std::string& name) {
      one_of("chart", name, {"kernels", "samples", "roofline", "sweep"});
      chart.name = name;
      if (name == "sweep" && !has("sweep"))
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

  [[nodiscard]] Fact parse(const std::string& text) const {
    if (!step_.runs()) throw InputError("a step that runs nothing has no facts; write {{ for a plain brace");
    return parse_fact(text, step_.setup.experiment,
                      step_.chart                        ? FactSource::chart
                      : step_.code || step_.is_simulated ? FactSource::simulator
                                                         : FactSource::view);
  }

  [[nodiscard]] Fact fact_at(const Line& line) const {
    Fact fact;
    at(line, [&](const std::string& text) { fact = parse(text); });
    fact.line = line.number;
    return fact;
  }

  /// Whether its braces are written as a text's are: doubled, or round a fact.
  [[nodiscard]] bool is_written_as_text(const QString& code) const try {
    qsizetype openings = 0;
    for (const QRegularExpressionMatch& match : fact_pattern().globalMatch(code)) {
      if (match.captured() == "{" || match.captured().contains('\n')) return false;
      if (match.captured() != "{{") std::ignore = parse(match.captured(1).simplified().toStdString());
      ++openings;
    }
    return code.count('}') <= openings;
  } catch (const InputError&) {
    return false;
  }

  [[nodiscard]] QString with_plain_braces_in_code(const QString& text) const {
    static const QRegularExpression code(R"(```[\s\S]*?```|`[^`\n]*`)");
    QString escaped;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : code.globalMatch(text)) {
      escaped += text.mid(done, match.capturedStart() - done);
      escaped +=
          is_written_as_text(match.captured()) ? match.captured() : match.captured().replace("{", "{{");
      done = match.capturedEnd();
    }
    return escaped + text.mid(done);
  }

  QString read_text(const Lines& lines) {
    QString text;
    for (const Line& line : lines) text += line.text + '\n';
    if (text.trimmed().isEmpty()) refuse(section_.heading, "the step lacks its text");
    text = with_plain_braces_in_code(text);
    const QStringList escaped = text.split('\n');
    for (qsizetype i = 0; const Line& line : lines) {
      for (const QRegularExpressionMatch& match : fact_pattern().globalMatch(escaped[i++])) {
        if (match.captured() == "{")
          refuse(line, "a brace is not closed on its line; write {{ for a plain one");
        const QString inside = match.captured(1).simplified();
        if (match.captured() != "{{") step_.facts.try_emplace(inside, fact_at({line.number, inside}));
      }
    }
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
  std::vector<Section> sections = sections_of(file.text);
  require_version(sections.front());
  const qsizetype place = shipped_place(file);
  const Materials materials{QFileInfo(file.path).dir(), take_listings(sections), place >= 0};
  Lesson lesson{file, sections.front().heading.text};
  if (place >= 0) lesson.next = shipped_lessons().value(place + 1);
  if (const auto next = sections.front().keys.find("next"); next != sections.front().keys.end())
    lesson.next = materials.path_of("next", next->second.text);
  for (auto section = sections.begin() + 1; section != sections.end(); ++section)
    lesson.steps.push_back(StepReader(*section).read(experiments, views, materials));
  return lesson;
}

}  // namespace gx::ui
