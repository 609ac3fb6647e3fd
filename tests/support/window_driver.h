#pragma once

#include <QWidget>

#include <functional>
#include <memory>

#include "app/window/worker.h"
#include "ui/shell/main_window.h"

namespace gx::test {

/// Saves it as NAME.png, if SCREENSHOTS names a folder.
void take_screenshot(QWidget& window, const QString& name);

/// The real window on the real worker, worked through its widgets as a user would.
class WindowDriver {
 public:
  /// Returns once the experiment's first example shows, run on the best device of `backend`.
  WindowDriver(const Backends& backends, const std::string& backend, const std::string& experiment);

  /// The same on the CPU.
  explicit WindowDriver(const std::string& experiment);

  ui::MainWindow& window() { return window_; }
  ui::Logbook& logbook() { return window_.session().logbook; }
  app::Worker& worker() { return worker_; }

  template <class Widget>
  Widget& find(const char* name) {
    return required(window_.findChild<Widget*>(name));
  }
  /// A parameter's slider or field.
  template <class Widget>
  Widget& control(const char* parameter, const char* name = nullptr) {
    return required(find<QWidget>(parameter).template findChild<Widget*>(name));
  }

  void click(const char* button);
  void trigger(const char* action);
  /// Returns once the window has dealt with it.
  void open(const QString& path);
  void drop(const QString& path);
  void type(const char* parameter, const QString& text);
  /// Picks the first entry of a combo box whose data or text starts with `start`.
  void pick(const char* box, const QString& start);
  /// Answers the dialogs that `action` opens.
  void export_to(const char* action, const QString& path);

  /// These run the event loop, and throw if they have waited two minutes, or ten under ASan.
  static void wait_until(const std::function<bool()>& condition);
  void wait_for_files();
  void wait_until_idle();
  /// A parameter of the result on show.
  std::string shown(const char* parameter);

 private:
  template <class Widget>
  static Widget& required(Widget* widget) {
    if (widget == nullptr) throw std::logic_error("there is no such widget");
    return *widget;
  }

  app::Worker worker_;
  ui::MainWindow window_;
  bool idle_ = false;
};

}  // namespace gx::test
