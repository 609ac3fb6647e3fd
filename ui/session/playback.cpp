#include "ui/session/playback.h"

namespace gx::ui {

Playback::Playback() {
  clock_.setInterval(1100);
  connect(&clock_, &QTimer::timeout, this, [this] { move_to(frame_ + 1); });
}

void Playback::set_frames(int frames) {
  if (std::exchange(frames_, frames) == frames) return;
  pause_at(0);  // so that going to the last is a jump, which is not animated
  move_to(frames);
}

void Playback::move_to(int frame) {
  frame = std::clamp(frame, 0, frames_);
  if (std::exchange(frame_, frame) == frame) return;
  if (frame == frames_) set_playing(false);
  emit frame_changed(frame);
}

void Playback::pause_at(int frame) {
  move_to(frame);
  set_playing(false);
}

void Playback::play_or_pause() {
  if (frame_ == frames_) move_to(0);
  set_playing(!playing());
}

void Playback::set_playing(bool playing) {
  playing ? clock_.start() : clock_.stop();
  emit changed();
}

}  // namespace gx::ui
