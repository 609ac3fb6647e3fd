#pragma once

#include <QTimer>

namespace gx::ui {

/// Where an animated view stands, from frame 0 (the input alone) to the last.
class Playback : public QObject {
  Q_OBJECT

 public:
  Playback();

  /// A new number of frames goes to the last. The same number keeps its place, so that a slider can change
  /// the data.
  void set_frames(int frames);
  /// Goes on playing from there, if it was.
  void move_to(int frame);
  void pause_at(int frame);
  void play_or_pause();

  [[nodiscard]] int frame() const { return frame_; }
  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] bool playing() const { return clock_.isActive(); }

 signals:
  void frame_changed(int frame);
  /// It has started or stopped, or has another number of frames.
  void changed();

 private:
  void set_playing(bool playing);

  int frame_ = 0;
  int frames_ = 0;
  QTimer clock_;
};

}  // namespace gx::ui
