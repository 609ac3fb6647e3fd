#pragma once

#include <QObject>

#include "compute/engine/reply.h"

namespace gx::ui {

/// What the program has to tell the user. An error stands until it is cleared, and the rest are passed on.
class Messages : public QObject {
  Q_OBJECT

 public:
  /// `retry` asks again for work that was refused as too long.
  void report(Failure error, std::function<void()> retry) {
    error_ = std::move(error);
    retry_ = std::move(retry);
    emit error_changed();
  }
  void report(const QString& error) { report({.message = error.toStdString()}, {}); }
  void clear_error() { report({}, {}); }
  void run_anyway() {
    const std::function<void()> retry = retry_;
    clear_error();
    if (retry) retry();
  }
  /// Its message is empty if there is none.
  [[nodiscard]] const Failure& error() const { return error_; }

 signals:
  void error_changed();
  /// For the status line.
  void noted(const QString& note);
  /// For a box that has to be dismissed.
  void warned(const QString& title, const QString& text);

 private:
  Failure error_;
  std::function<void()> retry_;
};

}  // namespace gx::ui
