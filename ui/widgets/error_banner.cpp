#include "ui/widgets/error_banner.h"

#include <QBoxLayout>

namespace gx::ui {

ErrorBanner::ErrorBanner() {
  set_role(*this, "error");
  text_->setTextFormat(Qt::PlainText);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  text_->setWordWrap(true);
  scroll_->setWidget(text_);
  scroll_->setWidgetResizable(true);
  scroll_->setAccessibleName(tr("Error"));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(6, 0, 0, 0);
  layout->addWidget(scroll_, 1);
  layout->addWidget(button_);
  connect(button_, &QPushButton::clicked, this, [this] {
    show_error({});
    // A copy, since the remedy may lead to another offer.
    const std::function<void()> remedy = remedy_;
    remedy();
  });
  hide();
}

void ErrorBanner::show_error(const QString& text) {
  text_->setText(text);
  button_->hide();
  setVisible(!text.isEmpty());
  // A compiler's log scrolls.
  const int line = text_->fontMetrics().lineSpacing();
  if (!text.isEmpty())
    scroll_->setFixedHeight(
        std::clamp(text_->heightForWidth(window()->width() * 2 / 5), 3 * line / 2, 7 * line));
}

void ErrorBanner::offer(const QString& label, std::function<void()> remedy) {
  remedy_ = std::move(remedy);
  button_->setText(label);
  button_->show();
}

}  // namespace gx::ui
