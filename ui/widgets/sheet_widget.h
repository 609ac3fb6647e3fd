#pragma once

#include <QTableView>

#include "compute/core/problem.h"

namespace gx::ui {

class SheetModel;

/// A table that sorts on a click on its header, and copies its selection in a form that spreadsheets paste.
class SheetWidget : public QTableView {
 public:
  /// Sorting more would stall the window.
  static constexpr Index most_rows = 1 << 18;

  SheetWidget();

  /// Under the same header, the order and the scroll position stay.
  void set_sheet(Sheet sheet);
  /// The sheet's row that a cell shows.
  [[nodiscard]] Index source_row(const QModelIndex& cell) const;

 protected:
  void changeEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  SheetModel* model_;
};

}  // namespace gx::ui
