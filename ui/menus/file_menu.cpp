#include "ui/menus/file_menu.h"

#include <QAbstractButton>
#include <QDropEvent>
#include <QMimeData>
#include <QRegularExpression>

#include "compute/core/errors.h"
#include "ui/drawing/canvas.h"
#include "ui/files/background.h"
#include "ui/menus/preferences.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {
namespace {

/// By its name, or failing that by how it begins.
bool is_of_kind(const QString& path, const char* suffix, const char* start_pattern) {
  QFile file(path);
  return path.endsWith(suffix) ||
         (!path.endsWith(".csv") && QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
          QString(file.read(4096)).trimmed().contains(QRegularExpression(start_pattern)));
}

void require_replaceable(const QString& path, const std::vector<Experiment>& experiments) try {
  if (QFileInfo(path).isFile() && QFileInfo(path).size() > 0) load_workspace(path, experiments);
} catch (const InputError& error) {
  throw InputError(std::string("the file that is there stays as it is, since ") + error.what() +
                   ". Choose another name");
}

/// Returns the names of the data files that went into it.
QStringList save_with_data(const QString& path, const Workspace& workspace) {
  const Workspace whole = with_data(workspace);
  save_workspace(path, whole);
  QStringList names;
  for (const auto& [experiment, entry] : whole.entries) {
    for (const auto& [parameter, setting] : entry.settings) {
      if (const auto named = named_file(setting)) names << qt(named->path);
    }
  }
  return names;
}

}  // namespace

FileMenu::FileMenu(const std::vector<Experiment>& experiments, Background& background,
                   std::function<Workspace()> current, QWidget* window)
    : QMenu(tr("&File"), window),
      experiments_(experiments),
      background_(background),
      current_(std::move(current)) {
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
}

bool FileMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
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
}

void FileMenu::open_file(const QString& path) {
  // Other programs' timings may be JSON too.
  if (is_of_kind(path, ".gxw", R"re(^\{(?=\s*")(?![\s\S]*"(benchmarks|context|meta)"\s*:))re"))
    return open_workspace(path);
  if (QFileInfo(path).isFile()) remember(path);
  if (is_of_kind(path, ".lesson", R"(^# [\s\S]*\n## )")) return emit lesson_chosen(path);
  emit data_chosen(path);
}

void FileMenu::open_workspace(const QString& path) {
  background_.run(
      tr("Reading %1").arg(QFileInfo(path).fileName()),
      [path, &experiments = experiments_, data = folder_ + "/data"] {
        return with_data_in(load_workspace(path, experiments), data);
      },
      [this, path](const Workspace& workspace) { offer(workspace, path); },
      [this, path](const QString& reason) {
        show_message(parentWidget(), tr("The file was not opened"),
                     tr("%1 was not opened: %2").arg(path, reason));
      });
}

void FileMenu::offer(const Workspace& workspace, const QString& path) {
  const auto replace = [this, workspace, path] {
    saved_ = workspace.timings;
    adopt(path);
    emit opened(workspace, QFileInfo(path).fileName());
  };
  if (!has_unsaved(current_().timings, saved_)) return replace();
  const QMessageBox* box =
      show_message(parentWidget(), tr("Unsaved measurements"),
                   tr("Opening %1 discards the measurements that you have not saved.").arg(path),
                   QMessageBox::Open | QMessageBox::Cancel);
  connect(box->button(QMessageBox::Open), &QAbstractButton::clicked, this, replace);
}

void FileMenu::save(const QString& path) {
  // What is still being read belongs in it.
  background_.then([this, path] {
    const Workspace workspace = current_();
    background_.run(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [path, workspace, &experiments = experiments_] {
          require_replaceable(path, experiments);
          return save_with_data(path, workspace);
        },
        [this, path, timings = workspace.timings](const QStringList& data) {
          saved_ = timings;
          adopt(path);
          emit noted(data.isEmpty() ? tr("Saved %1").arg(path)
                                    : tr("Saved %1, which holds %2").arg(path, data.join(", ")));
        },
        [this, path](const QString& reason) {
          show_message(parentWidget(), tr("The workspace was not saved"),
                       tr("%1 was not saved: %2").arg(path, reason));
        });
  });
}

void FileMenu::ask_to_open() {
  const QString filter =
      tr("Workspaces, lessons, timings and data (*.gxw *.lesson *.csv *.json *.npy *.mtx *.txt)");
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
