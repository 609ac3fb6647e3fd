#include "compute/core/parallel.h"

#include <omp.h>

#include "compute/core/errors.h"

namespace gx {

void for_each_chunk(Index count, Index chunk, const std::stop_token& stop,
                    const std::function<void(Index begin, Index end)>& work) {
#pragma omp parallel for schedule(dynamic) if (count > chunk)
  for (Index begin = 0; begin < count; begin += chunk) {
    if (!stop.stop_requested()) work(begin, std::min(count, begin + chunk));
  }
  throw_if_stopped(stop);
}

void dismiss_idle_threads() { omp_pause_resource_all(omp_pause_soft); }

}  // namespace gx
