#include "compute/core/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "compute/core/version.h"

namespace gx {

void load_module(const ModuleFile& file, Kernels& kernels, Devices& devices) {
  const std::string path = file.path.string();
  if (std::error_code error; !std::filesystem::exists(path, error))
    throw DeviceError(fmt::format("there is no {} module at {}; it is built when {} is found", file.title,
                                  path, file.builder));
  // Never closed: kernels, devices and exceptions all hold its code.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (module == nullptr)
    throw DeviceError(fmt::format("the {} module could not be loaded; it needs {} ({})", file.title,
                                  file.dependency, dlerror()));
  auto* entry = reinterpret_cast<ModuleEntry*>(dlsym(module, file.entry));
  if (entry == nullptr || !entry(interface_version, &kernels, &devices))
    throw DeviceError(fmt::format("{} belongs to another build of the program; build both again", path));
}

}  // namespace gx
