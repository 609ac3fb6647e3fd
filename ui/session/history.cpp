#include "ui/session/history.h"

namespace gx::ui {
namespace {

QString changed_names(const Settings& before, const Settings& after) {
  Settings changed;
  std::ranges::set_symmetric_difference(before, after, std::inserter(changed, changed.end()));
  return changed.size() == 1 ? qt(changed.begin()->first) : QString("the settings");
}

class Edit : public QUndoCommand {
 public:
  Edit(Choices& choices, Settings before, Settings after)
      : QUndoCommand(changed_names(before, after) + " in " + qt(choices.experiment().label)),
        choices_(choices),
        experiment_(choices.experiment().name),
        before_(std::move(before)),
        after_(std::move(after)) {}

  void undo() override {
    undone_ = true;
    return_to(before_);
  }

  void redo() override {
    if (undone_) return_to(after_);  // the first time, the user has just done it
  }

  [[nodiscard]] int id() const override { return 1; }

  bool mergeWith(const QUndoCommand* other) override {
    const auto& next = dynamic_cast<const Edit&>(*other);
    if (undone_ || next.text() != text() || age_.elapsed_ms() > 700) return false;
    after_ = next.after_;
    age_ = {};
    setObsolete(after_ == before_);
    return true;
  }

 private:
  void return_to(const Settings& settings) {
    choices_.restore_settings(experiment_, settings);
    choices_.open_experiment(experiment_);
  }

  Choices& choices_;
  std::string experiment_;
  Settings before_;
  Settings after_;
  Stopwatch age_;
  bool undone_ = false;
};

}  // namespace

History::History(Choices& choices) {
  setUndoLimit(200);
  connect(&choices, &Choices::edited, this, [this, &choices](const Settings& before, const Settings& after) {
    if (before != after) push(new Edit(choices, before, after));
  });
}

}  // namespace gx::ui
