#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;
class QScrollArea;

namespace gx::ui {

/// Above the picture: what went wrong, and perhaps a button that deals with it.
class ErrorBanner : public QFrame {
 public:
  ErrorBanner();

  /// Empty text hides it.
  void show_error(const QString& text);
  void offer(const QString& label, std::function<void()> remedy);

 private:
  QLabel* text_;
  QScrollArea* scroll_;
  QPushButton* button_;
  std::function<void()> remedy_;
};

}  // namespace gx::ui
