// A user's own input, and the account of how it was read.
#pragma once

#include <any>
#include <string>
#include <vector>

#include "compute/core/array.h"

namespace gx {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// What the window, standard error and the JSON tell of an input, so that no reading is a surprise.
struct Reading {
  /// The file's path, or nothing for typed values.
  std::string file;
  /// "comma-separated text", ".npy"
  std::string format;
  Shape shape;
  /// What the shape counts: "number", "bit", "hex digit" or "option".
  std::string noun = "number";
  /// The type that the kernel gets, if there is a choice.
  std::string type;
  /// Each input of a table's experiment, and what it was taken from.
  NamedTexts columns;
  std::vector<std::string> skipped;
  std::vector<std::string> notes;

  /// "3×4 numbers as f32"
  [[nodiscard]] std::string outline() const;
  /// The rest, a sentence each.
  [[nodiscard]] std::vector<std::string> details() const;
};

struct Data {
  /// A list, rows by columns, or the digits or bits of a hex string.
  Array numbers;
  /// What a table's columns hold.
  std::vector<std::string> columns;
  std::string hash;
  Reading reading;
  /// Whether the file states the numbers' type. Text gives i64 if all are whole, and otherwise f64.
  bool typed = false;
  /// The first whole number that had to be rounded to be read, and where it is.
  std::string rounded;
  /// What a table's reader keeps for its experiment.
  std::any table;
  /// While any copy holds this, its file is not parsed again.
  std::shared_ptr<const Data> original;

  /// Whether every number would come back from that type as the user wrote it.
  [[nodiscard]] bool fits(ElementType type) const;
};

Data make_data(Array numbers, std::vector<std::string> columns = {});

}  // namespace gx
