#include "compute/core/installation.h"

#include <dlfcn.h>

namespace gx {

std::filesystem::path library_folder() {
  Dl_info this_library{};
  dladdr(reinterpret_cast<void*>(&library_folder), &this_library);
  return std::filesystem::weakly_canonical(this_library.dli_fname).parent_path();
}

}  // namespace gx
