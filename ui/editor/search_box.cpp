#include "ui/editor/search_box.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QShortcut>

#include "ui/editor/code_pane.h"
#include "ui/widgets/style.h"

namespace gx::ui {

SearchBox::SearchBox(CodePane& pane)
    : pane_(pane), field_(new QLineEdit), count_(make_widget<QLabel>("muted")) {
  field_->setObjectName("source_search");
  field_->setAccessibleName(tr("Find in the source"));
  field_->setPlaceholderText(tr("Find (Ctrl+F)"));
  field_->setToolTip(tr("Enter goes to the next place, and Shift+Enter to the one before"));
  count_->setObjectName("source_matches");
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(count_);
  layout->addWidget(field_);

  connect(field_, &QLineEdit::textChanged, this, &SearchBox::search);
  connect(field_, &QLineEdit::returnPressed, this, [this] {
    if (found_ == 0) return search();
    step(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  });
  new QShortcut(QKeySequence::Find, this, [this] {
    field_->setFocus();
    field_->selectAll();
  });
}

void SearchBox::search() {
  found_ = pane_.mark(field_->text());
  current_ = 0;
  step(0);
}

void SearchBox::forget() {
  found_ = 0;
  count_->clear();
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
  event->key() == Qt::Key_Escape ? pane_.setFocus() : QWidget::keyPressEvent(event);
}

void SearchBox::step(int direction) {
  if (found_ == 0) return count_->setText(field_->text().isEmpty() ? QString() : tr("not found"));
  current_ = (current_ + direction + found_) % found_;
  pane_.go_to_mark(current_);
  count_->setText(tr("%1 of %2").arg(current_ + 1).arg(found_));
}

}  // namespace gx::ui
