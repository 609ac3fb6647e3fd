// Lists of settings, written as sums and products: each("type", {"f32", "f64"}) * each("n", {"1", "5"}).
#pragma once

#include "compute/core/parameters.h"

namespace gx {

using SettingsList = std::vector<Settings>;

inline SettingsList each(const std::string& name, const std::vector<std::string>& values) {
  SettingsList list;
  for (const std::string& value : values) list.push_back({{name, value}});
  return list;
}

/// Every combination, with the right side changing fastest.
inline SettingsList operator*(const SettingsList& left, const SettingsList& right) {
  SettingsList list;
  for (const Settings& first : left) {
    for (const Settings& second : right) list.emplace_back(first).insert(second.begin(), second.end());
  }
  return list;
}

inline SettingsList operator+(SettingsList left, const SettingsList& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

}  // namespace gx
