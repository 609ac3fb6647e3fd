#pragma once

#include <any>
#include <memory>

#include "compute/engine/reply.h"
#include "compute/engine/request.h"

namespace gx {

class Executor;

/// A request, and how far it has come.
struct Task {
  explicit Task(Request request) : request(std::move(request)) {}

  Request request;
  /// The engine's own.
  std::any progress;
};

/// The one door to the devices: a request goes in, and replies come out. The thread that makes an engine is
/// the only one that may use it, and so owns every context.
class Engine {
 public:
  explicit Engine(const Backends& backends);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine();

  /// With which another thread can make an engine of its own.
  [[nodiscard]] const Backends& backends() const { return backends_; }

  /// Does the next part of a task, and returns whether more is left. Only a measurement has several parts,
  /// a point or a run of a race each, so that other tasks can come between them. An error is a reply, and
  /// ends the task.
  virtual bool step(Task& task, const Listener& hear, const std::stop_token& stop);

  /// All the steps, for a caller that has nothing else to do. A Failure is thrown.
  void serve(Request request, const Listener& hear, const std::stop_token& stop = {});

  /// The same, for a caller that wants only the last reply of one type.
  template <class Answer>
  Answer ask(Request request, const std::stop_token& stop = {}) {
    Answer answer;
    const Cases keep{[&](const Answer& each) { answer = each; }};
    serve(std::move(request), [&](const Reply& reply) { std::visit(keep, reply); }, stop);
    return answer;
  }

 private:
  Backends backends_;
  std::unique_ptr<Executor> executor_;
};

}  // namespace gx
