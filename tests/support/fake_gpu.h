// A GPU whose clock reads whatever its kernels say, for tests of what is decided by time.
#pragma once

#include "compute/engine/engine.h"

namespace gx::test {

/// The milliseconds for a scan of `n` values, in the kernel's run of that number, from 1.
using FakeTime = std::function<double(Index n, int run)>;
/// In ladder order. One named "wrong" writes nothing, "fails" throws, and "rough" says that it approximates.
using FakeRungs = std::vector<std::pair<std::string, FakeTime>>;

class FakeGpu {
 public:
  explicit FakeGpu(const FakeRungs& rungs, const std::string& name = "Card", std::size_t source_hash = 1);

  /// The kernel that `tuned` is in a single run.
  std::string run(const std::string& n);
  /// The kernel of each point.
  std::vector<std::string> measure(const std::string& sweep,
                                   const std::vector<KernelChoice>& kernels = {"tuned"},
                                   const std::stop_token& stop = {});

  /// By kernel, the `n` of each run so far.
  std::map<std::string, std::vector<Index>> sizes_run;

 private:
  Kernel fake_kernel(const Kernel& real, const std::string& name, const FakeTime& time);

  double clock_ms_ = 0;
  Engine engine_;
};

}  // namespace gx::test
