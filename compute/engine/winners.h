#pragma once

#include <filesystem>

#include "compute/engine/executor.h"

namespace gx {

/// Remembers which rung won a race, in a small file of the user's cache for each GPU, set of kernels and
/// class of problem. A file that cannot be read or written only means another race.
class Winners {
 public:
  Winners(Executor& executor, const Setup& setup, const Target& top);

  /// Those that could be `tuned`, from the top down. There are none unless `top` is one of ours on a GPU.
  [[nodiscard]] const std::vector<Target>& rungs() const { return rungs_; }
  [[nodiscard]] std::optional<Target> recall(Cache cache) const;
  void remember(Cache cache, const Target& winner) const;

 private:
  [[nodiscard]] std::filesystem::path file_for(Cache cache) const;

  std::vector<Target> rungs_;
  std::string key_;
};

}  // namespace gx
