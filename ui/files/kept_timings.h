#pragma once

#include <QDir>

#include "ui/files/workspace.h"

namespace gx::ui {

/// A folder of numbered files, each a small workspace with some records of one source. A file is written
/// once and never changed, so a new measurement costs only its own bytes.
class KeptTimings {
 public:
  explicit KeptTimings(const QString& folder) : folder_(folder) {}

  /// In the order that they were written.
  [[nodiscard]] QStringList files() const;
  /// A file for which `load` gives nothing is left out, and never removed.
  Timings read(const std::function<std::optional<Workspace>(const QString& file)>& load);
  /// Adds the records that are new, and then removes those that have gone. Throws InputError.
  void write(const Workspace& workspace);

 private:
  struct Part {
    QString file;
    std::string source;
    Records records;
    bool wanted = true;
  };

  /// Marks the parts that still hold the start of `records`, and returns how many they hold.
  std::size_t keep_start_of(const std::string& source, const Records& records);
  void add_part(const std::string& experiment, const std::string& source, Records records);

  QDir folder_;
  std::vector<Part> parts_;
  qint64 last_number_ = 0;
};

}  // namespace gx::ui
