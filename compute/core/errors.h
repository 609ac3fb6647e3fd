#pragma once

#include <new>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>

#include "compute/core/simulation.h"

namespace gx {

/// A value, name or file that the user can correct.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, std::string parameter = {})
      : std::runtime_error(message), parameter_(std::move(parameter)) {}

  /// The parameter at fault, or empty. The window shows the message beside it.
  [[nodiscard]] const std::string& parameter() const { return parameter_; }

 private:
  std::string parameter_;
};

/// A sound request that this device or kernel cannot serve. Batches skip it and go on.
class Unsupported : public InputError {
 public:
  using InputError::InputError;
};

/// It does not fit in the memory of the device or the host.
class TooLarge : public Unsupported {
 public:
  using Unsupported::Unsupported;
};

/// It would take minutes, which the user has yet to agree to.
class TooLong : public Unsupported {
 public:
  using Unsupported::Unsupported;
};

/// A user's code does not compile, or needs what the simulator lacks.
class RefusedCode : public InputError {
 public:
  RefusedCode(const std::string& message, std::vector<Finding> findings)
      : InputError(message), findings_(std::make_shared<const std::vector<Finding>>(std::move(findings))) {}

  [[nodiscard]] const std::vector<Finding>& findings() const { return *findings_; }

 private:
  std::shared_ptr<const std::vector<Finding>> findings_;
};

/// A device is missing, or a call to it failed.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// No device of this back end will work again until the program is restarted.
class DeviceLost : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// The other machine cannot be reached, or can no longer be.
class LinkLost : public DeviceLost {
 public:
  using DeviceLost::DeviceLost;
};

/// The other machine has no agent of this version.
class AgentMissing : public LinkLost {
 public:
  using LinkLost::LinkLost;
};

class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("stopped") {}
};

/// An exception's message, in words that a user can act on.
inline std::string explain(const std::exception& error) {
  const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return out_of_memory ? "the host ran out of memory; choose a smaller size" : error.what();
}

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

}  // namespace gx
