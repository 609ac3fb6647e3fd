#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;

namespace gx::ui {

class CodePane;

/// Finds text in a pane as it is typed. Enter goes to the next place, and Shift+Enter to the one before.
class SearchBox : public QWidget {
  Q_OBJECT

 public:
  explicit SearchBox(CodePane& pane);

  /// For when the pane's text has changed.
  void search();
  /// The same, but it searches only at the next Enter, so the pane's cursor stays where it is.
  void forget();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void step(int direction);

  CodePane& pane_;
  QLineEdit* field_;
  QLabel* count_;
  int found_ = 0;
  int current_ = 0;
};

}  // namespace gx::ui
