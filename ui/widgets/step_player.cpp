#include "ui/widgets/step_player.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSlider>

#include "ui/widgets/style.h"

namespace gx::ui {

StepPlayer::StepPlayer()
    : play_(make_widget<QPushButton>("primary", tr("Play"))), position_(new QSlider(Qt::Horizontal)) {
  auto* back = make_widget<QPushButton>("choice", "‹");
  auto* forward = make_widget<QPushButton>("choice", "›");
  for (const auto& [button, name] : {std::pair{back, tr("Previous step")}, {forward, tr("Next step")}}) {
    button->setAccessibleName(name);
    button->setToolTip(name);
  }
  back->setObjectName("back");
  forward->setObjectName("forward");
  play_->setObjectName("play");
  position_->setAccessibleName(tr("Step"));
  position_->setRange(0, 0);
  position_->setPageStep(1);
  position_->setFixedWidth(90);
  clock_.setInterval(1100);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 4, 14, 0);
  layout->setSpacing(4);
  for (QWidget* control : std::initializer_list<QWidget*>{position_, back, play_, forward})
    layout->addWidget(control);
  hide();

  connect(back, &QPushButton::clicked, this, [this] { jump_to(frame() - 1); });
  connect(forward, &QPushButton::clicked, this, [this] { jump_to(frame() + 1); });
  connect(play_, &QPushButton::clicked, this, [this] {
    if (position_->value() == position_->maximum()) position_->setValue(0);
    set_playing(!clock_.isActive());
  });
  connect(&clock_, &QTimer::timeout, this, [this] { position_->setValue(position_->value() + 1); });
  connect(position_, &QSlider::valueChanged, this, [=, this](int frame) {
    if (frame == position_->maximum()) set_playing(false);
    back->setEnabled(frame > 0);
    forward->setEnabled(frame < position_->maximum());
    emit frame_changed(frame);
  });
}

void StepPlayer::set_frames(int frames) {
  setVisible(frames > 0);
  if (frames == position_->maximum()) return;
  position_->setRange(0, 0);
  position_->setRange(0, frames);
  position_->setValue(frames);
}

void StepPlayer::jump_to(int frame) {
  set_playing(false);
  position_->setValue(frame);
}

int StepPlayer::frame() const { return position_->value(); }

int StepPlayer::frames() const { return position_->maximum(); }

void StepPlayer::set_playing(bool playing) {
  playing ? clock_.start() : clock_.stop();
  play_->setText(playing ? tr("Pause") : tr("Play"));
}

}  // namespace gx::ui
