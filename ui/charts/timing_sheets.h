// Tables for the window and for the report's page. Numbers stand alone, with their units in the header.
#pragma once

#include "compute/core/result.h"

namespace gx::ui {

Sheet timing_sheet(Records records);
/// A row for each function that the records' kernels launch.
Sheet footprint_sheet(const Records& records);
/// A column for each device, with its properties and then whichever of its ceilings are known.
Sheet device_sheet(const std::vector<DeviceInfo>& devices, const std::map<DeviceId, Ceilings>& ceilings);

}  // namespace gx::ui
