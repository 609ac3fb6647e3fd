// Our end of a link to an agent. Any thread may use it.
#pragma once

#include "compute/remote/channel.h"
#include "compute/remote/messages.h"
#include "compute/remote/shell.h"

namespace gx::remote {

class Link {
 public:
  /// The shell has become an agent.
  static std::shared_ptr<Link> over(std::shared_ptr<Shell> shell);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() = default;

  /// An order's number, whose answers are kept for as long as this lives.
  class Inbox {
   public:
    explicit Inbox(std::shared_ptr<Link> link);
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;
    ~Inbox();

    void send(decltype(Order::body) body) const { link_->send({number_, std::move(body)}); }
    /// Throws Stopped, or LinkLost once all that came has been taken.
    [[nodiscard]] decltype(Answer::body) next(const std::stop_token& stop = {}) const;

   private:
    std::shared_ptr<Link> link_;
    Index number_;
  };

  void send(const Order& order);
  /// Ends the agent. Its owner must call this, though results may hold the link for longer.
  void close();
  /// For an answer that makes no sense. It ends the link, and throws LinkLost.
  [[noreturn]] void refuse(const std::string& fault);
  void throw_if_lost();

 private:
  explicit Link(std::shared_ptr<Shell> shell) : shell_(std::move(shell)) {}

  void keep_reading(const std::shared_ptr<Link>& self);
  void lose(const std::string& what);

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::map<Index, std::deque<Answer>> inboxes_;
  Index last_number_ = 0;
  /// Empty while it is up.
  std::string loss_;
  std::shared_ptr<Shell> shell_;
  std::unique_ptr<Channel> channel_;
  std::jthread reader_;
};

}  // namespace gx::remote
