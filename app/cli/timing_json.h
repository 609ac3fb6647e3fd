// The JSON of `bench` and `compare`. Scripts rely on these names.
#pragma once

#include "app/cli/comparison.h"
#include "compute/engine/reply.h"

namespace gx::app {

std::string bench_json(const Records& records, const std::vector<Omission>& omissions, bool interrupted);
std::string comparison_json(const std::vector<Change>& changes, std::optional<double> margin);

}  // namespace gx::app
