#pragma once

#include <QObject>

#include "compute/core/result.h"

namespace gx::ui {

/// Every timing that the window holds: those measured here, those read from files, and the baseline.
class Logbook : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// The run on show, if there is one.
  void set_preview(SharedRecord preview);
  /// The mode to measure in, and whose measurements the charts of one problem show.
  void set_cache(Cache cache);
  void add(SharedRecord measurement);
  void clear_measurements();
  /// Throws InputError. Returns the file's records.
  const Records& open(const std::string& path);
  /// The same for a timing CSV's text. Each paste is a recording of its own.
  const Records& paste(const std::string& text);
  void close(const std::string& path);
  void replace(Records measurements, std::map<std::string, Records> recordings, Cache cache);
  /// The next measurement of the run on show becomes the baseline, unless it has one already.
  void set_pinned(bool pinned);

  [[nodiscard]] Cache cache() const { return cache_; }
  [[nodiscard]] const Records& measurements() const { return measurements_; }
  /// By path.
  [[nodiscard]] const std::map<std::string, Records>& recordings() const { return recordings_; }
  [[nodiscard]] std::vector<std::string> open_paths() const;
  /// The measurements, and then the recordings.
  [[nodiscard]] Records all() const;
  /// The run on show: its latest measurement, or else its preview.
  [[nodiscard]] SharedRecord current() const;
  /// Each kernel's latest record of the problem on show.
  [[nodiscard]] Records ladder() const;
  /// Null while another experiment is on show.
  [[nodiscard]] SharedRecord baseline() const;
  /// Whether a comparison is waiting for the run on show to be measured.
  [[nodiscard]] bool wants_measurement() const;

 signals:
  void changed();

 private:
  const Records& add_recording(const std::string& path, Records records);
  void refresh();

  Cache cache_ = Cache::cold;
  SharedRecord preview_;
  Records measurements_;
  std::map<std::string, Records> recordings_;
  /// Those of all() that belong to the problem on show.
  Records matching_;
  bool pinned_ = false;
  SharedRecord baseline_;
};

}  // namespace gx::ui
