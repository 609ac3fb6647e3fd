#pragma once

#include <cstdio>

#include "app/cli/commands.h"

namespace gx::app {

/// Measures many points, printing each as it ends. One that cannot run is named, and the rest go on.
class Batch {
 public:
  Batch(Engine& engine, Cache cache, std::FILE* table) : engine_(engine), cache_(cache), table_(table) {}

  /// Returns the records of this setup.
  std::vector<Record> measure(const Setup& setup, const std::vector<Target>& targets,
                              const std::string& heading);

  [[nodiscard]] const std::vector<Record>& records() const { return records_; }
  /// A wrong result outranks a failed device. Skipped points count only if nothing ran.
  [[nodiscard]] ExitStatus status() const;

 private:
  Engine& engine_;
  Cache cache_;
  std::FILE* table_;
  std::vector<Record> records_;
  bool device_failed_ = false;
};

}  // namespace gx::app
