// Not every driver's events tell the time, so each device's are tested against the host's clock.
#include "compute/backends/opencl/opencl_device.h"
#include "compute/core/timing.h"

namespace gx {
namespace {

constexpr const char* source = "compute/backends/opencl/stall.cl";
constexpr double trial_turns = 1 << 18;

Index nanoseconds_of(const Stamp& stamp) {
  if (stamp.host_ns) return *stamp.host_ns;
  cl_ulong time = 0;
  check_opencl(stamp.event.getProfilingInfo(CL_PROFILING_COMMAND_END, &time), "clGetEventProfilingInfo");
  return static_cast<Index>(time);
}

}  // namespace

double elapsed_ms(const Stamp& from, const Stamp& to) {
  return static_cast<double>(nanoseconds_of(to) - nanoseconds_of(from)) / 1e6;
}

Stamp OpenClDevice::stamp(cl_command_queue queue) { return stamp(queue, timer()); }

Stamp OpenClDevice::stamp(cl_command_queue queue, Timer timer) {
  Stamp stamp;
  if (timer == Timer::kernels) {
    const std::size_t one = 1;
    check_opencl(
        clEnqueueNDRangeKernel(queue, no_turns_(), 1, nullptr, &one, &one, 0, nullptr, &stamp.event()),
        "clEnqueueNDRangeKernel");
  } else {
    check_opencl(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &stamp.event()),
                 "clEnqueueMarkerWithWaitList");
  }
  if (timer == Timer::host) {
    check_opencl(clFinish(queue), "clFinish");
    stamp.host_ns = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
  }
  return stamp;
}

// Stamps on either side, since a library's call is several kernels and returns the last one's event.
double OpenClDevice::time(const std::function<void()>& enqueue) {
  const Stamp before = stamp(queue());
  enqueue();
  const Stamp after = stamp(queue());
  synchronize();
  return elapsed_ms(before, after);
}

OpenClDevice::Timer OpenClDevice::timer() {
  if (timer_) return *timer_;
  stall_result_ = allocate(sizeof(cl_uint));
  no_turns_ = kernel(source, "stall");
  set_argument(no_turns_, 0, stall_result_);
  set_argument(no_turns_, 1, cl_uint{0});
  spin(0);  // a first launch may compile
  synchronize();
  timer_ = keeps_time(Timer::markers)   ? Timer::markers
           : keeps_time(Timer::kernels) ? Timer::kernels
                                        : Timer::host;
  return *timer_;
}

// Of two equal spins, the stamps enclose the second, so they should see half of what the host sees. A driver
// that stamps a command when it is queued, or when it is asked, sees all or none of it.
bool OpenClDevice::keeps_time(Timer timer) {
  // A busy host spoils some trials, and may by chance make a wrong one look right.
  int agreements = 0;
  for (int trial = 0; trial < 12 && agreements < 2; ++trial) {
    const Stopwatch host;
    spin(trial_turns);
    const Stamp before = stamp(queue(), timer);
    spin(trial_turns);
    const Stamp after = stamp(queue(), timer);
    synchronize();
    const double host_ms = host.elapsed_ms();
    try {
      const double share = elapsed_ms(before, after) / host_ms;
      agreements += share > 0.3 && share < 0.6 ? 1 : 0;
    } catch (const DeviceError&) {
      return false;  // it has no times for such commands
    }
  }
  return agreements == 2;
}

void OpenClDevice::spin(double turns) {
  launch(kernel(source, "stall"), {1, 1}, stall_result_, static_cast<cl_uint>(turns));
}

// OpenCL C can read no clock, so this times a loop once and scales it.
void OpenClDevice::stall(double milliseconds) {
  if (timer() == Timer::host) return;  // its first stamp would wait for the stall to end
  if (turns_per_ms_ == 0) turns_per_ms_ = trial_turns / std::max(0.01, time([&] { spin(trial_turns); }));
  spin(milliseconds * turns_per_ms_);
}

}  // namespace gx
