#include "ui/menus/menus.h"

namespace gx::ui {

void add_teaching_keys(Session& session, Presentation& presentation, QWidget* window) {
  const auto add = [&](bool in_lessons, const QString& text, const QList<QKeySequence>& keys,
                       const std::function<void()>& act) {
    auto* action = new QAction(text, &presentation);
    const auto enable = [=, &presentation] {
      action->setEnabled(presentation.presenting() || (in_lessons && presentation.teaching()));
    };
    enable();
    action->setShortcuts(keys);
    window->addAction(action);
    QObject::connect(action, &QAction::triggered, act);
    QObject::connect(&presentation, &Presentation::changed, action, enable);
  };
  const auto go_on = [&] { presentation.advance(1); };
  const auto go_back = [&] { presentation.advance(-1); };
  add(true, QObject::tr("Go on"), {Qt::Key_PageDown}, go_on);
  add(true, QObject::tr("Go back"), {Qt::Key_PageUp}, go_back);
  add(false, QObject::tr("Presenting: go on"), {Qt::Key_Right, Qt::Key_Down}, go_on);
  add(false, QObject::tr("Presenting: go back"), {Qt::Key_Left, Qt::Key_Up}, go_back);
  add(false, QObject::tr("Presenting: all controls, or not"), {Qt::Key_C},
      [&] { presentation.toggle_all_controls(); });
  add(false, QObject::tr("Presenting: measure, or go back to the picture"), {Qt::Key_M}, [&] {
    presentation.timings_enlarged() ? presentation.enlarge_timings(false) : session.measurer.measure(false);
  });
  add(false, QObject::tr("Presenting: run"), {Qt::Key_R}, [&] { session.preview.run(); });
  add(false, QObject::tr("Presenting: leave"), {Qt::Key_Escape}, [&] { presentation.set_presenting(false); });
}

}  // namespace gx::ui
