// Says how a long launch is getting on, and ends it when the time is up.
#pragma once

#include <chrono>

#include "compute/simulator/launch/module.h"

namespace gx::sim {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct TimeLimit {
  Clock::time_point start;
  Seconds length;
};

class Pace {
 public:
  Pace(std::string kernel, const Shape& shape, std::optional<TimeLimit> limit,
       std::function<void(const std::string&)> say)
      : kernel_(std::move(kernel)), shape_(shape), limit_(limit), say_(std::move(say)) {}

  /// A Module::Watcher.
  std::optional<Fault> operator()(const Progress& progress);

 private:
  [[nodiscard]] std::string quick_size(double whole_seconds) const;

  std::string kernel_;
  Shape shape_;
  std::optional<TimeLimit> limit_;
  std::function<void(const std::string&)> say_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point said_ = start_;
  Clock::time_point block_ended_ = start_;
  std::uint64_t blocks_done_ = 0;
};

}  // namespace gx::sim
