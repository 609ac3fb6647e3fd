#pragma once

#include <chrono>
#include <optional>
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

/// They are within noise, though their medians are over a quarter apart.
bool too_noisy_to_tell(const Statistics& a, const Statistics& b);

/// "faster by 12%", "slower by a factor of 40", "within noise" or "too noisy to tell". The share is of the
/// shorter time.
std::string compare_times(const Statistics& time, const Statistics& baseline);

/// Whether the quartiles lie over 5% from the median, or the samples are too few to tell.
bool is_noisy(const Statistics& time);
/// Whether the last third of the samples is over 10% slower than the first, and clear of its quartiles.
bool slowed_down(const std::vector<double>& samples_ms);

/// Whether a measurement may end: its median has settled, or its time is up.
bool enough_samples(const std::vector<double>& samples_ms, double elapsed_ms, double longest_ms);

enum class Cache : std::uint8_t { cold, hot };

struct Timing {
  Statistics kernel;
  /// False for a preview, whose one sample is only a hint.
  bool measured = false;
  Cache cache = Cache::hot;
  /// In the order that they were taken. A preview and a row of a timing CSV have none.
  Array samples_ms;
  /// The device's clock during the samples, as a share of its highest, where it can tell.
  std::optional<double> clock_share;
  /// Its clock was under 75%, or it slowed down as the samples went on.
  bool throttled = false;
  /// These four are by the host's clock. Where the kernel itself is a transfer, the last two are zero.
  double allocate_ms = 0;
  double compile_ms = 0;
  double upload_ms = 0;
  double download_ms = 0;

  [[nodiscard]] bool noisy() const { return measured && is_noisy(kernel); }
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
