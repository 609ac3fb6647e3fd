#include "app/window/window.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QProcess>
#include <QScreen>
#include <QStandardPaths>

#include "app/window/worker.h"
#include "compute/core/errors.h"
#include "compute/core/installation.h"
#include "compute/labs/experiments.h"
#include "ui/labs/views.h"
#include "ui/menus/view_menu.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/style.h"

namespace gx::app {

void use_bundled_fonts() {
  const std::filesystem::path settings = library_folder() / "gpu-explorer-fonts/fonts.conf";
  if (std::error_code ignored; exists(settings, ignored)) setenv("FONTCONFIG_FILE", settings.c_str(), 0);
}

int run_window(int argc, char** argv, const Backends& backends) {
  const std::array display_variables{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"};
  if (std::ranges::all_of(display_variables, qEnvironmentVariableIsEmpty)) {
    throw InputError(
        "there is no display for the window; `gpu-explorer report FOLDER` and the other commands of --help "
        "need none");
  }
  const QString file = argc == 2 ? QString::fromLocal8Bit(argv[1]) : QString();
  const std::string prefix = argc == 3 ? argv[2] : "";
  use_bundled_fonts();
  const QApplication application(argc, argv);
  QGuiApplication::setDesktopFileName("gpu-explorer");
  const QString folder =
      QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/gpu-explorer";
  ui::apply_theme(ui::ViewMenu::first_theme(folder));

  bool restart = false;
  Worker worker(backends);
  {
    ui::MainWindow window(all_experiments(), ui::views_of, worker);
    QObject::connect(&window, &ui::MainWindow::restart_wanted, &window, [&] { restart = window.close(); });
    window.session().connection.set_asker(QApplication::applicationFilePath().toStdString());
    window.open_experiment("gemm");
    window.resize(QSize(1440, 860).boundedTo(window.screen()->availableSize()));
    window.show();
    window.resume(folder);
    if (!file.isEmpty()) window.open_file(file);
    const auto link_up = [&] { window.session().connection.open(prefix); };
    if (!prefix.empty())
      QObject::connect(&worker, &Worker::devices_found, &window, link_up, Qt::SingleShotConnection);
    QApplication::exec();
  }
  const bool has_quit = worker.quit(QDeadlineTimer(std::chrono::seconds(3)));
  // By now the state has been written, and the new process resumes from it.
  const bool failed = restart && !QProcess::startDetached(QApplication::applicationFilePath(), {});
  constexpr const char* failure =
      "the program could not start itself; start it again, and your work will be there";
  if (!has_quit) {
    std::fprintf(stderr, "gpu-explorer: %s\n",
                 failed ? failure : "a device's driver does not answer, so it is left behind");
    std::_Exit(failed ? EXIT_FAILURE : EXIT_SUCCESS);  // destructors, the driver's own too, would wait for it
  }
  if (failed) throw InputError(failure);
  return 0;
}

void start_offscreen_graphics() {
  if (QApplication::instance() != nullptr) return;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");  // GTK's would look for a display
  // Qt's remarks about the desktop, such as a missing runtime folder, do not concern a file being drawn.
  QLoggingCategory::setFilterRules("default.warning=false");
  use_bundled_fonts();
  static int argc = 1;
  static std::string name = "gpu-explorer";
  static std::array<char*, 2> argv{name.data(), nullptr};
  new QApplication(argc, argv.data());  // lives until the process ends; instance() keeps hold of it
}

}  // namespace gx::app
