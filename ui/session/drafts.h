// The user's own code in the window: kernels and whole programs, saved to a file or not.
#pragma once

#include <QObject>

#include "compute/core/result.h"
#include "compute/programs/program.h"

namespace gx::ui {

struct Draft {
  /// Empty for a whole program.
  std::string experiment;
  /// Its name is like no other draft's.
  Program source;
  /// Empty unless it has a file.
  std::string path;
  /// That file holds this very text.
  bool is_saved = false;
  /// False for code that came in a workspace or a lesson, until the user allows it.
  bool is_trusted = false;
  /// The name of the exercise that it answers, if any. It then counts as a whole program.
  std::string exercise;
  /// It has passed that exercise at some time.
  bool has_passed = false;
  /// The text of that exercise, unless it is one of ours.
  std::string own_exercise;

  [[nodiscard]] bool is_program() const { return experiment.empty(); }
  [[nodiscard]] bool suits(const std::string& open_experiment, Backend backend) const;
  /// What the user has to agree to before it may run, or nothing.
  [[nodiscard]] QString doubt() const;
  bool operator==(const Draft&) const = default;
};

/// Adds those of `more` that are new. They keep their names, so a namesake that was there gets another.
void join(std::vector<Draft>& drafts, const std::vector<Draft>& more);

class Drafts : public QObject {
  Q_OBJECT

 public:
  [[nodiscard]] const std::vector<Draft>& all() const { return drafts_; }
  /// Null if there is none.
  [[nodiscard]] const Draft* find(const std::string& name) const;
  /// The experiment's kernels that may run.
  [[nodiscard]] std::vector<Program> sources_for(const std::string& experiment) const;
  /// Whether it was measured here with a text that has been edited since.
  [[nodiscard]] bool is_outdated(const Record& record) const;

  /// Returns the name that it gets.
  std::string add(Draft draft);
  void merge(const std::vector<Draft>& more);
  void close(const std::string& name);
  /// A letter or more has been typed.
  void edit(const std::string& name, const std::string& text);
  /// For a change of any other kind.
  void change(const std::string& name, const std::function<void(Draft&)>& changing);
  void allow(const std::string& name);
  void mark_passed(const std::string& name);
  void set_file(const std::string& name, const std::string& path, bool is_saved);

 signals:
  /// Anything but typing.
  void changed();
  void edited();
  /// Only where a draft is saved or that it has passed, so nothing needs to run again.
  void file_changed();
  /// That name may come to stand for other code. Undo must not bring the old text into it.
  void name_freed(const std::string& name);

 private:
  std::vector<Draft> drafts_;
};

}  // namespace gx::ui
