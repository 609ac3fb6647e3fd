#include "ui/widgets/far_reading.h"

#include <QThread>

#include "compute/core/errors.h"
#include "compute/core/far_elements.h"

namespace gx::ui {

bool FarReading::attempt(const std::function<void()>& read, const std::function<void()>& again) {
  if (is_fetching_) return false;
  const Rehearsal rehearsal;
  read();
  if (rehearsal.missed().empty()) return true;
  is_fetching_ = true;
  QThread* thread = QThread::create([missed = rehearsal.missed()] {
    try {
      Rehearsal::fetch(missed);
    } catch (const LinkLost&) {
      return;  // the next attempt meets it too
    }
  });
  connect(thread, &QThread::finished, thread, &QObject::deleteLater);
  connect(thread, &QThread::finished, this, [this, again] {
    is_fetching_ = false;
    again();
  });
  thread->start();
  return false;
}

}  // namespace gx::ui
