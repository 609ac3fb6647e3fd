// The worker's promises, seen through the real window.
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include <atomic>
#include <set>

#include "compute/backends/backends.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/session/logbook.h"

using namespace gx;
using namespace gx::test;

namespace {

/// Which calls were made, and on which threads.
struct CallLog {
  void note(const std::string& call) {
    const std::scoped_lock lock(mutex);
    calls.insert(call);
    threads.insert(QThread::currentThread()->objectName());
  }

  std::mutex mutex;
  std::set<std::string> calls;
  std::set<QString> threads;
};

/// Stands in front of a real device of any back end.
class SpyDevice : public Device {
 public:
  SpyDevice(std::unique_ptr<Device> real, CallLog& log)
      : Device(real->info()), real_(std::move(real)), log_(log) {
    log_.note("create");
  }
  SpyDevice(const SpyDevice&) = delete;
  SpyDevice& operator=(const SpyDevice&) = delete;
  ~SpyDevice() override { log_.note("destroy"); }

  Device& real(const std::string& call) {
    log_.note(call);
    return *real_;
  }
  void activate() override { real("activate").activate(); }
  Buffer allocate(Index bytes) override { return real("allocate").allocate(bytes); }
  Buffer part(const Buffer& whole, Index offset, Index bytes) override {
    return real("allocate").part(whole, offset, bytes);
  }
  void upload(const Buffer& target, const void* source, Index bytes) override {
    real("upload").upload(target, source, bytes);
  }
  void download(void* target, const Buffer& source, Index bytes) override {
    real("download").download(target, source, bytes);
  }
  void fill(const Buffer& target, std::uint8_t byte) override { real("fill").fill(target, byte); }
  void synchronize() override { real("synchronize").synchronize(); }
  double time(const std::function<void()>& enqueue) override { return real("time").time(enqueue); }

 private:
  std::unique_ptr<Device> real_;
  CallLog& log_;
};

Backends spied_backends(CallLog& log) {
  auto backends = altered_backends([](Kernel kernel) {
    kernel.prepare = [prepare = kernel.prepare](Device& device, const Problem& problem, Buffers& buffers) {
      return prepare(dynamic_cast<SpyDevice&>(device).real("prepare"), problem, buffers);
    };
    return kernel;
  });
  for (BackendLoader& backend : backends) {
    backend.open = [&log, open = backend.open](Kernels& kernels, Devices& devices) {
      open(kernels, devices);
      for (auto& device : devices) device = std::make_unique<SpyDevice>(std::move(device), log);
    };
  }
  return backends;
}

/// Real kernels that, while `endless` is set, launch again and again until they are stopped.
struct EndlessKernels {
  Backends backends() {
    return altered_backends([this](Kernel kernel) {
      kernel.prepare = [this, prepare = kernel.prepare](Device& device, const Problem& problem,
                                                        Buffers& buffers) {
        Launch launch = prepare(device, problem, buffers);
        launch.run = [this, run = launch.run, repeats = endless.exchange(false)](Steps& steps) {
          run(steps);
          if (!repeats) return;
          for (running = true;; running = true) {
            steps.checkpoint();
            run(steps);
          }
        };
        return launch;
      };
      return kernel;
    });
  }

  void start_through(WindowDriver& driver, const char* button) {
    running = false;
    endless = true;
    driver.click(button);
    WindowDriver::wait_until([this] { return running.load(); });
  }

  std::atomic<bool> endless = false;
  std::atomic<bool> running = false;
};

}  // namespace

class WorkerTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void a_burst_of_500_changes_ends_on_the_last() {
    WindowDriver driver(standard_backends(), backend(), "price-surface");
    std::vector<quint64> numbers;
    connect(&driver.worker(), &ui::RunService::previewed, this,
            [&](quint64 number) { numbers.push_back(number); });
    auto& slider = driver.control<QSlider>("strike");
    for (int change = 0; change < 499; ++change) {
      slider.setValue(change % 150);
      if (change % 50 == 0) QTest::qWait(20);
    }
    slider.setValue(176);
    WindowDriver::wait_until([&] { return driver.shown("strike") == "177"; });
    driver.wait_until_idle();
    QCOMPARE(driver.shown("strike"), "177");
    QCOMPARE(slider.value(), 176);
    QVERIFY(std::ranges::is_sorted(numbers));
    QVERIFY2(numbers.size() < 500, "waiting requests should have been replaced");
  }

  void every_device_call_happens_on_the_worker_thread() {
    CallLog log;
    {
      WindowDriver driver(spied_backends(log), backend(), "reduce");
      driver.click("measure");
      WindowDriver::wait_until([&] { return !driver.find<ui::Logbook>(nullptr).measurements().empty(); });
    }
    QCOMPARE(log.threads, std::set<QString>{"worker"});
    QCOMPARE(log.calls, (std::set<std::string>{"activate", "allocate", "create", "destroy", "download",
                                               "fill", "prepare", "synchronize", "time", "upload"}));
  }

  void stop_ends_a_run_and_the_next_one_works() {
    EndlessKernels kernels;
    WindowDriver driver(kernels.backends(), backend(), "scan");
    kernels.start_through(driver, "run");
    WindowDriver::wait_until([&] { return driver.find<QPushButton>("stop").isEnabled(); });
    VERIFY_CONTAINS(driver.find<QLabel>("activity").text(), "Running");
    driver.click("stop");
    driver.wait_until_idle();
    QVERIFY(!driver.find<QPushButton>("stop").isEnabled());
    driver.type("n", "9");
    WindowDriver::wait_until([&] { return driver.shown("n") == "9"; });
  }

  void a_slow_preview_makes_way_for_a_newer_one() {
    EndlessKernels kernels;
    WindowDriver driver(kernels.backends(), backend(), "scan");
    kernels.start_through(driver, "run");
    driver.type("n", "9");
    WindowDriver::wait_until([&] { return driver.shown("n") == "9"; });
    VERIFY_PASSED(*driver.window().result());
  }

  void closing_in_mid_run_exits_cleanly() {
    for (const char* button : {"run", "measure"}) {
      EndlessKernels kernels;
      auto driver = std::make_unique<WindowDriver>(kernels.backends(), backend(), "scan");
      kernels.start_through(*driver, button);
      QVERIFY(driver->window().close());
      driver.reset();
      kernels.running = false;
      QTest::qWait(50);
      QVERIFY2(!kernels.running, "the kernel outlived its window");
    }
  }
};

QTEST_MAIN(WorkerTest)
#include "worker_test.moc"
