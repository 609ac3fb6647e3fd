#pragma once

#include <QMenu>

#include "tests/support/views.h"
#include "tests/support/window_driver.h"
#include "ui/editor/code_editor.h"

namespace gx::test {

/// The window, for somebody who types code into it.
class Writer : public WindowDriver {
 public:
  explicit Writer(const std::string& experiment) : WindowDriver(experiment) {}

  ui::CodeEditor& editor() { return find<ui::CodeEditor>("editor"); }
  ui::FigureWidget& picture() { return find<ui::FigureWidget>("picture"); }
  ui::Choices& choices() { return window().session().choices; }

  void choose(const char* action) {
    emit find<QMenu>("write").aboutToShow();
    trigger(action);
    wait_until_idle();
  }
  /// Returns once the pause in the typing has led to a run.
  void edit(const std::function<void()>& typing) {
    bool has_run = false;
    const QObject listener;
    QObject::connect(&choices(), &ui::Choices::run_changed, &listener, [&] { has_run = true; });
    typing();
    wait_until([&] { return has_run; });
    wait_until_idle();
  }
  void replace(const QString& before, const QString& after) {
    if (!editor().findFirst(before, false, true, false, true, true, 0, 0))
      throw std::logic_error("no such text");
    edit([&] { editor().replaceSelectedText(after); });
  }
  ui::LineMark mark_on(const QString& text) {
    const QString all = editor().text();
    const auto found = editor().marks().find(static_cast<int>(1 + all.left(all.indexOf(text)).count('\n')));
    return found == editor().marks().end() ? ui::LineMark() : found->second;
  }
  std::set<QString> look_at(const std::string& view, const char* scene) {
    choices().open_view(view);
    wait_until_idle();
    take_screenshot(window(), scene);
    return tips_of(picture());
  }
};

}  // namespace gx::test
