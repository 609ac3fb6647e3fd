#include "ui/editor/constant_slider.h"

#include <QBoxLayout>
#include <QLabel>

#include <bit>

#include "ui/drawing/qformat.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

/// 0 for 0, 1 for 1, 2 for 2, 3 for 4 and so on.
int place_of(Index value) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value))); }

}  // namespace

ConstantSlider::ConstantSlider(CodeEditor& editor)
    : editor_(editor),
      names_(named("constant", new QComboBox)),
      slider_(named("constant_value", new QSlider(Qt::Horizontal))) {
  names_->setAccessibleName(tr("Constant"));
  names_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  names_->setMinimumContentsLength(18);
  slider_->setAccessibleName(tr("The constant's value"));
  slider_->setPageStep(1);
  setToolTip(tr("Changes the number in the code. On a real device, the Sweep tab can go through it too."));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(make_widget<QLabel>("muted", tr("Constant")));
  layout->addWidget(names_);
  layout->addWidget(slider_, 1);
  connect(names_, &QComboBox::activated, this, [this] {
    chosen_ = names_->currentData();
    show_value();
  });
  connect(slider_, &QSlider::valueChanged, this, &ConstantSlider::slide_to);
}

void ConstantSlider::list_constants() {
  constants_ = constants_of(editor_.text().toStdString());
  names_->clear();
  for (const Constant& constant : constants_)
    names_->addItem(qformat("{} = {}", constant.name, constant.value), qt(constant.name));
  names_->setCurrentIndex(std::max(0, names_->findData(chosen_)));
  setVisible(!constants_.empty());
  show_value();
}

void ConstantSlider::show_value() {
  if (constants_.empty()) return;
  const QSignalBlocker blocker(slider_);
  const int place = place_of(constants_.at(names_->currentIndex()).value);
  slider_->setRange(place > 1 ? 1 : 0, std::max(place_of(1024), place));
  slider_->setValue(place);
}

void ConstantSlider::slide_to(int power) {
  const Constant constant = constants_.at(names_->currentIndex());
  const auto start = static_cast<long>(constant.offset);
  editor_.replace_range(start, start + static_cast<long>(constant.length),
                        QByteArray::number((1LL << power) / 2));
}

}  // namespace gx::ui
