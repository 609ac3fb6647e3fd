#include "ui/widgets/step_player.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSlider>

#include "ui/widgets/style.h"

namespace gx::ui {

QWidget* make_step_player(Playback& playback) {
  auto* player = new QWidget;
  auto* play = named("play", make_widget<QPushButton>("primary"));
  auto* back = named("back", make_widget<QPushButton>("choice", "‹"));
  auto* forward = named("forward", make_widget<QPushButton>("choice", "›"));
  auto* position = new QSlider(Qt::Horizontal);
  for (const auto& [button, name] :
       {std::pair{back, QObject::tr("Previous step")}, {forward, QObject::tr("Next step")}}) {
    button->setAccessibleName(name);
    button->setToolTip(name);
  }
  position->setAccessibleName(QObject::tr("Step"));
  position->setPageStep(1);
  position->setFixedWidth(90);

  auto* layout = new QHBoxLayout(player);
  layout->setContentsMargins(0, 4, 14, 0);
  layout->setSpacing(4);
  for (QWidget* control : std::initializer_list<QWidget*>{position, back, play, forward})
    layout->addWidget(control);

  const auto refresh = [=, &playback] {
    const QSignalBlocker blocker(position);
    position->setRange(0, playback.frames());
    position->setValue(playback.frame());
    back->setEnabled(playback.frame() > 0);
    forward->setEnabled(playback.frame() < playback.frames());
    play->setText(playback.playing() ? QObject::tr("Pause") : QObject::tr("Play"));
    player->setHidden(playback.frames() == 0);
  };
  refresh();
  QObject::connect(&playback, &Playback::changed, player, refresh);
  QObject::connect(&playback, &Playback::frame_changed, player, refresh);
  QObject::connect(back, &QPushButton::clicked, &playback,
                   [&playback] { playback.pause_at(playback.frame() - 1); });
  QObject::connect(forward, &QPushButton::clicked, &playback,
                   [&playback] { playback.pause_at(playback.frame() + 1); });
  QObject::connect(play, &QPushButton::clicked, &playback, &Playback::play_or_pause);
  QObject::connect(position, &QSlider::valueChanged, &playback, &Playback::move_to);
  return player;
}

}  // namespace gx::ui
