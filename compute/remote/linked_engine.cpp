#include "compute/remote/linked_engine.h"

#include <future>
#include <set>

#include "compute/core/text.h"
#include "compute/exercises/exercise.h"
#include "compute/remote/agent_start.h"
#include "compute/remote/far_task.h"
#include "compute/remote/shared_measurement.h"

namespace gx::remote {
namespace {

template <class Wanted>
Wanted answer_of(const Stepper& step, const std::stop_token& stop) {
  Wanted answer;
  const Cases keep{[&](const Wanted& each) { answer = each; },
                   [](const Failure& failure) { failure.raise(); }};
  while (step([&](const Reply& reply) { std::visit(keep, reply); }, stop)) {
  }
  return answer;
}

/// The same version has the same kernels, but either machine may lack a back end.
void join(Inventory& all, const Inventory& far) {
  for (const DeviceInfo& device : far.devices) {
    if (std::ranges::count(all.devices, device.id, &DeviceInfo::id) == 0) all.devices.push_back(device);
  }
  for (const MissingBackend& missing : far.missing)
    all.missing.push_back({missing.backend, missing.reason, true});
  std::set<Backend> known;
  for (const KernelInfo& kernel : all.kernels) known.insert(kernel.backend);
  std::ranges::copy_if(far.kernels, std::back_inserter(all.kernels),
                       [&](const KernelInfo& kernel) { return !known.contains(kernel.backend); });
  all.default_device = far.default_device;
}

}  // namespace

struct LinkedEngine::Connection {
  explicit Connection(std::shared_ptr<Shell> shell) : link(Link::over(std::move(shell))) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { link->close(); }

  std::shared_ptr<Link> link;
  SentFiles sent;
  bool has_told_loss = false;
};

/// It has a thread of its own, since a queue may take an hour, and this machine's devices stay in use.
struct LinkedEngine::Login {
  explicit Login(const Connect& request)
      : shell(std::make_shared<Shell>(request)), status("Connecting through " + request.prefix) {
    std::packaged_task work([this, request](const std::stop_token& stop) {
      shell->log_in(stop);
      start_agent(*shell, request.copies_agent, stop);
      return std::make_unique<Connection>(shell);  // at once, or the agent would take our silence for a loss
    });
    outcome = work.get_future();
    thread = std::jthread(std::move(work));
  }

  std::shared_ptr<Shell> shell;
  /// The last thing that it said. It is told again and again, since other work has its own to tell.
  std::string status;
  std::optional<Stopwatch> since_status;
  std::future<std::unique_ptr<Connection>> outcome;
  std::jthread thread;
};

LinkedEngine::LinkedEngine(const Backends& backends) : Engine(backends) {}

LinkedEngine::~LinkedEngine() = default;

bool LinkedEngine::step(Task& task, const Listener& hear, const std::stop_token& stop) try {
  throw_if_stopped(stop);
  if (!task.progress.has_value()) task.progress = plan(task.request);
  return std::any_cast<Stepper&>(task.progress)(hear, stop);
} catch (const std::exception& error) {
  task.progress.reset();
  hear(Failure::from(error));
  return false;
}

std::optional<Failure> LinkedEngine::take_loss() try {
  if (connection_ && !connection_->has_told_loss) connection_->link->throw_if_lost();
  return std::nullopt;
} catch (const LinkLost& loss) {
  connection_->has_told_loss = true;
  return Failure::from(loss);
}

DeviceId LinkedEngine::settled(const DeviceId& id) const {
  return connection_ && id == DeviceId() ? id.as_remote() : id;
}

Stepper LinkedEngine::plan(Request request) {
  const auto choose = [&]<class Asked>(Asked& asked) -> Stepper {
    if constexpr (std::same_as<Asked, Connect>) {
      return connect(asked);
    } else if constexpr (std::same_as<Asked, Measure>) {
      return measure(asked);
    } else if constexpr (std::same_as<Asked, Grade>) {
      return grade(asked);
    } else if constexpr (std::same_as<Asked, FindDevices>) {
      return [=, this](const Listener& hear, const std::stop_token& stop) {
        hear(find_devices(asked, stop));
        return false;
      };
    } else if constexpr (std::same_as<Asked, Program>) {
      return here(asked);
    } else {
      asked.device = settled(asked.device);
      return asked.device.is_remote() ? there(asked) : here(asked);
    }
  };
  return std::visit(choose, request);
}

Stepper LinkedEngine::here(Request request) {
  return [this, task = Task(std::move(request))](const Listener& hear, const std::stop_token& stop) mutable {
    return Engine::step(task, hear, stop);
  };
}

Stepper LinkedEngine::there(Request request) {
  if (!connection_)
    throw LinkLost(
        "a remote device needs a link to its machine: add --remote, or in the window, choose File, Connect");
  const auto narrow = []<class Asked>(Asked& asked) -> FarRequest {
    if constexpr (std::constructible_from<FarRequest, Asked>) return std::move(asked);
    throw std::logic_error("an agent takes no such request");
  };
  const auto task =
      std::make_shared<FarTask>(connection_->link, std::visit(narrow, request), connection_->sent);
  return std::bind_front(&FarTask::step, task);
}

Stepper LinkedEngine::connect(const Connect& request) {
  connection_.reset();
  if (request.prefix.empty()) return [](const Listener&, const std::stop_token&) { return false; };
  return [this, login = std::make_shared<Login>(request)](const Listener& hear,
                                                          const std::stop_token& /*stop*/) {
    const bool is_over = login->outcome.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
    const std::string news = login->shell->take_news();
    if (!news.empty()) hear(Printed{news, true});
    if (!trimmed(news).empty()) login->status = trimmed(split(trimmed(news), '\n').back());
    if (!login->since_status || login->since_status->elapsed_ms() > 300) {
      login->since_status.emplace();
      hear(Status{login->status});
    }
    if (!is_over) return true;
    connection_ = login->outcome.get();
    return false;
  };
}

Stepper LinkedEngine::measure(Measure request) {
  for (DeviceId& id : request.devices) id = settled(id);
  Measure near = request;
  Measure far = request;
  std::erase_if(near.devices, std::mem_fn(&DeviceId::is_remote));
  std::erase_if(far.devices, std::not_fn(&DeviceId::is_remote));
  if (far.devices.empty()) return here(near);
  if (near.devices.empty()) return there(far);
  near.is_half = far.is_half = true;
  return shared_measurement({here(near), there(far)}, request);
}

// The findings and the counts come from this machine's simulator, since a server seldom has what that needs.
Stepper LinkedEngine::grade(const Grade& request) {
  if (!request.device.is_remote()) return here(request);
  return [this, far = request](const Listener& hear, const std::stop_token& stop) mutable {
    Grade simulated = far;
    simulated.device = Backend::sim;
    simulated.hand_in.focus = Focus();
    const auto run = answer_of<SharedProgramRun>(here(simulated), stop);
    const Graded& graded = run->attempt->graded;
    if (!std::ranges::all_of(std::span(graded.checks).first(parse_exercise(far.exercise).cases.size()),
                             &Graded::Check::passed))
      return hear(graded), false;
    far.counted = Simulation{run->simulation.launches, graded.findings};
    return there(far)(hear, stop);
  };
}

Inventory LinkedEngine::find_devices(const FindDevices& request, const std::stop_token& stop) {
  Inventory all;
  if (request.only && request.only != "all") {
    for (const std::string& text : split(*request.only, ',')) {
      const DeviceId id = settled(text);
      join(all, answer_of<Inventory>(id.is_remote() ? there(FindDevices{id.text()}) : here(FindDevices{text}),
                                     stop));
    }
    return all;
  }
  if (!connection_) return answer_of<Inventory>(here(request), stop);
  const Stepper asked_there = there(request);  // so that both machines look at once
  all = answer_of<Inventory>(here(request), stop);
  auto far = answer_of<Inventory>(asked_there, stop);
  // A second simulator would add nothing.
  std::erase_if(far.devices, std::mem_fn(&DeviceInfo::is_simulated));
  std::erase_if(far.missing, [](const MissingBackend& missing) { return missing.backend == Backend::sim; });
  join(all, far);
  return all;
}

}  // namespace gx::remote
