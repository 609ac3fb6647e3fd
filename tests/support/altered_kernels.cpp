#include "tests/support/altered_kernels.h"

#include "compute/backends/backends.h"

namespace gx::test {

Kernel damaged(Kernel kernel, Moment moment, std::size_t buffer, std::function<void(Array&)> damage) {
  kernel.prepare = [=, damage = std::move(damage), prepare = kernel.prepare](
                       Device& device, const Problem& problem, Buffers& buffers) {
    const auto tamper = [=, &device, &buffers, spec = problem.buffers().at(buffer)] {
      Array sound(spec.type, spec.shape);
      Array contents(spec.type, spec.shape);
      for (Array* copy : {&sound, &contents})
        device.download(copy->writable(), buffers[buffer], copy->bytes());
      damage(contents);
      device.upload(buffers[buffer], contents.data(), contents.bytes());
      return sound;
    };
    Launch launch = prepare(device, problem, buffers);
    const bool is_input = !problem.buffers().at(buffer).is_output();
    launch.run = [=, &device, &buffers, run = launch.run](Steps& steps) {
      const Array sound = moment == Moment::before ? tamper() : Array();
      run(steps);
      // An input is put back, or the check would fail for that alone, whatever it made of the outputs.
      if (is_input && sound.size() > 0) device.upload(buffers[buffer], sound.data(), sound.bytes());
      if (moment == Moment::after) tamper();
    };
    return launch;
  };
  return kernel;
}

Backends altered_backends(const std::function<Kernel(Kernel)>& alter) {
  Backends backends = standard_backends();
  for (BackendLoader& backend : backends) {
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
