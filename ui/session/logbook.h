#pragma once

#include <QObject>

#include "ui/session/record_set.h"

namespace gx::ui {

/// Every timing that the window holds: those measured here, those read from files, and the baseline.
class Logbook : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// The charts of one problem leave out the records that this is true of.
  void set_outdated(std::function<bool(const Record&)> is_outdated) { is_outdated_ = std::move(is_outdated); }

  /// The run on show, if there is one.
  void set_preview(SharedRecord preview);
  /// The mode to measure in, and whose measurements the charts of one problem show.
  void set_cache(Cache cache);
  void add(SharedRecord measurement);
  void clear_measurements();
  /// What a file's records should be called: its name, or its path if another has that name.
  [[nodiscard]] std::string name_for(const std::string& path) const;
  /// Each paste is a recording of its own, so this gives a name that none has.
  [[nodiscard]] std::string name_for_paste() const;
  void open(const std::string& path, RecordSet recording);
  void close(const std::string& path);
  void replace(Timings timings, Cache cache);
  /// The next measurement of the run on show becomes the baseline, unless it has one already.
  void set_pinned(bool pinned);

  [[nodiscard]] Cache cache() const { return cache_; }
  [[nodiscard]] const Records& measurements() const { return measurements_.records(); }
  [[nodiscard]] const Timings& recordings() const { return recordings_; }
  /// Both of those.
  [[nodiscard]] Timings timings() const;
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
  void refresh();

  std::function<bool(const Record&)> is_outdated_ = [](const Record&) { return false; };
  Cache cache_ = Cache::cold;
  SharedRecord preview_;
  RecordSet measurements_;
  Timings recordings_;
  /// The latest of all() that belong to the problem on show.
  Records matching_;
  bool pinned_ = false;
  SharedRecord baseline_;
};

}  // namespace gx::ui
