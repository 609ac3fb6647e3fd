#include "ui/files/workspace_file.h"

#include <QFileInfo>

#include "compute/core/errors.h"

namespace gx::ui {
namespace {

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

void WorkspaceFile::open(const QString& path) {
  session_.background.run(
      tr("Reading %1").arg(QFileInfo(path).fileName()),
      [path, &experiments = session_.choices.experiments(), data = data_folder_] {
        return with_data_in(load_workspace(path, experiments), data);
      },
      [this, path](const Workspace& workspace) { offer(workspace, path); },
      [this, path](const QString& reason) {
        emit session_.messages.warned(tr("The file was not opened"),
                                      tr("%1 was not opened: %2").arg(path, reason));
      });
}

void WorkspaceFile::offer(const Workspace& workspace, const QString& path) {
  const auto replace = [this, workspace, path] {
    saved_ = workspace.timings;
    emit path_changed(path_ = path);
    state_.restore(workspace, QFileInfo(path).fileName());
    lessons_.receive(workspace.lesson, workspace.bookmark);
    session_.history.clear();
  };
  has_unsaved(session_.logbook.timings(), saved_) ? emit would_discard(path, replace) : replace();
}

void WorkspaceFile::save(const QString& path, const std::function<void()>& then) {
  // What is still being read belongs in it.
  session_.background.then([this, path, then] {
    const Workspace workspace = state_.current();
    session_.background.run(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [path, workspace, &experiments = session_.choices.experiments()] {
          require_replaceable(path, experiments);
          return save_with_data(path, workspace);
        },
        [this, path, then, timings = workspace.timings](const QStringList& data) {
          saved_ = timings;
          emit path_changed(path_ = path);
          emit session_.messages.noted(data.isEmpty()
                                           ? tr("Saved %1").arg(path)
                                           : tr("Saved %1, which holds %2").arg(path, data.join(", ")));
          if (then) then();
        },
        [this, path](const QString& reason) {
          emit session_.messages.warned(tr("The workspace was not saved"),
                                        tr("%1 was not saved: %2").arg(path, reason));
        });
  });
}

}  // namespace gx::ui
