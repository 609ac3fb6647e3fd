#include "tests/support/altered_kernels.h"

#include "compute/backends/backends.h"

namespace gx::test {

Kernel damaged(Kernel kernel, Moment moment, std::size_t buffer, std::function<void(Array&)> damage) {
  kernel.prepare = [=, damage = std::move(damage), prepare = kernel.prepare](
                       Device& device, const Problem& problem, Buffers& buffers) {
    const auto tamper = [=, &device, &buffers, spec = problem.buffers().at(buffer)] {
      Array contents(spec.type, spec.shape);
      device.download(contents.writable(), buffers[buffer], contents.bytes());
      damage(contents);
      device.upload(buffers[buffer], contents.data(), contents.bytes());
    };
    Launch launch = prepare(device, problem, buffers);
    launch.run = [=, run = launch.run](Steps& steps) {
      if (moment == Moment::before) tamper();
      run(steps);
      if (moment == Moment::after) tamper();
    };
    return launch;
  };
  return kernel;
}

std::vector<Backend> altered_backends(const std::function<Kernel(Kernel)>& alter) {
  std::vector<Backend> backends = standard_backends();
  for (Backend& backend : backends) {
    backend.open = [alter, open = backend.open](Kernels& kernels, Devices& devices) {
      open(kernels, devices);
      for (Kernel& kernel : kernels) kernel = alter(kernel);
    };
  }
  return backends;
}

void set_element(Array& array, Index index, double value) {
  visit_type(array.type(), [&]<class T>(T) { array.writable<T>()[index] = static_cast<T>(value); });
}

}  // namespace gx::test
