#pragma once

#include "ui/lessons/classroom.h"

namespace gx::ui {

/// How much of the session is on show when exploring, in a lesson or on a projector, and where a clicker
/// leads.
class Presentation : public QObject {
  Q_OBJECT

 public:
  Presentation(Session& session, Classroom& classroom, QObject* parent);

  [[nodiscard]] bool presenting() const { return presenting_; }
  [[nodiscard]] bool teaching() const { return classroom_.lesson() != nullptr; }
  /// Whether the timings have taken the picture's place.
  [[nodiscard]] bool timings_enlarged() const { return timings_enlarged_; }
  [[nodiscard]] bool shows_timings() const { return timings_enlarged_ || (!teaching() && !presenting_); }
  [[nodiscard]] bool shows_picture() const;
  [[nodiscard]] bool shows_editor() const;
  [[nodiscard]] bool shows_parameters() const;
  /// The only parameters to show, or nothing for all of them.
  [[nodiscard]] std::vector<std::string> controls() const;

  void set_presenting(bool presenting);
  void enlarge_timings(bool enlarged);
  void toggle_all_controls();
  /// Goes on through the lesson, or else through the views and the experiments. -1 goes back.
  void advance(int direction);

 signals:
  void presenting_changed(bool presenting);
  void changed();

 private:
  Choices& choices_;
  Classroom& classroom_;
  bool presenting_ = false;
  bool timings_enlarged_ = false;
  bool all_controls_ = false;
};

}  // namespace gx::ui
