// A back end that lies in a library of its own.
#pragma once

#include <filesystem>

#include "compute/core/machine.h"

namespace gx {

/// A module's one entry point. C++ objects cross it, so it touches nothing and returns false unless
/// `interface_version` is the one that it was built with.
using ModuleEntry = bool(const char* interface_version, Kernels* kernels, Devices* devices);

struct ModuleFile {
  /// "CUDA"
  std::string title;
  std::filesystem::path path;
  const char* entry;
  /// What the build needs in order to make it, and what it needs in order to load.
  std::string builder;
  std::string dependency;
};

/// Throws DeviceError with the reason if it is missing, cannot be loaded or finds no device.
void load_module(const ModuleFile& file, Kernels& kernels, Devices& devices);

}  // namespace gx
