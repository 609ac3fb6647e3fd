#include "ui/menus/menus.h"
#include "ui/widgets/style.h"

namespace gx::ui {

QMenu* make_edit_menu(History& history, QWidget* window) {
  auto* menu = new QMenu(QObject::tr("&Edit"), window);
  QAction* undo = named("undo", history.createUndoAction(menu, QObject::tr("&Undo")));
  QAction* redo = named("redo", history.createRedoAction(menu, QObject::tr("&Redo")));
  undo->setWhatsThis(QObject::tr("Undo a change to the parameters"));
  redo->setWhatsThis(QObject::tr("Redo it"));
  undo->setShortcut(Qt::CTRL | Qt::Key_Z);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  menu->addActions({undo, redo});
  return menu;
}

}  // namespace gx::ui
