// Where a command's files go. These are checked before the run, so that a mistyped path wastes no work.
#pragma once

#include <cstdio>

#include "app/cli/commands.h"
#include "ui/shell/export.h"

namespace gx::app {

/// Throws InputError for a bad --plot, --plot-size or --plot-scale.
ui::ExportOptions plot_options(const Arguments& arguments);
void save_plot(const ui::Figure& figure, const std::string& path, const ui::ExportOptions& options);

/// Where text for people goes: standard error if one of `files` is standard output, and otherwise there.
/// Throws InputError if two of them are the same.
std::FILE* summary_stream(std::vector<std::string> files);

}  // namespace gx::app
