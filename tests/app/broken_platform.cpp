// An OpenCL driver whose platform fails when it is asked for its devices.
#define CL_TARGET_OPENCL_VERSION 120  // NOLINT(*-macro-usage)
#include <CL/cl_icd.h>

#include <cstring>

namespace {

cl_int describe(cl_platform_id /*platform*/, cl_platform_info name, size_t room, void* text, size_t* size) {
  const char* answer = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION  ? "OpenCL 1.2 "
                                                      : "Broken";
  if (size != nullptr) *size = std::strlen(answer) + 1;
  if (text != nullptr) std::strncpy(static_cast<char*>(text), answer, room);
  return CL_SUCCESS;
}

cl_int list_platforms(cl_uint /*room*/, cl_platform_id* platforms, cl_uint* count) {
  static cl_icd_dispatch calls{};
  static cl_icd_dispatch* platform = &calls;
  calls.clGetPlatformInfo = describe;
  calls.clGetDeviceIDs = [](cl_platform_id, cl_device_type, cl_uint, cl_device_id*, cl_uint*) {
    return CL_OUT_OF_RESOURCES;
  };
  if (count != nullptr) *count = 1;
  if (platforms != nullptr) *platforms = reinterpret_cast<cl_platform_id>(&platform);
  return CL_SUCCESS;
}

}  // namespace

void* clGetExtensionFunctionAddress(const char* func_name) {
  if (std::strcmp(func_name, "clGetPlatformInfo") == 0) return reinterpret_cast<void*>(describe);
  return std::strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void*>(list_platforms)
                                                               : nullptr;
}
