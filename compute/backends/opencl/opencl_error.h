#pragma once

#include <string_view>

namespace gx {

/// Throws DeviceError, naming the call and the status, unless `status` is CL_SUCCESS.
void check_opencl(int status, std::string_view call);

}  // namespace gx
