#pragma once

#include <string>
#include <vector>

#include "compute/core/result.h"
#include "ui/drawing/figure.h"

namespace gx::ui {

/// A bar for each record, with its quartiles. A wrong result is marked and gets no bar.
/// The parameters named in `varying` go into the bars' labels.
Figure kernel_chart(std::vector<Record> records, const std::vector<std::string>& varying = {});

/// Kernel time against the numeric parameter `swept`, with a line for each kernel, device and
/// combination of the parameters named in `others`.
Figure sweep_chart(const std::vector<Record>& records, const ParameterSpec& swept,
                   const std::vector<std::string>& others);

}  // namespace gx::ui
