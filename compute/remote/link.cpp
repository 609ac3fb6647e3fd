#include "compute/remote/link.h"

#include "compute/remote/far_array.h"

namespace gx::remote {

std::shared_ptr<Link> Link::over(std::shared_ptr<Shell> shell) {
  const int descriptor = shell->descriptor();
  const std::shared_ptr<Link> link(new Link(std::move(shell)));
  link->channel_ = std::make_unique<Channel>(descriptor, descriptor);
  link->reader_ = std::jthread([link] { link->keep_reading(link); });
  return link;
}

void Link::keep_reading(const std::shared_ptr<Link>& self) try {
  while (std::optional<std::string> bytes = channel_->receive()) {
    Answer answer;  // it outlives the lock, since an array that nobody wants sends an order as it goes
    try {
      answer = decode_answer(std::move(*bytes), std::bind_front(far_array, self));
    } catch (const std::exception& fault) {
      return lose(std::string("brought a malformed message: ") + explain(fault));
    }
    const std::scoped_lock lock(mutex_);
    if (inboxes_.contains(answer.number)) inboxes_.at(answer.number).push_back(std::move(answer));
    arrived_.notify_all();
  }
  lose("was lost");
} catch (const std::exception& fault) {
  lose("was lost, as " + explain(fault));
}

void Link::lose(const std::string& what) {
  std::unique_lock lock(mutex_);
  if (!loss_.empty()) return;
  loss_ = shell_->failure(what);
  shell_->hang_up();
  arrived_.notify_all();
}

void Link::close() {
  {
    const std::scoped_lock lock(mutex_);
    if (loss_.empty()) loss_ = "the link to the other machine has been closed";
    shell_->hang_up();
    arrived_.notify_all();
  }
  reader_.join();
  channel_.reset();
  shell_.reset();
}

void Link::refuse(const std::string& fault) {
  lose("brought a malformed message: " + fault);
  const std::scoped_lock lock(mutex_);
  throw LinkLost(loss_);
}

void Link::throw_if_lost() {
  const std::scoped_lock lock(mutex_);
  if (!loss_.empty()) throw LinkLost(loss_);
}

void Link::send(const Order& order) {
  std::string bytes = encode(order);
  const std::scoped_lock lock(mutex_);
  if (loss_.empty()) channel_->send(std::move(bytes));
}

Link::Inbox::Inbox(std::shared_ptr<Link> link) : link_(std::move(link)) {
  const std::scoped_lock lock(link_->mutex_);
  number_ = ++link_->last_number_;
  link_->inboxes_.try_emplace(number_);
}

Link::Inbox::~Inbox() {
  std::unique_lock lock(link_->mutex_);
  const auto unread = link_->inboxes_.extract(number_);
  lock.unlock();
}

decltype(Answer::body) Link::Inbox::next(const std::stop_token& stop) const {
  std::unique_lock lock(link_->mutex_);
  std::deque<Answer>& answers = link_->inboxes_.at(number_);
  link_->arrived_.wait(lock, stop, [&] { return !answers.empty() || !link_->loss_.empty(); });
  throw_if_stopped(stop);
  if (answers.empty()) throw LinkLost(link_->loss_);
  Answer answer = std::move(answers.front());
  answers.pop_front();
  return std::move(answer.body);
}

}  // namespace gx::remote
