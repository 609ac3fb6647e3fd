#pragma once

#include <QTimer>
#include <QWidget>

class QPushButton;
class QSlider;

namespace gx::ui {

/// Moves through a figure's frames, from 0 (the input alone) to the last. Hidden while there are none.
class StepPlayer : public QWidget {
  Q_OBJECT

 public:
  StepPlayer();

  /// A new number of frames goes to the last. The same number keeps its place, so that a slider can change
  /// the data.
  void set_frames(int frames);
  void jump_to(int frame);
  [[nodiscard]] int frame() const;
  [[nodiscard]] int frames() const;

 signals:
  void frame_changed(int frame);

 private:
  void set_playing(bool playing);

  QPushButton* play_;
  QSlider* position_;
  QTimer clock_;
};

}  // namespace gx::ui
