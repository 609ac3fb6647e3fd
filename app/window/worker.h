#pragma once

#include <QThread>
#include <QTimer>

#include <condition_variable>
#include <deque>
#include <mutex>

#include "compute/remote/linked_engine.h"
#include "ui/session/run_service.h"

namespace gx::app {

/// The thread that makes, uses and destroys every device, and the locked mailbox that leads to it.
class Worker : public ui::RunService {
  Q_OBJECT

 public:
  explicit Worker(Backends backends);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Stops the running request, and waits for the devices to be released.
  ~Worker() override;

  /// The same, but gives up at the deadline, as a driver may hang. The worker cannot be destroyed after that.
  [[nodiscard]] bool quit(QDeadlineTimer deadline);

 signals:
  /// Wakes the window's thread. It carries nothing: data crosses only under the lock.
  void mail_arrived();

 protected:
  void send(ui::Ticket ticket, std::vector<Request> requests) override;
  void cancel() override;

 private:
  struct Order {
    ui::Ticket ticket;
    std::deque<Request> requests;
    std::stop_token stop;
  };
  /// An order that the worker's thread has taken, with its first request under way.
  struct Work {
    Order order;
    std::optional<Task> task;
  };
  /// With no reply, the order is finished.
  struct Letter {
    ui::Ticket ticket;
    std::optional<Reply> reply;
  };

  // On the worker's thread.
  void work(const Backends& backends);
  /// Waits for work, and meanwhile tells of a lost link.
  void rest(remote::LinkedEngine& engine, std::unique_lock<std::mutex>& lock,
            const std::function<bool()>& has_work);
  /// Returns whether more is left.
  bool advance(Engine& engine, Work& work);
  void post(Letter letter);

  // On the window's thread.
  void deliver();
  void stop_outdated_preview();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Order> urgent_;
  /// To connect, which may take long and must hold up nothing. A newer one replaces it.
  std::optional<Order> link_;
  std::deque<Order> queue_;
  std::vector<Letter> letters_;
  std::stop_source urgent_stop_;
  std::stop_source queue_stop_;
  /// Set while an urgent order is running.
  std::optional<Stopwatch> urgent_age_;
  bool urgent_shown_ = false;
  bool quitting_ = false;
  QTimer impatience_;
  std::unique_ptr<QThread> thread_;
};

}  // namespace gx::app
