#pragma once

#include <QObject>

#include "ui/lessons/lesson.h"
#include "ui/session/run_service.h"
#include "ui/shell/panels.h"

namespace gx::ui {

class LessonCard;

/// Plays a lesson: sets the window to each step, runs it, and fills in its text from that run.
class Classroom : public QObject {
  Q_OBJECT

 public:
  Classroom(RunService& service, const Panels& panels, QWidget* window);

  [[nodiscard]] LessonCard& card() const { return *card_; }
  /// Null unless one is being played.
  [[nodiscard]] const Lesson* lesson() const { return lesson_.steps.empty() ? nullptr : &lesson_; }
  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] bool asking() const { return stage_ == Stage::asking; }
  /// Whether the step's runs are still to come or under way.
  [[nodiscard]] bool running() const { return stage_ == Stage::running; }
  /// While a question or a chart has the picture's place, the window runs nothing of its own.
  [[nodiscard]] bool covering() const { return covered_; }
  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  /// Once the run has answered the step's question.
  [[nodiscard]] std::optional<Index> right_choice() const { return right_choice_; }

  /// The parameters that the step invites the user to change.
  [[nodiscard]] std::vector<std::string> controls() const;
  /// Whether the CPU has to stand in for the chosen device.
  [[nodiscard]] bool needs_cpu() const;

  void set_inventory(const Inventory& inventory);
  void start(Lesson lesson, int index = 0);
  /// The same, but it leaves the window alone if that shows something other than the step.
  void resume(Lesson lesson, int index);
  void end();
  /// Reveals the answer, or else goes on by a frame, or else by a step.
  void next();
  void previous();
  void predict(Index choice);

  /// The window's result, once it belongs to the settings on show.
  void take_result(const SharedResult& result);
  void take_failure(const QString& message);
  /// Under the step's text, which stays.
  void show_fault(const QString& message);

 signals:
  /// A lesson has begun or ended.
  void teaching_changed(bool teaching);
  void covering_changed();
  void step_entered();
  void changed();

 private:
  enum class Stage : std::uint8_t { idle, asking, running, done };

  [[nodiscard]] const Step& step() const { return lesson_.steps.at(index_); }
  [[nodiscard]] const Question& question() const;
  [[nodiscard]] bool has_frames_ahead() const;
  void adopt(Lesson lesson, int index);
  void enter(int index);
  void forget_run();
  void apply_step();
  void reveal();
  void take_record(quint64 number, const SharedRecord& record);
  void finish();
  void follow_user();
  void uncover();
  void show_page();
  [[nodiscard]] bool on_step_view() const;
  [[nodiscard]] bool strayed() const;
  [[nodiscard]] QString source() const;
  [[nodiscard]] Finding lookup(const Fact& fact) const;

  RunService& service_;
  Panels panels_;
  LessonCard* card_;
  Inventory inventory_;
  QString activity_;

  Lesson lesson_;
  int index_ = 0;
  Stage stage_ = Stage::idle;
  bool applying_ = false;
  bool covered_ = false;
  Evidence evidence_;
  /// The number of the step's measurements, and the device that was picked when they began.
  quint64 study_ = 0;
  DeviceId studied_on_;
  QString notice_;
  QString fault_;
  std::optional<Index> prediction_;
  std::optional<Index> right_choice_;
  /// Says how the prediction fared, as Markdown.
  QString judgement_;
};

}  // namespace gx::ui
