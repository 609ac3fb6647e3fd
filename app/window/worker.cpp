#include "app/window/worker.h"

namespace gx::app {
namespace {

// A quick preview may finish, so that a moving slider shows results. A slow one makes way for a newer, and
// so does one that has shown a result and is only adding to it.
constexpr int patience_ms = 250;

}  // namespace

Worker::Worker(Backends backends)
    : thread_(QThread::create([this, backends = std::move(backends)] { work(backends); })) {
  connect(this, &Worker::mail_arrived, this, &Worker::deliver, Qt::QueuedConnection);
  connect(&impatience_, &QTimer::timeout, this, &Worker::stop_outdated_preview);
  // PoCL sets this as it loads. Adding a variable then would move the environment while this thread reads it.
  setenv("HWLOC_PLUGINS_PATH", "/dev/null", 0);
  thread_->setObjectName("worker");
  thread_->start();
}

Worker::~Worker() { std::ignore = quit(QDeadlineTimer::Forever); }

bool Worker::quit(QDeadlineTimer deadline) {
  Worker::cancel();
  {
    const std::scoped_lock lock(mutex_);
    quitting_ = true;
  }
  wake_.notify_one();
  return thread_->wait(deadline);
}

void Worker::send(ui::Ticket ticket, std::vector<Request> requests) {
  if (ticket.is_urgent() && !impatience_.isActive()) impatience_.start(patience_ms / 5);
  const std::scoped_lock lock(mutex_);
  Order order{ticket, {requests.begin(), requests.end()}, queue_stop_.get_token()};
  if (ticket.is_urgent()) {
    if (urgent_shown_) urgent_stop_.request_stop();
    urgent_ = std::move(order);
  } else if (ticket.purpose == ui::Ticket::Purpose::devices) {
    link_ = std::move(order);
  } else {
    queue_.push_back(std::move(order));
  }
  wake_.notify_one();
}

void Worker::cancel() {
  const std::scoped_lock lock(mutex_);
  urgent_.reset();
  link_.reset();
  queue_.clear();
  urgent_stop_.request_stop();
  std::exchange(queue_stop_, {}).request_stop();
}

void Worker::stop_outdated_preview() {
  const std::scoped_lock lock(mutex_);
  if (!urgent_) return impatience_.stop();
  if (urgent_age_ && urgent_age_->elapsed_ms() > patience_ms) urgent_stop_.request_stop();
}

void Worker::work(const Backends& backends) {
  remote::LinkedEngine engine(backends);
  post({{}, Status{"Finding devices"}});
  Work discovery{{.requests = {FindDevices()}}};
  advance(engine, discovery);

  std::optional<Work> queued;
  std::optional<Work> linking;
  const auto has_work = [&] { return quitting_ || urgent_ || link_ || linking || queued || !queue_.empty(); };
  for (std::unique_lock lock(mutex_);; lock.lock()) {
    urgent_age_.reset();
    urgent_shown_ = false;
    if (!has_work()) rest(engine, lock, has_work);
    if (quitting_) return;

    if (std::optional<Order> order = std::exchange(urgent_, std::nullopt)) {
      urgent_stop_ = {};
      order->stop = urgent_stop_.get_token();
      urgent_age_.emplace();
      lock.unlock();
      for (Work urgent{std::move(*order)}; advance(engine, urgent);) {
      }
      continue;
    }
    std::optional<Order> link = std::exchange(link_, std::nullopt);
    if (!queued && !queue_.empty()) {
      queued = Work{std::move(queue_.front())};
      queue_.pop_front();
    }
    lock.unlock();
    if (link) linking = Work{std::move(*link)};
    if (linking && !advance(engine, *linking)) linking.reset();
    // One step at a time, so that a preview can slip in between two points of a sweep.
    if (queued && !advance(engine, *queued)) queued.reset();
  }
}

void Worker::rest(remote::LinkedEngine& engine, std::unique_lock<std::mutex>& lock,
                  const std::function<bool()>& has_work) {
  lock.unlock();
  post({{}, Status()});
  for (lock.lock(); !wake_.wait_for(lock, std::chrono::seconds(1), has_work); lock.lock()) {
    lock.unlock();
    if (const std::optional<Failure> loss = engine.take_loss()) post({{}, *loss});
  }
}

bool Worker::advance(Engine& engine, Work& work) {
  Order& order = work.order;
  if (!work.task) {
    if (order.requests.empty()) {
      post({order.ticket});
      return false;
    }
    work.task.emplace(std::move(order.requests.front()));
    order.requests.pop_front();
  }
  bool failed = false;
  const auto hear = [&](const Reply& reply) {
    failed = failed || std::holds_alternative<Failure>(reply);
    // The window has no use for the setup, which may hold a user's large data.
    if (!std::holds_alternative<Settled>(reply)) post({order.ticket, reply});
  };
  if (!engine.step(*work.task, hear, order.stop)) work.task.reset();
  return !failed;
}

void Worker::post(Letter letter) {
  const std::scoped_lock lock(mutex_);
  if (letter.ticket.is_urgent() && letter.reply && std::holds_alternative<SharedResult>(*letter.reply)) {
    urgent_shown_ = true;
    if (urgent_) urgent_stop_.request_stop();
  }
  letters_.push_back(std::move(letter));
  if (letters_.size() == 1) emit mail_arrived();
}

void Worker::deliver() {
  std::unique_lock lock(mutex_);
  const std::vector<Letter> letters = std::exchange(letters_, {});
  lock.unlock();
  for (const auto& [ticket, reply] : letters) reply ? receive(ticket, *reply) : finish(ticket);
}

}  // namespace gx::app
