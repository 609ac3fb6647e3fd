#pragma once

#include <string>

#include "compute/core/result.h"

namespace gx::app {

/// A CSV that gains each record's rows as it is measured, so that even a kill loses no finished point.
/// A file that was there stays until the first record comes. A pipe gets all of them at the end.
class GrowingCsv {
 public:
  using Format = std::string (*)(const Records&);

  GrowingCsv(std::string path, Format format);

  void add(const SharedRecord& record);
  /// Writes what `add` could not. Throws InputError.
  void finish() const;

 private:
  void write(const SharedRecord& record);

  std::string path_;
  Format format_;
  Records records_;
  /// The few records that brought the file's columns, and their text.
  Records founders_;
  std::string founders_text_;
  bool up_to_date_ = true;
};

}  // namespace gx::app
