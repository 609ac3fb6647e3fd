#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include <functional>

#include "ui/widgets/style.h"

namespace gx::ui {

/// Above the picture: what went wrong, and perhaps a button that deals with it.
class ErrorBanner : public QFrame {
 public:
  ErrorBanner();

  /// Empty text hides it.
  void show_error(const QString& text);
  /// A click on the button hides the banner.
  void offer(const QString& label, std::function<void()> remedy);

 private:
  QLabel* text_ = named("error", make_widget<QLabel>("clear"));
  QScrollArea* scroll_ = new QScrollArea;
  QPushButton* button_ = named("remedy", new QPushButton);
  std::function<void()> remedy_;
};

}  // namespace gx::ui
