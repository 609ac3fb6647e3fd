// The kinds of count that get a bar, and the words for each.
#pragma once

#include <QString>

#include <vector>

#include "compute/core/simulation.h"

namespace gx::ui {

struct CountColumn {
  /// A bar's whole length, and the part of it that better code could do without.
  struct Bar {
    double all = 0;
    double wasted = 0;
  };

  const char* heading;
  /// For a narrow column.
  const char* brief;
  const char* meaning;
  Bar (*bar)(const Counts&);
  /// On the bar's left, and beside that what the waste amounts to.
  QString (*number)(Bar);
  QString (*waste)(Bar);
  QString (*tip)(const Counts&);
  /// For a caption: what a kernel with such waste does, and what that usually comes of. Null if it has none.
  QString (*fault)(Bar) = nullptr;
  const char* cause = nullptr;
  /// Ranks one unit of its waste against the other kinds'. A whole warp's idle lanes are one instruction.
  double harm = 1;
  /// The part of its bar that is not waste is drawn pale, since it is there only for scale.
  bool is_pale = false;
};

const std::vector<CountColumn>& count_columns();

}  // namespace gx::ui
