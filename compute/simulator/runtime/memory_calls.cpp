// Allocating and freeing.
#include <fmt/format.h>

#include "compute/core/text.h"
#include "compute/simulator/runtime/runtime.h"

using namespace gx;
using namespace gx::sim;

namespace {

using Kind = Finding::Kind;

cudaError_t allocate(void** pointer, std::size_t bytes, Region::Kind kind) {
  return Runtime::call([&](Runtime& runtime) {
    if (pointer == nullptr)
      return runtime.refuse(cudaErrorInvalidValue, Kind::invalid_call,
                            "An allocation needs the address of a pointer, as in cudaMalloc(&d_a, bytes).");
    const Region* region = bytes == 0 ? nullptr : runtime.memory.allocate(kind, bytes, host().caller());
    *pointer = region == nullptr ? nullptr : pointer_to(region->address);
    if (region != nullptr || bytes == 0) return cudaSuccess;
    return runtime.refuse(
        cudaErrorMemoryAllocation, Kind::limit,
        fmt::format("There is no room for {}. The simulator has {} in all, of which {} is in use.",
                    format_bytes(static_cast<double>(bytes)), format_bytes(DeviceMemory::capacity),
                    format_bytes(static_cast<double>(runtime.memory.used_bytes()))),
        Finding::Severity::warning);
  });
}

cudaError_t release(void* pointer, const char* call, std::initializer_list<Region::Kind> kinds,
                    const char* advice) {
  return Runtime::call([&](Runtime& runtime) {
    if (pointer == nullptr) return cudaSuccess;
    if (const cudaError_t status = runtime.wait()) return status;
    Region* region = runtime.memory.near(address_of(pointer));
    const auto refuse = [&](Kind kind, const std::string& what) {
      return runtime.refuse(cudaErrorInvalidValue, kind, fmt::format("{} is given {}", call, what));
    };
    if (region != nullptr && region->freed)
      return runtime.refuse_freed(*region, fmt::format("{} is given", call));
    if (region == nullptr || !region->name.empty() || std::ranges::count(kinds, region->kind) == 0)
      return refuse(Kind::host_pointer, advice);
    if (region->address != address_of(pointer))
      return refuse(Kind::invalid_call, "a pointer that has moved from the start of its allocation.");
    runtime.memory.release(*region, host().caller());
    return cudaSuccess;
  });
}

cudaError_t with_variable(const void* symbol, const std::function<void(const Region&)>& work) {
  return Runtime::call([&](Runtime& runtime) {
    const Region* region = runtime.variable(symbol);
    if (region == nullptr)
      return runtime.refuse(
          cudaErrorInvalidSymbol, Kind::invalid_call,
          "A symbol is a __device__ or __constant__ variable itself, with no & and no quotes.");
    work(*region);
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return allocate(pointer, bytes, Region::Kind::device);
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate(pointer, bytes, Region::Kind::managed);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate(pointer, bytes, Region::Kind::pinned);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  std::size_t bytes = 0;
  return cudaMalloc(pointer, __builtin_mul_overflow(*pitch, height, &bytes) ? SIZE_MAX : bytes);
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  return Runtime::call([&](Runtime& runtime) {
    if (pointer == nullptr || bytes == 0 || bytes > DeviceMemory::capacity) return cudaErrorInvalidValue;
    if (runtime.memory.near(address_of(pointer)) != nullptr) return cudaErrorHostMemoryAlreadyRegistered;
    runtime.memory.adopt(Region::Kind::registered, pointer, static_cast<std::int64_t>(bytes));
    return cudaSuccess;
  });
}

cudaError_t cudaFree(void* pointer) {
  return release(pointer, "cudaFree", {Region::Kind::device, Region::Kind::managed},
                 "a pointer that neither cudaMalloc nor cudaMallocManaged gave. Free the host's memory with "
                 "free or delete, and "
                 "pinned memory with cudaFreeHost.");
}

cudaError_t cudaFreeHost(void* pointer) {
  return release(pointer, "cudaFreeHost", {Region::Kind::pinned},
                 "a pointer that neither cudaMallocHost nor cudaHostAlloc gave.");
}

cudaError_t cudaHostUnregister(void* pointer) {
  return release(pointer, "cudaHostUnregister", {Region::Kind::registered},
                 "a pointer that cudaHostRegister was not.");
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return Runtime::call([&](const Runtime& runtime) {
    *total = DeviceMemory::capacity;
    *free = *total - runtime.memory.used_bytes();
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return Runtime::call([&](Runtime& runtime) {
    void* const same = pointer_to(address_of(pointer));
    const Region* region = runtime.memory.near(address_of(pointer));
    if (region == nullptr || region->freed || !region->holds(address_of(pointer), 1)) {
      *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, same};
    } else if (region->host_can_use()) {
      *attributes = {region->kind == Region::Kind::managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost, 0,
                     same, same};
    } else {
      *attributes = {cudaMemoryTypeDevice, 0, same, nullptr};
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return with_variable(symbol, [&](const Region& region) { *pointer = pointer_to(region.address); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return with_variable(symbol, [&](const Region& region) { *bytes = region.bytes; });
}
