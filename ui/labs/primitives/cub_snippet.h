#pragma once

#include <QStringList>

#include "compute/core/result.h"

namespace gx::ui {

/// Whether the call is made from the host, and not inside a kernel.
bool is_device_wide(const Result& result);

/// How to solve a result's problem with CUB, as lines of CUDA. If CUB's device-wide call is what ran,
/// a comment gives the temporary bytes that it asked for.
QStringList cub_snippet(const Result& result);

}  // namespace gx::ui
