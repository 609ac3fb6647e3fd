#pragma once

#include <QWidget>

#include "ui/drawing/figure.h"

class QLabel;

namespace gx::ui {

class SheetWidget;

/// A view that is a table: its figure's heading, a button to save it, and the cells.
class SheetPage : public QWidget {
  Q_OBJECT

 public:
  SheetPage();

  void show_sheet(const Figure& figure, Sheet sheet);

 signals:
  void save_requested();

 private:
  /// It holds the result that the cells come from.
  Figure figure_;
  QLabel* title_;
  QLabel* caption_;
  SheetWidget* cells_;
};

}  // namespace gx::ui
