// Other vendors' faults, acted out by standing between the program and the OpenCL driver that is here.
#include <dlfcn.h>

#include <cstring>

#include "compute/backends/backends.h"
#include "compute/backends/opencl/opencl_device.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

namespace {

struct Faults {
  /// Takes the place of a command's true time.
  std::function<cl_ulong(bool is_marker, cl_ulong time)> time;
  std::map<cl_device_info, std::string> texts;
  std::size_t largest_group = 0;
  std::size_t largest_kernel_group = 0;
};

Faults& faults() {
  static Faults present;
  return present;
}

cl_int answer(const void* value, std::size_t bytes, void* place, std::size_t* size) {
  if (place != nullptr) std::memcpy(place, value, bytes);
  if (size != nullptr) *size = bytes;
  return CL_SUCCESS;
}

cl_ulong host_nanoseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}

}  // namespace

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name, size_t param_value_size,
                               void* param_value, size_t* param_value_size_ret) {
  const auto real = reinterpret_cast<decltype(&clGetEventProfilingInfo)>(dlsym(RTLD_NEXT, __func__));
  const cl_int status = real(event, param_name, param_value_size, param_value, param_value_size_ret);
  if (faults().time) {
    auto& time = *static_cast<cl_ulong*>(param_value);
    time = faults().time(cl::Event(event, true).getInfo<CL_EVENT_COMMAND_TYPE>() == CL_COMMAND_MARKER, time);
  }
  return status;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  const Faults& now = faults();
  if (const auto text = now.texts.find(param_name); text != now.texts.end())
    return answer(text->second.c_str(), text->second.size() + 1, param_value, param_value_size_ret);
  if (param_name == CL_DEVICE_MAX_WORK_GROUP_SIZE && now.largest_group > 0)
    return answer(&now.largest_group, sizeof now.largest_group, param_value, param_value_size_ret);
  const auto real = reinterpret_cast<decltype(&clGetDeviceInfo)>(dlsym(RTLD_NEXT, __func__));
  return real(device, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name,
                                size_t param_value_size, void* param_value, size_t* param_value_size_ret) {
  const std::size_t largest = faults().largest_kernel_group;
  if (param_name == CL_KERNEL_WORK_GROUP_SIZE && largest > 0)
    return answer(&largest, sizeof largest, param_value, param_value_size_ret);
  const auto real = reinterpret_cast<decltype(&clGetKernelWorkGroupInfo)>(dlsym(RTLD_NEXT, __func__));
  return real(kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
}

class OpenClDriversTest : public QObject {
  Q_OBJECT

  static Result run(Executor& executor, const std::string& experiment, const Settings& settings,
                    const std::string& kernel = {}) {
    const Setup setup = setup_of(experiment, settings);
    return executor.run(setup, executor.target(setup, Backend::opencl, kernel), {});
  }

  static void verify_times(const std::vector<OpenClDevice::Timer>& sound_timers) {
    Executor executor(standard_backends());
    auto& device = dynamic_cast<OpenClDevice&>(executor.machine().device(Backend::opencl));
    device.activate();
    QVERIFY(std::ranges::count(sound_timers, device.timer()) == 1);

    const Buffer buffer = device.allocate(1 << 26);
    double best_share = 0;
    for (int trial = 0; trial < 20 && best_share < 0.5; ++trial) {
      const Stopwatch host;
      const double device_ms = device.time([&] {
        for (int i = 0; i < 8; ++i) device.fill(buffer, 1);
      });
      best_share = std::max(best_share, device_ms / host.elapsed_ms());
    }
    QVERIFY2(best_share >= 0.5 && best_share <= 1.01, qPrintable(QString::number(best_share)));

    const Result job = run(executor, "pricing-job", {{"n", "2^16"}}, "pipelined");
    VERIFY_PASSED(job);
    QVERIFY(!job.timeline.empty());
    for (const Activity& activity : job.timeline)
      QVERIFY(0 <= activity.start_ms && activity.start_ms < activity.end_ms);
  }

 private slots:
  void initTestCase() {
    try {
      Machine(standard_backends()).device(Backend::opencl);
    } catch (const DeviceError& absence) {
      QSKIP(absence.what());
    }
  }
  void cleanup() { faults() = {}; }

  // On a busy host a sound timer may fail its trials, which costs only the use of the next.
  void markers_that_are_stamped_when_asked_are_passed_over() {
    faults().time = [](bool is_marker, cl_ulong time) { return is_marker ? host_nanoseconds() : time; };
    verify_times({OpenClDevice::Timer::kernels, OpenClDevice::Timer::host});
  }

  void events_with_no_times_leave_the_hosts_clock() {
    faults().time = [](bool, cl_ulong) { return 0; };
    verify_times({OpenClDevice::Timer::host});
  }

  void a_clock_in_other_units_leaves_the_hosts_clock() {
    faults().time = [](bool, cl_ulong time) { return time / 52; };
    verify_times({OpenClDevice::Timer::host});
  }

  void a_device_that_can_build_nothing_is_left_out_with_the_reason() {
    faults().texts[CL_DEVICE_OPENCL_C_VERSION] = "OpenCL C 1.1 ";
    const Inventory inventory = Machine(standard_backends()).inventory();
    QCOMPARE(std::ranges::count(inventory.devices, Backend::opencl, &DeviceInfo::backend), 0);
    const auto missing = std::ranges::find(inventory.missing, Backend::opencl, &MissingBackend::backend);
    QVERIFY(missing != inventory.missing.end());
    VERIFY_CONTAINS(missing->reason.c_str(), "has only OpenCL C 1.1, and our kernels need 1.2");
  }

  void llvmpipe_gets_the_kernels_with_shorter_loops() {
    faults().texts[CL_DEVICE_NAME] = "llvmpipe (LLVM 15.0.6, 256 bits)";
    Executor executor(standard_backends());
    const auto tuned = [&](const char* experiment, const Settings& settings) {
      return executor.target(setup_of(experiment, settings), Backend::opencl, "tuned").kernel->info.name;
    };
    QCOMPARE(tuned("gemm", {{"type", "f32"}}), "register-tiles");
    QCOMPARE(tuned("ldpc-decode", {}), "layered");
    QCOMPARE(tuned("ldpc-receive", {}), "layered");
  }

  void only_the_default_block_size_shrinks_to_the_device() {
    faults().largest_group = 64;
    Executor executor(standard_backends());
    const Result shrunk = run(executor, "black-scholes", {{"n", "1000"}});
    VERIFY_PASSED(shrunk);
    QCOMPARE(shrunk.setup.parameters.integer("block_size"), 64);
    QCOMPARE(run(executor, "black-scholes", {{"n", "1000"}, {"block_size", "16"}})
                 .setup.parameters.integer("block_size"),
             16);

    faults().largest_kernel_group = 32;
    const Result job = run(executor, "pricing-job", {{"n", "1000"}});
    VERIFY_PASSED(job);
    QCOMPARE(run(executor, "black-scholes", {{"n", "1000"}}).setup.parameters.integer("block_size"), 32);
    VERIFY_CONTAINS(refusal_of([&] { run(executor, "black-scholes", {{"block_size", "64"}}); }),
                    "allows a block_size of 32 at most");
  }
};

QTEST_MAIN(OpenClDriversTest)
#include "opencl_drivers_test.moc"
