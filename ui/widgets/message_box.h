#pragma once

#include <QAbstractButton>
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

/// The same with a question. Its `yes` button calls `agree`.
inline QMessageBox* ask(QWidget* parent, const QString& title, const QString& text,
                        QMessageBox::StandardButton yes, const std::function<void()>& agree) {
  QMessageBox* box = show_message(parent, title, text,
                                  yes | (yes == QMessageBox::Yes ? QMessageBox::No : QMessageBox::Cancel));
  QObject::connect(box->button(yes), &QAbstractButton::clicked, parent, agree);
  return box;
}

}  // namespace gx::ui
