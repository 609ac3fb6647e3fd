#include "ui/shell/file_menu.h"

#include <QAbstractButton>
#include <QDateTime>
#include <QDropEvent>
#include <QMimeData>
#include <QRegularExpression>

#include "compute/core/errors.h"
#include "compute/io/files.h"
#include "ui/drawing/canvas.h"
#include "ui/shell/file_dialog.h"
#include "ui/shell/message_box.h"
#include "ui/shell/preferences.h"
#include "ui/shell/save_file.h"

namespace gx::ui {
namespace {

constexpr const char* last_state = "/last.gxw";

/// By its name, or failing that by how it begins.
bool is_of_kind(const QString& path, const char* suffix, const char* start_pattern) {
  QFile file(path);
  return path.endsWith(suffix) ||
         (!path.endsWith(".csv") && QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
          QString(file.read(4096)).trimmed().contains(QRegularExpression(start_pattern)));
}

void write(const QString& path, const Workspace& workspace) {
  const QByteArray bytes = write_workspace(workspace);
  save_file(path.toStdString(), std::string_view(bytes.constData(), bytes.size()));
}

std::size_t measurements_in(const Workspace& workspace) {
  return workspace.timings.contains("") ? workspace.timings.at("").size() : 0;
}

}  // namespace

FileMenu::FileMenu(const std::vector<Experiment>& experiments, std::function<Workspace()> current,
                   QWidget* window)
    : QMenu(tr("&File"), window), experiments_(experiments), current_(std::move(current)) {
  addAction(tr("&Open…"), Qt::CTRL | Qt::Key_O, this, &FileMenu::ask_to_open);
  recent_ = addMenu(tr("Open &recent"));
  recent_->setObjectName("recent");
  recent_->setEnabled(false);
  addAction(tr("&Save the workspace"), Qt::CTRL | Qt::Key_S, this, [this] {
    path_.isEmpty() ? ask_to_save() : save(path_);
  })->setObjectName("save");
  addAction(tr("Save the workspace &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, &FileMenu::ask_to_save)
      ->setObjectName("save_as");
  addSeparator();
  window->setAcceptDrops(true);
  window->installEventFilter(this);
  writer_.setMaxThreadCount(1);
  connect(&keeping_, &QTimer::timeout, this, [this] {
    if (writer_.activeThreadCount() == 0) keep_state();
  });
}

bool FileMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Close && keeping_.isActive()) keep_state();
  if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) return false;
  auto& drop = dynamic_cast<QDropEvent&>(*event);
  const QString path = drop.mimeData()->urls().value(0).toLocalFile();
  if (path.isEmpty()) return false;
  drop.acceptProposedAction();
  if (event->type() == QEvent::Drop) open_file(path);
  return true;
}

void FileMenu::resume(const QString& folder) {
  folder_ = folder;
  QDir().mkpath(folder);
  list_recent();
  const QString path = folder + last_state;
  try {
    if (QFile::exists(path)) emit opened(read(path), tr("the last state"));
  } catch (const InputError& error) {
    const QString aside =
        folder + QDateTime::currentDateTime().toString("'/unreadable-'yyyyMMdd-HHmmss'.gxw'");
    const bool moved = QFile::rename(path, aside);
    show_message(parentWidget(), tr("The last state was not restored"),
                 tr("The last state was not restored, since %1.\n\nIt is kept as %2")
                     .arg(qt(error.what()), moved ? aside : path));
    if (!moved) return;
  }
  keeping_.start(1000);
}

void FileMenu::keep_state() {
  Workspace state = current_();
  if (state == kept_) return;
  kept_ = std::move(state);
  writer_.start([this, state = kept_, path = folder_ + last_state] {
    try {
      write(path, state);
    } catch (const std::exception& error) {
      QMetaObject::invokeMethod(this, [this, reason = qt(explain(error))] {
        emit noted(tr("The state is not being kept: %1").arg(reason));
      });
    }
  });
}

Workspace FileMenu::read(const QString& path) const {
  return read_workspace(QByteArray::fromStdString(read_file(path.toStdString(), Index{1} << 30)),
                        experiments_);
}

void FileMenu::open_file(const QString& path) {
  if (is_of_kind(path, ".gxw", R"(^\{)")) return open_workspace(path);
  if (QFileInfo(path).isFile()) remember(path);
  if (is_of_kind(path, ".lesson", R"(^# [\s\S]*\n## )")) return emit lesson_chosen(path);
  emit timings_chosen(path);
}

void FileMenu::open_workspace(const QString& path) try {
  const Workspace workspace = with_data_in(read(path), folder_ + "/data");
  const auto replace = [this, workspace, path] {
    saved_measurements_ = measurements_in(workspace);
    adopt(path);
    emit opened(workspace, QFileInfo(path).fileName());
  };
  if (measurements_in(current_()) <= saved_measurements_) return replace();
  const QMessageBox* box =
      show_message(parentWidget(), tr("Unsaved measurements"),
                   tr("Opening %1 discards the measurements that you have not saved.").arg(path),
                   QMessageBox::Open | QMessageBox::Cancel);
  connect(box->button(QMessageBox::Open), &QAbstractButton::clicked, this, replace);
} catch (const InputError& error) {
  show_message(parentWidget(), tr("The file was not opened"),
               tr("%1 was not opened: %2").arg(path, qt(error.what())));
}

void FileMenu::save(const QString& path) try {
  try {
    if (QFileInfo(path).isFile() && QFileInfo(path).size() > 0) std::ignore = read(path);
  } catch (const InputError& error) {
    throw InputError(std::string("the file that is there stays as it is, since ") + error.what() +
                     ". Choose another name");
  }
  const Workspace workspace = with_data(current_());
  write(path, workspace);
  saved_measurements_ = measurements_in(workspace);
  adopt(path);
  emit noted(tr("Saved %1").arg(path));
} catch (const InputError& error) {
  show_message(parentWidget(), tr("The workspace was not saved"),
               tr("%1 was not saved: %2").arg(path, qt(error.what())));
}

void FileMenu::ask_to_open() {
  const QString filter = tr("Workspaces, lessons and timings (*.gxw *.lesson *.csv)");
  ask_path(parentWidget(), {tr("Open"), QFileDialog::ExistingFile, {filter}, QFileInfo(path_).path()},
           [this](const QString& path) { open_file(path); });
}

void FileMenu::ask_to_save() {
  const QString filter = tr("Workspace (*.gxw)");
  ask_path(parentWidget(),
           {tr("Save the workspace"), QFileDialog::AnyFile, {filter}, QFileInfo(path_).path()},
           [this](const QString& path) { save(path); });
}

void FileMenu::adopt(const QString& path) {
  path_ = path;
  parentWidget()->setWindowTitle(tr("%1 – GPU Explorer").arg(QFileInfo(path).fileName()));
  remember(path);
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
    recent_->addAction(QString(path).replace("&", "&&"), this, [this, path] { open_file(path); });
  recent_->setEnabled(!recent_->isEmpty());
}

}  // namespace gx::ui
