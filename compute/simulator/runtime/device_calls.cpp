// The one device, and errors.
#include <cstring>

#include "compute/simulator/runtime/runtime.h"

using namespace gx;
using namespace gx::sim;

namespace {

cudaError_t on_device(int device, const std::function<void()>& work) {
  return Runtime::call([&](Runtime& runtime) {
    if (device != 0)
      return runtime.refuse(cudaErrorInvalidDevice, Finding::Kind::invalid_call,
                            "The simulator is device 0, and there is no other.", Finding::Severity::warning);
    work();
    return cudaSuccess;
  });
}

std::pair<const char*, const char*> name_and_text(cudaError_t error) {
#define GX_ENTRY(name, number, text) {name, {#name, text}},
  static const std::map<cudaError_t, std::pair<const char*, const char*>> all{GX_CUDA_ERRORS(GX_ENTRY)};
#undef GX_ENTRY
  return all.contains(error) ? all.at(error)
                             : std::pair("unrecognized error code", "unrecognized error code");
}

}  // namespace

cudaError_t cudaGetLastError() { return Runtime::last_error(true); }
cudaError_t cudaPeekAtLastError() { return Runtime::last_error(false); }
const char* cudaGetErrorName(cudaError_t error) { return name_and_text(error).first; }
const char* cudaGetErrorString(cudaError_t error) { return name_and_text(error).second; }

cudaError_t cudaGetDeviceCount(int* count) {
  return on_device(0, [&] { *count = 1; });
}
cudaError_t cudaGetDevice(int* device) {
  return on_device(0, [&] { *device = 0; });
}
cudaError_t cudaSetDevice(int device) {
  return on_device(device, [] {});
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return on_device(device, [&] {
    *properties = {.name = "GPU Explorer simulator", .totalGlobalMem = DeviceMemory::capacity};
    std::ranges::copy(largest_block, std::begin(properties->maxThreadsDim));
    std::ranges::copy(largest_grid, std::begin(properties->maxGridSize));
#define GX_SET(T, field, attribute, number, value) properties->field = value;
    GX_DEVICE_PROPERTIES(GX_SET)
#undef GX_SET
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
#define GX_ENTRY(T, field, name, number, amount) {number, amount},
  static const std::map<int, int> values{{cudaDevAttrMaxBlockDimX, largest_block[0]},
                                         {cudaDevAttrMaxBlockDimY, largest_block[1]},
                                         {cudaDevAttrMaxBlockDimZ, largest_block[2]},
                                         {cudaDevAttrMaxGridDimX, largest_grid[0]},
                                         {cudaDevAttrMaxGridDimY, largest_grid[1]},
                                         {cudaDevAttrMaxGridDimZ, largest_grid[2]},
                                         GX_DEVICE_PROPERTIES(GX_ENTRY)};
#undef GX_ENTRY
  if (!values.contains(attribute)) return Runtime::call([](Runtime&) { return cudaErrorInvalidValue; });
  return on_device(device, [&] { *value = values.at(attribute); });
}

cudaError_t cudaDeviceSynchronize() {
  return Runtime::call([](Runtime& runtime) { return runtime.wait(); });
}

cudaError_t cudaDeviceReset() {
  Runtime::instance().reset();
  return cudaSuccess;
}
