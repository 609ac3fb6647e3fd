#include "ui/menus/edit_menu.h"

#include "compute/core/timing.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {
namespace {

QString changed_names(const Settings& before, const Settings& after) {
  Settings changed;
  std::ranges::set_symmetric_difference(before, after, std::inserter(changed, changed.end()));
  return changed.size() == 1 ? qt(changed.begin()->first) : QString("the settings");
}

class Edit : public QUndoCommand {
 public:
  Edit(EditMenu& menu, const Experiment& experiment, Settings before, Settings after)
      : QUndoCommand(changed_names(before, after) + " in " + qt(experiment.label)),
        menu_(menu),
        experiment_(experiment),
        before_(std::move(before)),
        after_(std::move(after)) {}

  void undo() override {
    undone_ = true;
    emit menu_.settings_wanted(&experiment_, before_);
  }
  void redo() override {
    if (undone_)
      emit menu_.settings_wanted(&experiment_, after_);  // the first time, the user has just done it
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
  EditMenu& menu_;
  const Experiment& experiment_;
  Settings before_;
  Settings after_;
  Stopwatch age_;
  bool undone_ = false;
};

}  // namespace

EditMenu::EditMenu(QWidget* parent) : QMenu(tr("&Edit"), parent) {
  steps_.setUndoLimit(200);
  QAction* undo = steps_.createUndoAction(this, tr("&Undo"));
  QAction* redo = steps_.createRedoAction(this, tr("&Redo"));
  undo->setObjectName("undo");
  redo->setObjectName("redo");
  undo->setWhatsThis(tr("Undo a change to the parameters"));
  redo->setWhatsThis(tr("Redo it"));
  undo->setShortcut(Qt::CTRL | Qt::Key_Z);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  addActions({undo, redo});
}

void EditMenu::record(const Experiment& experiment, const Settings& before, const Settings& after) {
  if (before != after) steps_.push(new Edit(*this, experiment, before, after));
}

}  // namespace gx::ui
