// Problems of the kinds that programs really have, for judging a kernel by more than its best size.
#pragma once

#include <string>
#include <vector>

#include "compute/core/parameters.h"

namespace gx {

/// Stands for them, in the place of a sweep.
constexpr const char* shapes_name = "shapes";

struct Shapes {
  /// The parameters that make a shape.
  std::vector<std::string> names;
  /// As a sweep lists them.
  std::string values;
  /// What `report` measures them with.
  std::vector<Settings> reported;

  /// "m,n,k=256x256x256,..."
  [[nodiscard]] std::string sweep() const;
  [[nodiscard]] bool are_among(const std::vector<std::string>& swept) const;
};

/// Null if the experiment has none.
const Shapes* ordinary_shapes(const std::string& experiment);

}  // namespace gx
