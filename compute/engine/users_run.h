#pragma once

#include "compute/core/runner.h"
#include "compute/users/builds.h"

namespace gx {

/// The runner's usual run, on a device of that kind in a process of its own. The check is made in ours.
/// If the user's code crashes or never ends, the result says so. Throws as Builds::of and Runner::run do.
Result run_users_kernel(Runner& runner, Builds& builds, const Setup& setup, const DeviceInfo& device,
                        const KernelInfo& kernel, const RunOptions& options);

}  // namespace gx
