#pragma once

#include "app/cli/commands.h"

namespace gx::app {

/// The chart of rows from files, whose experiments need not be ours. Says on standard error what it chose to
/// draw and what it left out. Throws InputError.
ui::Figure file_chart(Records records, const Arguments& arguments);

}  // namespace gx::app
