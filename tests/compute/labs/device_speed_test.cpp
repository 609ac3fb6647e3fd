// What follows from a GPU's speed and its generation, on GPUs that are acted out.
#include "compute/backends/backends.h"
#include "compute/core/host_memory.h"
#include "compute/labs/arithmetic/problem.h"
#include "compute/labs/ceilings.h"
#include "compute/labs/gemm/parts.h"
#include "compute/labs/slice_sizing.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

namespace {

/// Its one kernel does nothing but move its clock on.
class ActedGpu : public Device {
 public:
  ActedGpu() : Device({.id = "cuda:0", .is_gpu = true, .compute_units = 16}) {}

  Buffer allocate(Index bytes) override { return allocate_on_host(bytes); }
  void upload(const Buffer& /*target*/, const void* /*source*/, Index /*bytes*/) override {}
  void download(void* /*target*/, const Buffer& /*source*/, Index /*bytes*/) override {}
  void fill(const Buffer& /*target*/, std::uint8_t /*byte*/) override {}
  double time(const std::function<void()>& enqueue) override {
    enqueue();
    return last_ms;
  }

  double last_ms = 0;
};

Machine machine_with(double f32_tflops, double f64_tflops) {
  const auto prepare = [=](Device& device, const Problem& problem, Buffers&) -> Launch {
    constexpr double launch_ms = 0.02;
    const bool is_f32 = dynamic_cast<const arithmetic::ChainsProblem&>(problem).type == ElementType::f32;
    const double ms = launch_ms + problem.cost().flops / (is_f32 ? f32_tflops : f64_tflops) / 1e9;
    return {[&device, ms](Steps&) { dynamic_cast<ActedGpu&>(device).last_ms = ms; }};
  };
  return Machine({{Backend::cuda, [=](Kernels& kernels, Devices& devices) {
                     kernels.push_back(
                         {{.experiment = "arithmetic", .name = "chains", .backend = Backend::cuda}, prepare});
                     devices.push_back(std::make_unique<ActedGpu>());
                   }}});
}

}  // namespace

class DeviceSpeedTest : public QObject {
  Q_OBJECT

 private slots:
  void slices_follow_the_measured_speed_data() {
    QTest::addColumn<double>("f32_tflops");
    QTest::addColumn<double>("f64_tflops");
    QTest::addColumn<int>("f32_parts");
    QTest::addColumn<int>("f64_parts");
    // The product is 2^40 flops.
    QTest::newRow("a data centre's") << 60.0 << 30.0 << 1 << 1;
    QTest::newRow("a laptop's") << 5.0 << 0.16 << 4 << 128;
    QTest::newRow("an integrated one") << 0.4 << 0.1 << 32 << 128;
  }
  void slices_follow_the_measured_speed() {
    QFETCH(double, f32_tflops);
    QFETCH(double, f64_tflops);
    Machine machine = machine_with(f32_tflops, f64_tflops);
    Device& device = machine.device(Backend::cuda);
    const auto parts = [&](const char* type) {
      const Setup setup = setup_of("gemm", {{"size", "8192"}, {"type", type}});
      size_slices_for(*setup.problem, machine, device);
      const auto& problem = dynamic_cast<const gemm::GemmProblem&>(*setup.problem);
      const std::size_t count =
          gemm::parts_of({.call = problem.call, .type = problem.result_type()}, device, 1).size();
      return static_cast<int>(count);
    };
    QTEST(parts("f32"), "f32_parts");
    QVERIFY(!device.has_sized_slices(ElementType::f64));
    QTEST(parts("f64"), "f64_parts");
  }

  void a_real_device_is_timed_once() {
    Machine machine(standard_backends());
    for (Device* device : machine.devices("all")) {
      const double most = device->slice_work();
      size_slices(machine, *device, ElementType::f32);
      const double work = device->slice_work();
      qInfo("%s: 2^%.0f flops", device->info().id.text().c_str(), std::log2(work));
      QVERIFY(device->has_sized_slices(ElementType::f32) && work >= 0x1p20 && work <= most);
      size_slices(machine, *device, ElementType::f32);
      QCOMPARE(device->slice_work(), work);
    }
  }

  void turings_tensor_cores_take_only_f16() {
    const auto ceiling = [](const char* type, int compute_capability) {
      const DeviceInfo card{.id = "cuda:0", .is_gpu = true, .compute_capability = compute_capability};
      return arithmetic_limit_of(setup_of("gemm", {{"type", type}}), card, {.name = "cublas"}).ceiling;
    };
    QCOMPARE(ceiling("f16", 61), "f32");
    QCOMPARE(ceiling("f16", 75), "f16");
    QCOMPARE(ceiling("bf16", 75), "f32");
    QCOMPARE(ceiling("tf32", 75), "f32");
    QCOMPARE(ceiling("f64", 75), "f64");
    QCOMPARE(ceiling("bf16", 80), "bf16");
    QCOMPARE(ceiling("f64", 80), "f64 GEMM");
  }

  void a_kernel_that_splits_has_the_roof_of_its_parts() {
    const auto roof = [](const char* type, const char* kernel) {
      const DeviceInfo card{.id = "cuda:0", .is_gpu = true, .compute_capability = 90};
      const auto [ceiling, cost] =
          arithmetic_limit_of(setup_of("gemm", {{"type", type}}), card, {.name = kernel});
      return QString("%1 / %2").arg(ceiling.c_str()).arg(cost);
    };
    QCOMPARE(roof("f32", "split-operands"), "tf32 / 3");
    QCOMPARE(roof("tf32", "split-operands"), "tf32 / 1");
    QCOMPARE(roof("f32", "split-halves"), "f16 / 3");
    QCOMPARE(roof("tf32", "split-halves"), "f16 / 1");
  }
};

QTEST_MAIN(DeviceSpeedTest)
#include "device_speed_test.moc"
