// A lesson and its file. docs/lessons.md gives the format.
#pragma once

#include "ui/charts/timing_charts.h"
#include "ui/lessons/facts.h"
#include "ui/session/drafts.h"
#include "ui/session/experiment_settings.h"

namespace gx::ui {

struct Question {
  struct Choice {
    QString label;
    /// What the fact would be if this choice were right.
    std::string value;
  };

  QString text;
  Fact fact;
  std::vector<Choice> choices;

  /// The choice that equals a word, or lies nearest to a number.
  [[nodiscard]] std::optional<Index> choice_for(const Finding& finding) const;
};

/// What a step measures, and how it draws that.
struct Chart {
  /// In the order of their words in lesson_reader.cpp.
  enum class DeviceRole : std::uint8_t { chosen, cpu, gpu, cuda };

  std::string name = "kernels";
  std::vector<KernelChoice> kernels{KernelChoice::Role::all};
  std::vector<DeviceRole> devices{DeviceRole::chosen};
  std::vector<Cache> caches{Cache::cold};
  /// Such as "n=2^10..2^20:x4", or nothing.
  std::string sweep;
  /// The step's, less the one that is swept.
  Settings settings;
  SweepStyle style;
};

/// It runs an experiment, or has code, or an illustration, or is text alone.
struct Step {
  QString title;
  Settings settings;
  /// With no experiment, unless it runs one.
  Setup setup;
  std::string view;
  KernelChoice kernel;
  bool is_simulated = false;
  /// For the view that shows two kernels.
  std::string rival;
  /// The line that names its kernel or kernels, which can be checked only once the devices are known.
  int kernel_line = 0;
  bool needs_doubles = false;
  std::vector<std::string> controls;
  /// Where an animated view starts. Next then goes through its frames.
  std::optional<int> frame;
  /// Which of the view's own buttons is chosen, from 0.
  std::optional<Index> option;
  /// It takes the view's place.
  std::optional<Chart> chart;
  std::optional<Question> question;
  /// Markdown, with facts in braces. After a question, it is the answer.
  QString text;
  /// By their simplified text.
  std::map<QString, Fact> facts;
  /// For the editor: a whole program, or an exercise's starter.
  std::optional<Draft> code;
  /// The line of that code which the views show, or 0.
  int line = 0;
  /// A picture or a listing.
  std::optional<Figure> illustration;
  /// For the speaker alone.
  QString notes;

  [[nodiscard]] bool has_experiment() const { return setup.experiment != nullptr; }
  [[nodiscard]] const Experiment& experiment() const { return *setup.experiment; }
  [[nodiscard]] bool runs() const { return has_experiment() || code; }
  [[nodiscard]] bool is_exercise() const { return code && !code->exercise.empty(); }
  [[nodiscard]] bool is_text_alone() const { return !runs() && !illustration; }
  [[nodiscard]] QString lab() const { return has_experiment() ? qt(experiment().lab) : QString(); }
};

constexpr Index longest_lesson = 1 << 20;

/// A lesson as it is stored.
struct LessonFile {
  /// A path, which for the program's own lessons starts with a colon.
  QString path;
  QString text;

  bool operator==(const LessonFile&) const = default;
};

struct Lesson {
  LessonFile file;
  QString title;
  std::vector<Step> steps;
  /// The path of the lesson that follows, if any.
  QString next;
};

/// How far somebody has come in a lesson.
struct Bookmark {
  struct Chosen {
    Settings settings;
    KernelChoice kernel;

    bool operator==(const Chosen&) const = default;
  };

  int step = 0;
  /// Their predictions, by step.
  std::map<int, Index> answers;
  /// By experiment, what they had before the lesson changed it.
  std::map<std::string, Chosen> own_settings;

  bool operator==(const Bookmark&) const = default;
};

/// Those that come with the program, in the order to teach them.
QStringList shipped_lessons();
/// The first of those, which are for beginners.
QStringList course_lessons();
/// The place among them of the one with this text, or -1. A path proves nothing, as a workspace can claim
/// any.
qsizetype shipped_place(const LessonFile& file);
QString title_of(const LessonFile& shipped);
/// Throws InputError.
LessonFile load_lesson_file(const QString& path);
/// Throws InputError, which names the line.
Lesson read_lesson(const LessonFile& file, const std::vector<Experiment>& experiments,
                   const ViewCatalog& views);

}  // namespace gx::ui
