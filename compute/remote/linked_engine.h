#pragma once

#include "compute/engine/engine.h"

namespace gx::remote {

/// Does the next part of a task, as Engine::step does, but may throw.
using Stepper = std::function<bool(const Listener&, const std::stop_token&)>;

/// An engine that can Connect. What is for another machine's devices then goes to the agent there.
class LinkedEngine : public Engine {
 public:
  explicit LinkedEngine(const Backends& backends);
  LinkedEngine(const LinkedEngine&) = delete;
  LinkedEngine& operator=(const LinkedEngine&) = delete;
  ~LinkedEngine() override;

  bool step(Task& task, const Listener& hear, const std::stop_token& stop) override;
  /// For a caller that is idle: why the link was lost, once.
  std::optional<Failure> take_loss();

 private:
  struct Connection;
  struct Login;

  Stepper plan(Request request);
  Stepper here(Request request);
  Stepper there(Request request);
  Stepper connect(const Connect& request);
  Stepper measure(Measure request);
  Stepper grade(const Grade& request);
  Inventory find_devices(const FindDevices& request, const std::stop_token& stop);
  /// With a link, no device stands for the other machine's best.
  [[nodiscard]] DeviceId settled(const DeviceId& id) const;

  std::unique_ptr<Connection> connection_;
};

}  // namespace gx::remote
