#pragma once

#include <QLabel>
#include <QWidget>

#include "ui/drawing/figure.h"
#include "ui/widgets/sheet_widget.h"
#include "ui/widgets/style.h"

namespace gx::ui {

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
  QLabel* title_ = make_widget<QLabel>("title");
  QLabel* caption_ = make_widget<QLabel>("muted");
  SheetWidget* cells_ = named("sheet", new SheetWidget);
};

}  // namespace gx::ui
