#pragma once

#include <QObject>
#include <QThreadPool>

#include <deque>
#include <functional>

namespace gx::ui {

/// Reads and saves files away from the window's thread, one at a time and in the order asked.
class Background : public QObject {
  Q_OBJECT

 public:
  using Failed = std::function<void(const QString& reason)>;

  using QObject::QObject;

  /// `work` runs on another thread, so it must own all that it uses. On this one, `done` then gets what it
  /// returned, or `failed` what it threw. Work that those two ask for goes before any that is waiting.
  template <class Work, class Done>
  void run(const QString& activity, Work work, Done done, Failed failed) {
    const auto both = [work = std::move(work), done = std::move(done)]() -> Sequel {
      return [done, result = work()] { done(result); };
    };
    add({activity, both, std::move(failed)});
  }
  /// Calls `next` once all the work so far has ended.
  void then(const std::function<void()>& next);

  [[nodiscard]] bool busy() const { return busy_; }

 signals:
  /// Empty once there is nothing left to do.
  void activity_changed(const QString& activity);

 private:
  using Sequel = std::function<void()>;
  struct Task {
    QString activity;
    std::function<Sequel()> work;
    Failed failed;
  };

  void add(Task task);
  void start_next();
  void finish(const Sequel& sequel);

  std::deque<Task> waiting_;
  /// While a sequel runs, the number of tasks that were waiting before it.
  std::ptrdiff_t overtaken_ = 0;
  bool busy_ = false;
  QThreadPool thread_;
};

}  // namespace gx::ui
