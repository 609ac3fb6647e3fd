#include "ui/menus/export_dialog.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace gx::ui {
namespace {

constexpr QSize preview_size{800, 450};

}  // namespace

ExportDialog::ExportDialog(Figure figure, const ExportOptions& options, QWidget* parent)
    : QDialog(parent), figure_(std::move(figure)), viewpoint_(options.viewpoint) {
  setWindowTitle(tr("Export"));
  setAttribute(Qt::WA_DeleteOnClose);
  preview_->setFixedSize(preview_size);
  preview_->setAlignment(Qt::AlignCenter);
  width_->setRange(smallest_picture.width(), 4096);
  height_->setRange(smallest_picture.height(), 4096);
  width_->setValue(options.size.width());
  height_->setValue(options.size.height());
  scale_->setRange(0.5, 4);
  scale_->setSingleStep(0.5);
  scale_->setDecimals(1);
  scale_->setSuffix("×");
  scale_->setValue(options.scale);
  for (const auto& [name, theme] : named_themes()) {
    theme_->addItem(qt(name));
    if (theme == options.theme) theme_->setCurrentIndex(theme_->count() - 1);
  }

  font_->setRange(smallest_font_points, largest_font_points(options.size));
  font_->setDecimals(1);
  font_->setSuffix(" pt");
  font_->setValue(options.font_points);
  font_->setKeyboardTracking(false);
  font_->setToolTip(tr("The size of the labels. Other text, lines and markers grow with them."));
  bare_->setChecked(options.bare);
  bare_->setToolTip(tr("Leaves out the title, the caption and the line at the foot"));
  title_->setPlaceholderText(tr("None"));
  if (!options.bare) title_->setText(figure_.title);

  connect(bare_, &QCheckBox::toggled, this, [this](bool bare) {
    // A title of the user's own stays.
    if (title_->text() == (bare ? figure_.title : QString()))
      title_->setText(bare ? QString() : figure_.title);
    show_preview();
  });
  connect(title_, &QLineEdit::textEdited, this, &ExportDialog::show_preview);
  connect(font_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::show_preview);
  for (QSpinBox* side : {width_, height_}) {
    side->setSingleStep(50);
    side->setKeyboardTracking(false);
    connect(side, &QSpinBox::valueChanged, this, &ExportDialog::show_preview);
  }
  connect(scale_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::show_preview);
  connect(theme_, &QComboBox::currentIndexChanged, this, &ExportDialog::show_preview);

  auto* buttons = new QDialogButtonBox;
  const auto add_button = [&](const QString& label, const char* name,
                              void (ExportDialog::*signal)(const ExportOptions&)) {
    QPushButton* button = buttons->addButton(label, QDialogButtonBox::AcceptRole);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, [this, signal] {
      accept();
      emit(this->*signal)(this->options());
    });
    return button;
  };
  set_role(*add_button(tr("Save as PNG, PDF or SVG…"), "export_save", &ExportDialog::save_requested),
           "primary");
  add_button(tr("Copy"), "export_copy", &ExportDialog::copy_requested);
  buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto* foot = new QHBoxLayout;
  foot->addWidget(outcome_, 1);
  foot->addWidget(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(preview_);
  layout->addLayout(lay_out_fields());
  layout->addLayout(foot);
  show_preview();
}

QLayout* ExportDialog::lay_out_fields() {
  auto* sizes = new QHBoxLayout;
  auto* words = new QHBoxLayout;
  const auto add = [](QHBoxLayout* row, const QString& label, const char* name, QWidget* field) {
    auto* caption = make_widget<QLabel>("muted", label);
    caption->setBuddy(field);
    field->setObjectName(name);
    row->addWidget(caption);
    row->addWidget(field);
    row->addSpacing(8);
  };
  add(sizes, tr("&Width"), "export_width", width_);
  add(sizes, tr("&Height"), "export_height", height_);
  add(sizes, tr("&Font size"), "export_font_size", font_);
  add(sizes, tr("PNG &scale"), "export_scale", scale_);
  add(sizes, tr("&Theme"), "export_theme", theme_);
  sizes->addStretch();
  add(words, tr("T&itle"), "export_title", title_);
  words->addWidget(bare_);
  auto* rows = new QVBoxLayout;
  rows->addLayout(sizes);
  rows->addLayout(words);
  return rows;
}

ExportOptions ExportDialog::options() const {
  return {{width_->value(), height_->value()},
          scale_->value(),
          named_themes().at(theme_->currentIndex()).second,
          viewpoint_,
          font_->value(),
          title_->text(),
          bare_->isChecked()};
}

void ExportDialog::show_preview() try {
  font_->setMaximum(largest_font_points({width_->value(), height_->value()}));
  ExportOptions shown = options();
  const QSize pixels = shown.size * shown.scale;
  const QSizeF centimetres = QSizeF(shown.size) * 2.54 / pixels_per_inch;
  outcome_->setText(tr("%1×%2 pixels, or %3×%4 cm as PDF or SVG")
                        .arg(pixels.width())
                        .arg(pixels.height())
                        .arg(centimetres.width(), 0, 'f', 1)
                        .arg(centimetres.height(), 0, 'f', 1));
  shown.scale = devicePixelRatio() * QSizeF(shown.size).scaled(preview_size, Qt::KeepAspectRatio).width() /
                shown.size.width();
  QImage image = render_figure(figure_, shown);
  image.setDevicePixelRatio(devicePixelRatio());
  preview_->setPixmap(QPixmap::fromImage(image));
} catch (const LinkLost&) {
  preview_->setText(tr("The link to the machine with this result is lost."));
}

}  // namespace gx::ui
