#include "ui/session/background.h"

#include "compute/core/errors.h"

namespace gx::ui {

void Background::then(const std::function<void()>& next) {
  if (!busy_) return next();
  add({{}, [next] { return next; }, {}});
}

void Background::add(Task task) {
  waiting_.insert(waiting_.end() - overtaken_, std::move(task));
  if (!busy_) start_next();
}

void Background::start_next() {
  busy_ = !waiting_.empty();
  emit activity_changed(busy_ ? waiting_.front().activity : QString());
  if (!busy_) return;
  thread_.start([this, task = std::move(waiting_.front())] {
    Sequel sequel;
    try {
      sequel = task.work();
    } catch (const std::exception& error) {
      sequel = [failed = task.failed, reason = QString::fromStdString(explain(error))] { failed(reason); };
    }
    QMetaObject::invokeMethod(this, [this, sequel = std::move(sequel)] { finish(sequel); });
  });
  waiting_.pop_front();
}

void Background::finish(const Sequel& sequel) {
  overtaken_ = std::ssize(waiting_);
  sequel();
  overtaken_ = 0;
  start_next();
}

}  // namespace gx::ui
