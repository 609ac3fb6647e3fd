#pragma once

#include "ui/lessons/prose.h"
#include "ui/lessons/step_setter.h"
#include "ui/session/session.h"

namespace gx::ui {

/// What the lesson's card says at one moment.
struct LessonPage {
  QString markdown;
  Findings findings;
  /// Where the numbers come from, or why there are none.
  QString source;
  bool failed = false;
  /// The session holds something other than the step.
  bool strayed = false;
  /// What `return_to_step` would do, or nothing if there is no call for it.
  QString return_label;
  QString next_label;
};

/// Plays a lesson: sets the session to each step, runs it, and fills in its text from that run.
class Classroom : public QObject {
  Q_OBJECT

 public:
  Classroom(Session& session, QObject* parent);

  /// Null unless one is being played.
  [[nodiscard]] const Lesson* lesson() const { return lesson_.steps.empty() ? nullptr : &lesson_; }
  [[nodiscard]] int index() const { return index_; }
  /// These two need a lesson.
  [[nodiscard]] const Step& step() const { return lesson_.steps.at(index_); }
  [[nodiscard]] LessonPage page() const;
  [[nodiscard]] bool asking() const { return stage_ == Stage::asking; }
  /// Whether the step's runs are still to come or under way.
  [[nodiscard]] bool running() const { return stage_ == Stage::running; }
  /// Whether anything but a view has the picture's place. The session's preview is paused meanwhile.
  [[nodiscard]] bool covering() const {
    return lesson() != nullptr && paused() && (asking() || step().chart || !step().runs());
  }
  /// Whether the step is on show and has no experiment, so that an experiment's controls would mislead.
  [[nodiscard]] bool is_apart_from_labs() const;
  [[nodiscard]] Bookmark bookmark() const { return {index_, answers_, setter_.own_settings}; }
  [[nodiscard]] Figure cover() const;
  /// Whether the step's text takes the place of the picture's caption.
  [[nodiscard]] bool replaces_caption() const {
    return asking() || on_step_view() || (covering() && !step().chart);
  }
  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  /// Once the run has answered the step's question.
  [[nodiscard]] std::optional<Index> right_choice() const { return right_choice_; }
  /// The parameters that the step invites the user to change.
  [[nodiscard]] std::vector<std::string> controls() const;

  void start(Lesson lesson, int index = 0);
  /// The same, but it leaves the session alone if that holds something other than the step.
  void resume(Lesson lesson, const Bookmark& bookmark);
  /// Gives the user their own settings back.
  void end();
  void enter(int index);
  void return_to_step();
  /// Reveals the answer, or else goes on by a frame, a step or a lesson.
  void next();
  void next_or_end() { at_end() && lesson_.next.isEmpty() ? end() : next(); }
  void previous();
  void predict(Index choice);
  /// Under the step's text, which stays.
  void show_fault(const QString& message);

 signals:
  /// A lesson has begun or ended.
  void teaching_changed(bool teaching);
  void step_entered();
  /// Of the step's code, from 1.
  void line_marked(int line);
  void lesson_wanted(const QString& path);
  void changed();

 private:
  enum class Stage : std::uint8_t { idle, asking, running, done };

  void adopt(Lesson lesson, int index);
  void settle();
  void forget_run();
  void apply_step();
  void reveal();
  void take_record(quint64 number, const SharedRecord& record);
  void take_result();
  void take_program_run();
  void take_failure(const QString& message);
  void finish();
  void follow_user();
  void uncover();
  void announce();
  [[nodiscard]] const Question& question() const;
  [[nodiscard]] bool paused() const { return session_.preview.paused(); }
  [[nodiscard]] bool has_frames_ahead() const;
  [[nodiscard]] bool at_end() const;
  [[nodiscard]] bool on_step_subject() const { return lesson() != nullptr && setter_.is_open(step()); }
  [[nodiscard]] bool on_step_view() const;
  [[nodiscard]] bool strayed() const;
  [[nodiscard]] bool needs_cpu() const;
  [[nodiscard]] QString text() const;
  [[nodiscard]] QString source() const;
  [[nodiscard]] QString run_source() const;
  [[nodiscard]] Finding lookup(const Fact& fact) const;

  Session& session_;
  Choices& choices_;
  StepSetter setter_{choices_};
  QString activity_;
  Lesson lesson_;
  int index_ = 0;
  Stage stage_ = Stage::idle;
  /// The lesson was taken up again, and did not start afresh.
  bool resumed_ = false;
  /// While it is set, the session's changes are the step's and not the user's.
  bool applying_ = false;
  Evidence evidence_;
  /// The number of the step's measurements, and the device that was picked when they began.
  quint64 study_ = 0;
  DeviceId studied_on_;
  QString notice_;
  QString fault_;
  std::map<int, Index> answers_;
  std::optional<Index> right_choice_;
  /// Says how the prediction fared, as Markdown.
  QString judgement_;
};

}  // namespace gx::ui
