// nvbench's CSV and JSON hold the same measurements under different names.
#pragma once

#include <array>

#include "compute/io/text/numbers.h"
#include "compute/io/timings/foreign_timings.h"

namespace gx {

struct NvbenchMeasurement {
  const char* description;
  const char* column;
  /// The JSON's tags start with `group`, and those of the time go on with `clock`.
  const char* group;
  const char* clock;
  Cache cache;
};

/// A state's time is the first of these that it has.
constexpr std::array<NvbenchMeasurement, 3> nvbench_measurements{
    {{"the mean cold GPU Time", "gpu time (sec)", "nv/cold/", "time/gpu/", Cache::cold},
     {"the mean Batch GPU time", "batch gpu (sec)", "nv/batch/", "time/gpu/", Cache::hot},
     {"the mean CPU Time", "cpu time (sec)", "nv/cpu_only/", "time/cpu/", Cache::hot}}};

/// Nothing for a number means the CPU alone.
inline DeviceInfo nvbench_device(const std::string& number, const std::string& name) {
  return {.id = number.empty() ? "host" : "cuda:" + std::to_string(parse_integer(number).value_or(0)),
          .name = name,
          .is_gpu = !number.empty()};
}

}  // namespace gx
