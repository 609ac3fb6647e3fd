// A record's traits are its parameters, its "cache" mode, its "device" id and the "file" that it came from.
#pragma once

#include "compute/core/result.h"

namespace gx::ui {

std::string trait_of(const Record& record, const std::string& name);

/// The traits in which records differ, apart from the `axes`. Sizes that merely follow a swept parameter,
/// or repeat another trait, are left out.
std::vector<std::string> distinguishing(const Records& records, const std::vector<std::string>& axes = {});

/// Whether each file, and the measurements made here, have one value of a trait throughout.
bool is_set_by_source(const Records& records, const std::string& name);

}  // namespace gx::ui
