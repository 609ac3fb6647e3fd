#pragma once

#include <functional>
#include <stop_token>

#include "compute/core/array.h"

namespace gx {

/// Shares [0, count) among the host's cores in pieces of `chunk`. For inputs and references, not
/// for kernels. `work` must not throw.
void for_each_chunk(Index count, Index chunk, const std::stop_token& stop,
                    const std::function<void(Index begin, Index end)>& work);

/// After their work, our threads spin for some milliseconds in case more comes. This ends them instead.
void dismiss_idle_threads();

}  // namespace gx
