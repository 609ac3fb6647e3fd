#pragma once

#include <QFrame>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

#include "ui/editor/code_editor.h"
#include "ui/files/source_files.h"
#include "ui/widgets/error_banner.h"

namespace gx::ui {

class ConstantSlider;

/// The draft that is picked, with what its latest run had to say.
class EditorPanel : public QFrame {
  Q_OBJECT

 public:
  EditorPanel(Session& session, SourceFiles& files);

  [[nodiscard]] bool has_draft() const { return !name_.empty(); }
  [[nodiscard]] bool wants_parameters() const { return settings_->isChecked() && !settings_->isHidden(); }
  void set_tools_wanted(bool wanted) { tools_->setVisible(wanted); }
  /// From 1.
  void go_to_line(int line) { editor_->setCursorPosition(line - 1, 0); }
  void save(bool asks_for_path);
  /// Asks first, if it has edits that no file holds.
  void close_draft();

 signals:
  /// What it has or wants may have changed.
  void changed();
  /// From 1.
  void line_chosen(int line);

 private:
  void show_draft();
  void show_title();
  void show_run();

  Session& session_;
  Choices& choices_;
  SourceFiles& files_;
  std::string name_;
  QWidget* tools_ = new QWidget;
  QLabel* title_ = named("draft", make_widget<QLabel>("muted"));
  QPushButton* settings_ = named("draft_settings", make_widget<QPushButton>("choice", tr("Settings")));
  ErrorBanner* doubt_ = named("doubt", new ErrorBanner);
  CodeEditor* editor_ = named("editor", new CodeEditor);
  ConstantSlider* constants_;
  QPlainTextEdit* printed_ = named("printed", new QPlainTextEdit);
};

}  // namespace gx::ui
