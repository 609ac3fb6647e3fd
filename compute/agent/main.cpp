// The child process that holds a real device and a user's kernel. The runner confines itself, and then
// becomes this. Its arguments are the device, the folder of the build, and the user's file.
#include <dlfcn.h>

#include "compute/agent/opencl_solve.h"
#include "compute/backends/backends.h"
#include "compute/core/errors.h"
#include "compute/programs/runner/serve.h"

namespace gx {
namespace {

Service start(Machine& machine, const DeviceId& id, const std::filesystem::path& built_in,
              const std::string& file) {
  Device& device = machine.device(id);
  device.activate();
  device.follow_users_code();
  if (id.backend() == Backend::opencl) load_opencl(device, built_in / file);
  void* library = dlopen((built_in / ".built.so").c_str(), RTLD_NOW);
  if (library == nullptr) throw DoesNotCompile(dlerror());
  const auto caller = reinterpret_cast<SolveCaller>(dlsym(library, solve_caller_name));
  return {&device, [caller](const LinkWord* arguments) {
            if (const char* error = caller(arguments))
              throw DeviceError(std::string("a CUDA call or launch failed: ") + error);
          }};
}

}  // namespace
}  // namespace gx

// NOLINTNEXTLINE(bugprone-exception-escape): what the user's code throws must reach std::terminate
int main(int count, char** words) {
  if (count != 4) return 2;
  gx::Machine machine(gx::standard_backends());
  gx::serve([&] { return gx::start(machine, words[1], words[2], words[3]); });
}
