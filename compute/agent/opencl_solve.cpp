#include "compute/agent/opencl_solve.h"

#include <fmt/format.h>

#include <deque>

#include "compute/agent/solve_in_opencl.h"
#include "compute/backends/opencl/opencl_device.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/files.h"
#include "compute/programs/runner/serve.h"

namespace {

struct Loaded {
  gx::OpenClDevice* device = nullptr;
  std::map<std::string, cl::Kernel> kernels;
  std::deque<gx::Buffer> scratch;
};

Loaded& loaded() {
  static Loaded one;
  return one;
}

/// No name stands for the file's only kernel.
cl::Kernel& kernel_named(const std::string& name) {
  auto& kernels = loaded().kernels;
  if (name.empty() && kernels.size() == 1) return kernels.begin()->second;
  if (const auto found = kernels.find(name); found != kernels.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& kernel : kernels) names.push_back(kernel.first);
  throw gx::DeviceError(name.empty() || names.empty()
                            ? fmt::format("it has {} kernels, and no solve() that launches one", names.size())
                            : gx::unknown_name("kernel", name, names));
}

}  // namespace

void gx::load_opencl(Device& device, const std::filesystem::path& source) {
  loaded().device = &dynamic_cast<OpenClDevice&>(device);
  cl::Program program;
  try {
    const std::string name = replaced(replaced(source.filename(), "\\", "\\\\"), "\"", "\\\"");
    program = loaded().device->build(
        fmt::format("#line 1 \"{}\"\n{}", name, read_file(source, Index{1} << 25)),
        "-I " + source.parent_path().string() + (device.info().is_gpu ? "" : " -DDEVICE_IS_CPU"));
  } catch (const DeviceError& error) {
    throw DoesNotCompile(error.what());
  }
  std::vector<cl::Kernel> kernels;
  program.createKernels(&kernels);
  for (const cl::Kernel& kernel : kernels)
    loaded().kernels[kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] = kernel;
}

Buffer scratch(long bytes) { return {loaded().scratch.emplace_back(loaded().device->allocate(bytes)).as()}; }

int compute_units() { return loaded().device->info().compute_units; }

void launch_with(const char* kernel, Range items, Range group, const KernelArgument* arguments,
                 unsigned count) {
  const cl::Kernel& found = kernel_named(kernel);
  const auto refuse = [&](const std::string& fault) {
    return gx::DeviceError(fmt::format("`{}` {}", found.getInfo<CL_KERNEL_FUNCTION_NAME>(), fault));
  };
  if (const cl_uint wanted = found.getInfo<CL_KERNEL_NUM_ARGS>(); wanted != count)
    throw refuse(fmt::format("takes {} arguments, but is launched with {}", wanted, count));
  for (cl_uint i = 0; i < count; ++i) {
    if (clSetKernelArg(found(), i, arguments[i].bytes, arguments[i].value) != CL_SUCCESS)
      throw refuse(fmt::format("does not take {} bytes as argument {}; give it exactly the parameter's type",
                               arguments[i].bytes, i + 1));
  }
  if (items.x <= 0 || items.y <= 0 || items.z <= 0) return;
  const auto whole = [](long size, long step) {
    return static_cast<std::size_t>(step > 0 ? gx::divide_up(size, step) * step : size);
  };
  const std::array global{whole(items.x, group.x), whole(items.y, group.y), whole(items.z, group.z)};
  const std::array local{whole(group.x, 1), whole(group.y, 1), whole(group.z, 1)};
  const cl_uint dimensions = global[2] > 1 ? 3 : global[1] > 1 ? 2 : 1;
  gx::check_opencl(
      clEnqueueNDRangeKernel(loaded().device->queue(), found(), dimensions, nullptr, global.data(),
                             group.x > 0 ? local.data() : nullptr, 0, nullptr, nullptr),
      "clEnqueueNDRangeKernel");
}
