// Compiles users' kernels, each with a function that calls its solve(), and keeps the latest.
#pragma once

#include <deque>

#include "compute/core/contract.h"
#include "compute/core/errors.h"
#include "compute/programs/child.h"
#include "compute/programs/program.h"

namespace gx {

/// For the messages of nvcc or an OpenCL driver.
RefusedCode refusal_of(const Program& source, const std::string& messages);

struct Build {
  Build() : folder(std::filesystem::temp_directory_path()), workspace(folder.path()) {}

  /// Holds the sources and .built.so.
  ScratchFolder folder;
  /// Where its runs may write. A driver keeps its cache here.
  ScratchFolder workspace;
};

class Builds {
 public:
  /// Throws RefusedCode, Unsupported if its solve() does not take that call, DeviceError or Stopped.
  std::shared_ptr<const Build> of(const Program& source, const Call& call, const DeviceInfo& device,
                                  const Onlooker& onlooker);

 private:
  struct Entry {
    Program source;
    /// The signature and the device's kind.
    std::string target;
    /// Null if solve() does not take the call.
    std::shared_ptr<const Build> build;
  };

  std::deque<Entry> latest_;
};

}  // namespace gx
