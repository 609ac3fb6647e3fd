#include "app/window.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QScreen>
#include <QStandardPaths>

#include "app/worker.h"
#include "compute/core/errors.h"
#include "compute/experiments.h"
#include "ui/shell/main_window.h"
#include "ui/shell/style.h"
#include "ui/shell/view_menu.h"
#include "ui/views.h"

namespace gx::app {

int run_window(int argc, char** argv, const std::vector<Backend>& backends) {
  const std::array display_variables{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"};
  if (std::ranges::all_of(display_variables, qEnvironmentVariableIsEmpty)) {
    throw InputError(
        "there is no display for the window; `gpu-explorer report FOLDER` and the other commands of --help "
        "need none");
  }
  const QString file = argc > 1 ? QString::fromLocal8Bit(argv[1]) : QString();
  const QApplication application(argc, argv);
  const QString folder =
      QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/gpu-explorer";
  ui::apply_theme(ui::ViewMenu::first_theme(folder));

  Worker worker(backends);
  ui::MainWindow window(all_experiments(), ui::views_of, worker);
  window.open_experiment("gemm");
  window.resize(QSize(1440, 860).boundedTo(window.screen()->availableSize()));
  window.show();
  window.resume(folder);
  if (!file.isEmpty()) window.open_file(file);
  return QApplication::exec();
}

void start_offscreen_graphics() {
  if (QApplication::instance() != nullptr) return;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");  // GTK's would look for a display
  // Qt's remarks about the desktop, such as a missing runtime folder, do not concern a file being drawn.
  QLoggingCategory::setFilterRules("default.warning=false");
  static int argc = 1;
  static std::string name = "gpu-explorer";
  static std::array<char*, 2> argv{name.data(), nullptr};
  new QApplication(argc, argv.data());  // lives until the process ends; instance() keeps hold of it
}

}  // namespace gx::app
