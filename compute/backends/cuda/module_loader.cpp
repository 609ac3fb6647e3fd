#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "compute/backends/cuda/module.h"
#include "compute/core/version.h"

namespace gx {
namespace {

std::filesystem::path module_path() {
  if (const char* chosen = std::getenv("GPU_EXPLORER_CUDA_MODULE")) return chosen;
  Dl_info this_library{};
  dladdr(reinterpret_cast<void*>(&load_cuda_module), &this_library);
  return std::filesystem::path(this_library.dli_fname)
      .replace_filename("libgpu-explorer-cuda.so")
      .lexically_normal();
}

}  // namespace

void load_cuda_module(Kernels& kernels, Devices& devices) {
  const std::filesystem::path path = module_path();
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    throw DeviceError(fmt::format(
        "there is no CUDA module at {}; it is built when the CUDA toolkit's nvcc is found", path.string()));
  }
  // Never closed: kernels, devices and exceptions all hold its code.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (module == nullptr) {
    throw DeviceError(fmt::format(
        "the CUDA module could not be loaded; it needs the CUDA toolkit's cuBLAS ({})", dlerror()));
  }
  auto* entry = reinterpret_cast<decltype(&gx_register_cuda)>(dlsym(module, "gx_register_cuda"));
  if (entry == nullptr || !entry(interface_version, &kernels, &devices)) {
    throw DeviceError(
        fmt::format("{} belongs to another build of the program; build both again", path.string()));
  }
}

}  // namespace gx
