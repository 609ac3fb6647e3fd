#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "compute/labs/ldpc/capi/gx_ldpc.h"

namespace gx::ldpc::oai {

/// OpenAirInterface's threads call with no handle, so each call borrows a context that no other is using.
class ContextPool {
 public:
  /// Calls work(context), and throws the cause if the status that it returns is a failure.
  void with_context(const auto& work) {
    const auto turn = takes_turns_ ? std::unique_lock(turn_) : std::unique_lock<std::mutex>();
    Context context = take();
    const gx_ldpc_status status = work(context.get());
    {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(context));
    }
    if (status != GX_LDPC_OK) throw std::runtime_error(gx_ldpc_error());
  }

  void close_idle() {
    const std::scoped_lock lock(mutex_);
    idle_.clear();
  }

 private:
  using Context = std::unique_ptr<gx_ldpc_context, void (*)(gx_ldpc_context*)>;

  Context take() {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      Context context = std::move(idle_.back());
      idle_.pop_back();
      return context;
    }
    // A call has so few segments that the CPU is the fastest.
    const char* chosen = std::getenv("GPU_EXPLORER_LDPC_DEVICE");
    const std::string device = chosen != nullptr && *chosen != 0 ? chosen : "cpu";
    takes_turns_ = device.starts_with("opencl");
    gx_ldpc_context* context = nullptr;
    if (gx_ldpc_open(device.c_str(), &context) != GX_LDPC_OK)
      throw std::runtime_error("GPU_EXPLORER_LDPC_DEVICE is " + device + ": " + gx_ldpc_error());
    return {context, gx_ldpc_close};
  }

  std::mutex mutex_;
  std::vector<Context> idle_;
  /// A GPU runs one OpenCL context at a time, and changing over takes longer than a call. So they share one.
  std::atomic<bool> takes_turns_ = false;
  std::mutex turn_;
};

}  // namespace gx::ldpc::oai
