#pragma once

#include <QMessageBox>

namespace gx::ui {

/// Opens a box of plain text that deletes itself, and returns at once.
inline QMessageBox* show_message(QWidget* parent, const QString& title, const QString& text,
                                 QMessageBox::StandardButtons buttons = QMessageBox::Ok) {
  auto* box = new QMessageBox(QMessageBox::Warning, title, text, buttons, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
  return box;
}

}  // namespace gx::ui
