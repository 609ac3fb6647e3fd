#include "ui/widgets/sheet_page.h"

#include <QGridLayout>
#include <QPushButton>

#include "compute/core/text.h"

namespace gx::ui {

SheetPage::SheetPage() {
  auto* save = named("save_table", new QPushButton(tr("Save as CSV…")));
  caption_->setWordWrap(true);
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(16, 6, 12, 6);
  layout->setVerticalSpacing(2);
  layout->addWidget(title_, 0, 0);
  layout->addWidget(save, 0, 1);
  layout->addWidget(caption_, 1, 0, 1, 2);
  layout->addWidget(cells_, 2, 0, 1, 2);
  layout->setColumnStretch(0, 1);
  connect(save, &QPushButton::clicked, this, &SheetPage::save_requested);
}

void SheetPage::show_sheet(const Figure& figure, Sheet sheet) {
  const QString limit = sheet.rows > SheetWidget::most_rows
                            ? tr(" The first %1 rows are here, and a saved file has them all.")
                                  .arg(qt(format_count(SheetWidget::most_rows)))
                            : tr(" Click a heading to sort.");
  title_->setText(figure.title);
  caption_->setText(figure.warning.isEmpty() ? figure.caption + limit : figure.warning);
  set_role(*caption_, figure.warning.isEmpty() ? "muted" : "bad");
  cells_->setAccessibleName(figure.title);
  cells_->set_sheet(std::move(sheet));
  figure_ = figure;
}

}  // namespace gx::ui
