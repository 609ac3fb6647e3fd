#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "compute/core/array.h"

namespace gx {

struct Statistics {
  Index samples = 0;
  double median_ms = 0;
  double q1_ms = 0;
  double q3_ms = 0;
  double min_ms = 0;

  /// Half the distance between the quartiles, as a share of the median.
  [[nodiscard]] double spread() const { return median_ms > 0 ? (q3_ms - q1_ms) / 2 / median_ms : 0; }
};

/// Quartiles interpolate between samples, as NumPy's and spreadsheets' do.
Statistics summarise(std::vector<double> samples_ms);

/// Whether two times are a tie: their quartile ranges overlap, or their medians are within 3%, which is
/// how far two measurements of one kernel can differ.
bool within_noise(const Statistics& a, const Statistics& b);

/// Whether a measurement may end: its median has settled, or its time is up.
bool enough_samples(const std::vector<double>& samples_ms, double elapsed_ms);

enum class Cache : std::uint8_t { cold, hot };

struct Timing {
  Statistics kernel;
  /// False for a preview, whose one sample is only a hint.
  bool measured = false;
  Cache cache = Cache::hot;
  /// These four are single readings of the host's clock.
  double allocate_ms = 0;
  double compile_ms = 0;
  double upload_ms = 0;
  double download_ms = 0;
};

inline std::string name_of(Cache cache) { return cache == Cache::cold ? "cold" : "hot"; }

class Stopwatch {
 public:
  [[nodiscard]] double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

template <class Work>
double host_time_ms(const Work& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.elapsed_ms();
}

}  // namespace gx
