// Faults are injected, and must be explained, lose nothing, and leave the other devices usable.
#include <sys/resource.h>

#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QSignalSpy>

#include <csignal>

#include "compute/backends/backends.h"
#include "compute/backends/cuda/cuda_fault.h"
#include "compute/engine/forecast.h"
#include "compute/labs/experiments.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/files/save_file.h"

using namespace gx;
using namespace gx::test;

class FaultTest : public QObject {
  Q_OBJECT

  static QString library(const QString& name) {
    return QCoreApplication::applicationDirPath() + "/../../lib/" + name;
  }

  /// OpenCL's `blelloch` fails as CUDA would with this status.
  static Backends failing_with(int status) {
    return altered_backends([status](Kernel kernel) {
      if (kernel.info.backend == Backend::opencl && kernel.info.name == "blelloch")
        kernel.prepare = [status](Device&, const Problem&, Buffers&) -> Launch {
          throw_cuda_fault(status, "it failed");
        };
      return kernel;
    });
  }

 private slots:
  void a_device_fault_is_explained_and_the_work_goes_on_data() {
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("message");
    QTest::newRow("out of memory") << 2 << "close other programs";
    QTest::newRow("an old GPU") << 209 << "no code for this GPU";
    QTest::newRow("an old driver") << 222 << "driver is older";
    QTest::newRow("a bad address") << 700 << "OpenCL is lost until the program restarts, since it failed";
  }
  void a_device_fault_is_explained_and_the_work_goes_on() {
    QFETCH(int, status);
    QFETCH(QString, message);
    WindowDriver driver(failing_with(status), "opencl", "scan");
    driver.window().resume(scratch_path(QString::number(status)));
    const QLabel& error = driver.find<QLabel>("error");
    driver.type("values", "4 5 6");
    driver.pick("kernel", "blelloch");
    WindowDriver::wait_until([&] { return error.isVisible(); });
    VERIFY_CONTAINS(error.text(), message);

    const bool lost = status == 700;
    driver.pick("kernel", "hillis-steele");
    driver.wait_until_idle();
    QCOMPARE(error.isVisible(), lost);
    QCOMPARE(driver.find<QComboBox>("device").currentText().contains("lost"), lost);
    const QSignalSpy restart(&driver.window(), &ui::MainWindow::restart_wanted);
    if (lost) driver.click("remedy");
    QCOMPARE(restart.size(), lost ? 1 : 0);
    driver.pick("device", "cpu");
    WindowDriver::wait_until([&] { return driver.window().result()->record.device.id == "cpu"; });
    QCOMPARE(output_of(*driver.window().result(), "result"), (Numbers{0, 4, 9}));
    driver.window().close();
    WindowDriver::wait_until(
        [&] { return contents_of(scratch_path(QString("%1/last.gxw").arg(status))).contains("4 5 6"); });
  }

  void a_failed_build_shows_its_log() {
    const Finished program =
        run_program("run scan --device opencl",
                    {{"POCL_EXTRA_BUILD_FLAGS", "-Dcount=1x"}, {"POCL_CACHE_DIR", scratch_path("cache")}});
    if (program.status == 0) QSKIP("the OpenCL device is not PoCL's");
    QCOMPARE(program.status, 3);
    VERIFY_CONTAINS(program.errors, "did not compile on opencl");
    VERIFY_CONTAINS(program.errors, "error:");
  }

  void a_platform_that_fails_leaves_the_others() {
    QDir().mkpath(scratch_path("vendors"));
    for (const QFileInfo& vendor : QDir("/etc/OpenCL/vendors").entryInfoList({"*.icd"}))
      QFile::copy(vendor.filePath(), scratch_path("vendors/" + vendor.fileName()));
    scratch_file("vendors/broken.icd", library("libbroken-platform.so").toUtf8());
    const QMap<QString, QString> vendors{{"OCL_ICD_VENDORS", scratch_path("vendors")}};
    VERIFY_CONTAINS(run_program("devices", vendors).out,
                    "only partly available: the platform Broken failed to start");
    QCOMPARE(run_program("run reduce --device opencl", vendors).status, 0);
  }

  void an_old_nvidia_driver_is_named() {
    if (!QFile::exists(library("libgpu-explorer-cuda.so"))) QSKIP("this build has no CUDA module");
    QDir().mkpath(scratch_path("old"));
    QVERIFY(QFile::copy(library("libold-driver.so"), scratch_path("old/libcuda.so.1")));
    const QStringList paths{scratch_path("old"), qEnvironmentVariable("LD_LIBRARY_PATH")};
    const Finished program = run_program("devices", {{"LD_LIBRARY_PATH", paths.join(':')}});
    QCOMPARE(program.status, 0);
    VERIFY_CONTAINS(program.out, "the NVIDIA driver supports CUDA 11.0, but this build needs");
  }

  void a_full_disk_or_a_read_only_folder_leaves_the_old_file() {
    const QString path = scratch_file("plot.png", "precious");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1 << 16, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const QString refusal = refusal_of([&] { ui::save_file(path.toStdString(), std::string(1 << 20, 'x')); });
    setrlimit(RLIMIT_FSIZE, &before);
    VERIFY_CONTAINS(refusal, "cannot write " + path);
    QCOMPARE(contents_of(path), "precious");
    QCOMPARE(QDir(scratch_path({})).entryList({"plot.*"}).size(), 1);
    VERIFY_CONTAINS(refusal_of([] { ui::save_file("/proc/plot.png", "x"); }), "cannot write /proc/plot.png");
  }

  void what_is_said_to_fit_does() {
    struct Crowded : Device {
      Crowded()
          : Device(
                {.id = "crowded", .memory_bytes = Index{1} << 40, .largest_buffer_bytes = Index{1} << 40}) {}
      Index free_bytes() override { return 3 << 20; }
      Buffer allocate(Index /*bytes*/) override { throw std::logic_error("it came to allocating"); }
      void upload(const Buffer& /*target*/, const void* /*source*/, Index /*bytes*/) override {}
      void download(void* /*target*/, const Buffer& /*source*/, Index /*bytes*/) override {}
      void fill(const Buffer& /*target*/, std::uint8_t /*byte*/) override {}
      double time(const std::function<void()>& /*enqueue*/) override { return 0; }
    } device;
    const Kernel kernel;
    Executor executor({});
    QCOMPARE(refusal_of([&] { executor.run(setup_of("scan", {{"n", "2^22"}}), {&device, &kernel}, {}); }),
             "the buffers need 32 MiB, but crowded has room for 3 MiB; n=2^18 would fit");
    QCOMPARE(what_would_fit(setup_of("gemm", {{"size", "4096"}}), device), "size=512 would fit");
  }

  void the_largest_value_of_every_parameter_is_judged_soundly() {
    const DeviceInfo device{.id = "small", .memory_bytes = 1 << 30, .largest_buffer_bytes = 1 << 30};
    int refused = 0;
    for (const Experiment& experiment : all_experiments()) {
      Settings all;
      for (const ParameterSpec& spec : experiment.parameters) {
        if (spec.kind != ParameterKind::integer || !spec.choices.empty()) continue;
        const std::string largest = std::to_string(static_cast<Index>(spec.range.max));
        if (spec.replaces.empty()) all[spec.name] = largest;
        for (const Settings& settings : {all, Settings{{spec.name, largest}}}) {
          std::vector<BufferSpec> buffers;
          const QString refusal = refusal_of([&] {
            const Setup setup = setup_of(experiment.name, settings);
            require_capacity(*setup.problem, device, device.memory_bytes);
            buffers = setup.problem->buffers();
          });
          refused += refusal.contains("need") ? 1 : 0;
          for (const BufferSpec& buffer : buffers)
            QVERIFY2(std::ranges::min(buffer.shape) >= 0 && buffer.bytes() <= 1 << 30, spec.name.c_str());
        }
      }
    }
    QVERIFY(refused > 10);
  }

  void a_run_of_minutes_waits_for_a_yes() {
    std::atomic<int> real_runs = 0;
    const auto backends = altered_backends([&](Kernel kernel) {
      if (kernel.info.name != "naive") return kernel;
      kernel.prepare = [&real_runs, prepare = kernel.prepare](Device& device, const Problem& problem,
                                                              Buffers& buffers) {
        if (problem.cost().flops > 1e12 && ++real_runs > 0) throw Unsupported("that will do");
        Launch launch = prepare(device, problem, buffers);
        launch.run = [run = launch.run](Steps& steps) {
          QThread::msleep(60);  // slow on any machine
          run(steps);
        };
        return launch;
      };
      return kernel;
    });
    WindowDriver driver(backends, "cpu", "gemm");
    driver.pick("kernel", "naive");
    driver.type("size", "8192");
    const QLabel& error = driver.find<QLabel>("error");
    WindowDriver::wait_until([&] { return error.isVisible(); });
    VERIFY_CONTAINS(error.text(), "naive would take about");
    QCOMPARE(real_runs.load(), 0);
    driver.click("remedy");
    WindowDriver::wait_until([&] { return real_runs == 1; });
  }
};

QTEST_MAIN(FaultTest)
#include "fault_test.moc"
