#pragma once

#include <QThread>
#include <QTimer>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "app/campaign.h"

namespace gx::app {

/// The thread that makes, uses and destroys every device, and the locked mailbox that leads to it.
class Worker : public ui::RunService {
  Q_OBJECT

 public:
  explicit Worker(std::vector<Backend> backends);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Stops the running job, and waits for the devices to be released.
  ~Worker() override;

  quint64 preview(ui::Job job) override;
  void measure(ui::Job job) override;
  quint64 study(std::vector<ui::Job> jobs) override;
  void find_ceilings() override;
  void draw(ui::Job job, ui::View view) override;
  void stop() override;

 signals:
  /// Wakes the window's thread. It carries nothing: data crosses only under the lock.
  void mail_arrived();

 private:
  struct Task {
    std::function<void(Engine&, RunOptions)> run;
    /// A preview's number, or 0 for other work.
    quint64 number = 0;
    /// It is a part of a sweep, whose end must be announced.
    bool sweeps = false;
  };

  // On the worker's thread.
  void work(const std::vector<Backend>& backends);
  std::optional<Task> wait_for_task(RunOptions& options);
  void plan_measurement(Engine& engine, const ui::Job& job, const RunOptions& options);
  void go_on(const std::shared_ptr<Campaign>& campaign, bool sweeps, const RunOptions& options);
  void report(const Outcome& outcome, bool sweeps);
  void post(std::function<void()> delivery);
  void announce(const std::string& activity);

  // On the window's thread.
  quint64 replace_preview(Task task);
  void enqueue(Task task);
  void deliver();
  void stop_outdated_preview();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Task> waiting_preview_;
  /// Each measures at most one point, so that a preview can slip in between two.
  std::deque<Task> waiting_tasks_;
  std::vector<std::function<void()>> deliveries_;
  std::stop_source running_;
  /// Set while the running job is a preview.
  std::optional<Stopwatch> preview_age_;
  bool preview_shown_ = false;
  quint64 last_number_ = 0;
  bool quitting_ = false;
  QTimer impatience_;
  std::unique_ptr<QThread> thread_;
};

}  // namespace gx::app
