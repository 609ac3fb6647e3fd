#include "ui/menus/file_menu.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>

#include "ui/menus/preferences.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {

FileMenu::FileMenu(FileOpener& files, WorkspaceFile& workspace, QWidget* window)
    : QMenu(tr("&File"), window), files_(files), workspace_(workspace) {
  addAction(tr("&Open…"), Qt::CTRL | Qt::Key_O, this, &FileMenu::ask_to_open);
  recent_ = addMenu(tr("Open &recent"));
  recent_->setObjectName("recent");
  recent_->setEnabled(false);
  addAction(tr("&Save the workspace"), Qt::CTRL | Qt::Key_S, this, [this] { save(); })->setObjectName("save");
  addAction(tr("Save the workspace &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] {
    ask_to_save();
  })->setObjectName("save_as");
  addSeparator();
  window->setAcceptDrops(true);
  window->installEventFilter(this);
  connect(&files, &FileOpener::opening, this, &FileMenu::remember);
  connect(&workspace, &WorkspaceFile::path_changed, this, &FileMenu::remember);
  connect(&workspace, &WorkspaceFile::would_discard, this, &FileMenu::ask_before_opening);
}

void FileMenu::ask_before_opening(const QString& path, const std::function<void()>& discard) {
  const QString where = workspace_.path().isEmpty() ? QString() : tr(" to %1").arg(workspace_.path());
  QMessageBox* box =
      ask(parentWidget(), tr("Unsaved measurements"),
          tr("Opening %1 discards the measurements that you have not saved.\n\nSave the workspace%2 first?")
              .arg(path, where),
          QMessageBox::Open, discard);
  box->button(QMessageBox::Open)->setText(tr("Open without saving"));
  QPushButton* save_button = box->addButton(QMessageBox::Save);
  box->setDefaultButton(save_button);
  // It is opened afresh: the save may have replaced that very file, and a sweep may have measured more since.
  connect(save_button, &QPushButton::clicked, this,
          [this, path] { save([this, path] { workspace_.open(path); }); });
}

bool FileMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) return false;
  auto& drop = dynamic_cast<QDropEvent&>(*event);
  const QString path = drop.mimeData()->urls().value(0).toLocalFile();
  if (path.isEmpty()) return false;
  drop.acceptProposedAction();
  if (event->type() == QEvent::Drop) files_.open(path);
  return true;
}

void FileMenu::resume(const QString& folder) {
  folder_ = folder;
  QDir().mkpath(folder);
  list_recent();
}

void FileMenu::ask_to_open() {
  const QString filter =
      tr("Workspaces, lessons, code, timings and data (*.gxw *.lesson *.cu *.cl *.csv *.json *.npy *.mtx "
         "*.txt)");
  ask_path(parentWidget(),
           {tr("Open"), QFileDialog::ExistingFile, {filter}, QFileInfo(workspace_.path()).path()},
           [this](const QString& path) { files_.open(path); });
}

void FileMenu::save(const std::function<void()>& then) {
  workspace_.path().isEmpty() ? ask_to_save(then) : workspace_.save(workspace_.path(), then);
}

void FileMenu::ask_to_save(const std::function<void()>& then) {
  const QString filter = tr("Workspace (*.gxw)");
  ask_path(parentWidget(),
           {tr("Save the workspace"), QFileDialog::AnyFile, {filter}, QFileInfo(workspace_.path()).path()},
           [this, then](const QString& path) { workspace_.save(path, then); });
}

void FileMenu::remember(const QString& path) {
  if (folder_.isEmpty()) return;
  QSettings settings = preferences_in(folder_);
  QStringList paths =
      QStringList(QFileInfo(path).absoluteFilePath()) + settings.value("recent").toStringList();
  paths.removeDuplicates();
  settings.setValue("recent", paths.mid(0, 8));
  list_recent();
}

void FileMenu::list_recent() {
  // One of them may be what the user has just chosen.
  for (QAction* action : recent_->actions()) {
    recent_->removeAction(action);
    action->deleteLater();
  }
  for (const QString& path : preferences_in(folder_).value("recent").toStringList())
    recent_->addAction(QString(path).replace("&", "&&"), this, [this, path] { files_.open(path); });
  recent_->setEnabled(!recent_->isEmpty());
}

}  // namespace gx::ui
