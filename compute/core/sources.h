#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compute/core/kernel.h"

namespace gx {

/// The text of each kernel file and shared header as it was built, by its path in the tree.
const std::map<std::string, std::string_view>& embedded_sources();

/// A kernel's file and the headers of its lab that it builds on, the device code first.
std::vector<std::string> source_files_of(const KernelInfo& kernel);

/// Adds the kernels that the file at `path` defines, now that their back end and source are known.
void register_kernels(Kernels& all, Kernels added, Backend backend, const char* path);

// The build writes these from the add_kernels lines of compute/CMakeLists.txt.
Kernels cpu_kernels();
Kernels opencl_kernels();
Kernels cuda_kernels();

/// A file's text with each embedded header in the place of its #include, for the OpenCL compiler.
std::string with_includes(const std::string& path);

}  // namespace gx
