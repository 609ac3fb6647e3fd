#include "ui/widgets/check_menu.h"

#include <QEvent>
#include <QMenu>

#include "ui/drawing/canvas.h"
#include "ui/widgets/style.h"

namespace gx::ui {

CheckMenu::CheckMenu() {
  set_role(*this, "menu");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setMenu(new QMenu(this));
  menu()->installEventFilter(this);
}

void CheckMenu::set_names(const std::vector<std::string>& names, const std::vector<std::string>& ticked) {
  menu()->clear();
  for (const std::string& name : names) {
    QAction* action = menu()->addAction(qt(name));
    action->setData(qt(name));
    action->setCheckable(true);
    action->setChecked(std::ranges::count(ticked, name) > 0);
    connect(action, &QAction::toggled, this, &CheckMenu::relabel);
  }
  relabel();
}

std::vector<std::string> CheckMenu::ticked() const {
  std::vector<std::string> names;
  for (const QAction* action : menu()->actions()) {
    if (action->isChecked()) names.push_back(action->data().toString().toStdString());
  }
  return names;
}

bool CheckMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::MouseButtonRelease || menu()->activeAction() == nullptr) return false;
  menu()->activeAction()->trigger();
  return true;
}

void CheckMenu::resizeEvent(QResizeEvent* /*event*/) { relabel(); }

void CheckMenu::relabel() {
  QStringList names;
  for (const std::string& name : ticked()) names << qt(name);
  setText(
      fontMetrics().elidedText(names.empty() ? tr("none") : names.join(", "), Qt::ElideRight, width() - 40));
}

}  // namespace gx::ui
