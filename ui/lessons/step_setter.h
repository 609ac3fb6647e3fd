#pragma once

#include "ui/lessons/lesson.h"
#include "ui/session/choices.h"

namespace gx::ui {

/// Sets the user's choices to a lesson's steps, and gives their own back afterwards.
class StepSetter {
 public:
  explicit StepSetter(Choices& choices) : choices_(choices) {}

  /// Throws InputError if it needs the simulator, and there is none.
  void set(const Step& step, std::optional<Index> option);
  /// The next `set` gives that code afresh, and not as the user has edited it.
  void forget_edits() { drafts_.clear(); }
  /// With `returns`, the experiment, device and view that were open come back too.
  void give_back(bool returns);

  /// Whether the step's experiment or code is open, edited or not.
  [[nodiscard]] bool is_open(const Step& step) const;
  /// And as the step has it. An exercise is there to be edited.
  [[nodiscard]] bool is_unchanged(const Step& step) const;

  std::map<std::string, Bookmark::Chosen> own_settings;

 private:
  struct Start {
    std::string experiment;
    DeviceId device;
    std::string view;
  };

  void set_aside(const std::string& experiment);
  void set_run(const Step& step, std::optional<Index> option);
  void set_code(const Draft& code, bool must_be_unedited);
  /// Once it has been edited or saved it is the user's, and stays.
  void take_back(const Program& lent);

  Choices& choices_;
  std::optional<Start> start_;
  /// The user's latest device that has times.
  DeviceId timed_device_;
  /// The step's code, under the name that its draft got.
  Program lent_;
  /// By the text of a step's code, the draft that it was last given as.
  std::map<std::string, std::string> drafts_;
};

}  // namespace gx::ui
