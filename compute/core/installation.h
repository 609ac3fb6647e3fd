#pragma once

#include <filesystem>

namespace gx {

/// The folder that this library is in, wherever it was built or installed. Our modules lie beside it.
std::filesystem::path library_folder();

/// The simulator's headers, its flags for the compiler, our rungs' PTX, and the runner of users' programs.
inline std::filesystem::path simulator_folder() { return library_folder() / "gpu-explorer"; }

}  // namespace gx
