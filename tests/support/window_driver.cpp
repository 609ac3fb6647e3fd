#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QSignalSpy>
#include <QTest>

#include "compute/backends/backends.h"
#include "compute/labs/experiments.h"
#include "ui/labs/views.h"
#include "ui/session/background.h"
#include "ui/widgets/style.h"

namespace gx::test {

void take_screenshot(QWidget& window, const QString& name) {
  const QString folder = qEnvironmentVariable("SCREENSHOTS");
  if (folder.isEmpty()) return;
  QTest::qWait(50);
  window.grab().save(folder + "/" + name + ".png");
}

WindowDriver::WindowDriver(const Backends& backends, const std::string& backend,
                           const std::string& experiment)
    : worker_(backends), window_(all_experiments(), ui::views_of, worker_) {
  QObject::connect(&worker_, &ui::RunService::activity_changed, &window_,
                   [this](const QString& activity) { idle_ = activity.isEmpty(); });
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  ui::apply_theme(ui::light_theme());
  window_.open_experiment(experiment);
  window_.resize(1280, 720);
  window_.show();
  wait_until([this] { return window_.result() != nullptr; });
  pick("device", QString::fromStdString(backend));
  wait_until([&] {
    return window_.result() && window_.result()->record.device.backend() == DeviceId(backend).backend();
  });
  wait_until_idle();
}

WindowDriver::WindowDriver(const std::string& experiment)
    : WindowDriver(standard_backends(), "cpu", experiment) {}

void WindowDriver::click(const char* button) {
  QTest::mouseClick(&find<QWidget>(button), Qt::LeftButton, {}, QPoint(8, 10));
}

void WindowDriver::trigger(const char* action) { find<QAction>(action).trigger(); }

void WindowDriver::open(const QString& path) {
  window_.open_file(path);
  wait_until_idle();
}

void WindowDriver::drop(const QString& path) {
  QMimeData dragged;
  dragged.setUrls({QUrl::fromLocalFile(path)});
  QDragEnterEvent enter({5, 5}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QDropEvent release({5, 5}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  for (QEvent* event : std::array<QEvent*, 2>{&enter, &release}) QCoreApplication::sendEvent(&window_, event);
}

void WindowDriver::type(const char* parameter, const QString& text) {
  auto& field = control<QLineEdit>(parameter);
  field.selectAll();
  QTest::keyClicks(&field, text);
  QTest::keyClick(&field, Qt::Key_Return);
}

void WindowDriver::pick(const char* box, const QString& start) {
  auto& combo = find<QComboBox>(box);
  const int row = std::max(combo.findData(start, Qt::UserRole, Qt::MatchStartsWith),
                           combo.findText(start, Qt::MatchStartsWith | Qt::MatchCaseSensitive));
  if (row < 0) throw std::logic_error("there is no entry " + start.toStdString());
  combo.setCurrentIndex(row);
  emit combo.activated(row);
}

void WindowDriver::export_to(const char* action, const QString& path) {
  trigger(action);
  if (auto* save = window_.findChild<QAbstractButton*>("export_save")) save->click();
  auto& dialog = find<QFileDialog>(nullptr);
  required(dialog.findChild<QLineEdit*>("fileNameEdit")).setText(path);
  static_cast<QDialog&>(dialog).accept();
  wait_until([this] { return window_.findChild<QDialog*>() == nullptr; });
  wait_for_files();
}

void WindowDriver::wait_until(const std::function<bool()>& condition) {
  const int patience_ms = qEnvironmentVariableIsSet("ASAN_OPTIONS") ? 600'000 : 120'000;
  if (!QTest::qWaitFor(condition, patience_ms))
    throw std::runtime_error("the window did not get there in time");
}

void WindowDriver::wait_for_files() {
  wait_until([this] { return !find<ui::Background>(nullptr).busy(); });
}

void WindowDriver::wait_until_idle() {
  // Work that was just asked for may not have been announced yet, so a quiet spell must follow.
  const auto is_idle = [this] { return idle_ && !find<ui::Background>(nullptr).busy(); };
  QSignalSpy runs(&worker_, &ui::RunService::activity_changed);
  QSignalSpy files(&find<ui::Background>(nullptr), &ui::Background::activity_changed);
  do {
    wait_until(is_idle);
    runs.clear();
    files.clear();
    QTest::qWait(100);
  } while (!runs.isEmpty() || !files.isEmpty());
}

std::string WindowDriver::shown(const char* parameter) {
  return window_.result()->setup.parameters.word(parameter);
}

}  // namespace gx::test
