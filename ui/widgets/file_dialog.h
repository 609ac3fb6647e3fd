#pragma once

#include <QFileDialog>

#include <functional>

namespace gx::ui {

struct PathQuestion {
  QString title;
  /// AnyFile is for saving, and a bare name then gets the chosen filter's suffix.
  QFileDialog::FileMode mode = QFileDialog::ExistingFile;
  /// Such as "Lessons (*.lesson)".
  QStringList filters;
  QString folder;
  QString suggested_name;
};

/// Opens a dialog that deletes itself, and returns at once. `take` is called once it has closed.
void ask_path(QWidget* parent, const PathQuestion& question, const std::function<void(const QString&)>& take);

}  // namespace gx::ui
