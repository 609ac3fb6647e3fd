#pragma once

#include <QTest>

#include <deque>

#include "compute/backends/backends.h"
#include "compute/engine/engine.h"
#include "compute/labs/experiments.h"
#include "tests/support/rig.h"
#include "ui/files/file_opener.h"
#include "ui/files/state_keeper.h"
#include "ui/labs/views.h"
#include "ui/lessons/presentation.h"

namespace gx::test {

/// A real engine on the test's own thread. Orders wait until the test serves them, in any order that it
/// likes.
class SteppedService : public ui::RunService {
 public:
  struct Order {
    ui::Ticket ticket;
    std::vector<Request> requests;
  };

  explicit SteppedService(const Backends& backends) : engine_(backends) {}

  void serve(std::size_t place) {
    const Order order = orders.at(place);
    orders.erase(orders.begin() + static_cast<std::ptrdiff_t>(place));
    const auto hear = [&](const Reply& reply) { receive(order.ticket, reply); };
    for (const Request& request : order.requests) {
      for (Task task(request); engine_.step(task, hear, {});) {
      }
    }
    finish(order.ticket);
  }
  /// Answers the oldest order with a failure in place of its replies.
  void fail(const Failure& failure) {
    const ui::Ticket ticket = orders.at(0).ticket;
    orders.pop_front();
    receive(ticket, failure);
  }

  std::deque<Order> orders{{.requests = {FindDevices()}}};

 protected:
  void send(ui::Ticket ticket, std::vector<Request> requests) override {
    orders.push_back({ticket, std::move(requests)});
  }
  void cancel() override { orders.clear(); }

 private:
  Engine engine_;
};

/// All of the window's logic, with no widget. It opens `scan` on the CPU, and has yet to find its devices.
struct SessionDriver {
  explicit SessionDriver(const Backends& backends = cpu_alone()) : service(backends) {
    choices.open_experiment("scan");
    QObject::connect(&session.messages, &ui::Messages::warned,
                     [this](const QString& /*title*/, const QString& text) { warnings << text; });
  }

  static Backends cpu_alone() {
    Backends backends = standard_backends();
    std::erase_if(backends, [](const BackendLoader& loader) { return loader.backend != Backend::cpu; });
    return backends;
  }

  /// Until no file is being read and no order waits.
  void settle() {
    for (QCoreApplication::processEvents(); session.background.busy() || !service.orders.empty();
         QCoreApplication::processEvents())
      session.background.busy() ? QTest::qWait(1) : service.serve(0);
  }
  /// The same, again and again, until the condition holds. Returns false after two minutes.
  [[nodiscard]] bool settles_on(const std::function<bool()>& condition) {
    return QTest::qWaitFor([&] { return settle(), condition(); }, 120'000);
  }
  void open(const QString& path) {
    files.open(path);
    settle();
  }
  [[nodiscard]] Numbers result() const {
    return preview.result() ? output_of(*preview.result(), "result") : Numbers();
  }

  SteppedService service;
  ui::Session session{all_experiments(), ui::views_of, service, nullptr};
  ui::Choices& choices = session.choices;
  ui::Preview& preview = session.preview;
  ui::Classroom classroom{session, nullptr};
  ui::Presentation presentation{session, classroom, nullptr};
  ui::SessionState state{session, classroom, nullptr};
  ui::LessonLoader lessons{session, classroom, nullptr};
  ui::WorkspaceFile workspace{session, state, lessons, nullptr};
  ui::FileOpener files{session, workspace, lessons, nullptr};
  ui::StateKeeper keeper{session, state, lessons, nullptr};
  QStringList warnings;
};

}  // namespace gx::test
