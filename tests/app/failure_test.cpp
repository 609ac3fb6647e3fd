// What the command line says, and its exit status, when something is wrong or missing.
#include <sys/wait.h>
#include <unistd.h>

#include <QDir>
#include <QJsonArray>

#include "app/cli/commands.h"
#include "compute/backends/backends.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class FailureTest : public QObject {
  Q_OBJECT

  static int status_with(const Backends& backends, std::vector<std::string> words) {
    words.insert(words.begin(), "gpu-explorer");
    std::vector<char*> argv(words.size());
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    return app::run_program(static_cast<int>(argv.size()), argv.data(), backends);
  }

 private slots:
  void bad_input_is_named_data() {
    QTest::addColumn<QString>("message");
    const auto add = [](const char* command, const char* message) { QTest::newRow(command) << message; };
    add("", "no display");
    add("runn", "did you mean run?");
    add("--jsn", "unknown option \"--jsn\"");
    add("run", "experiment is required");
    add("run scan --jsn", "--jsn");
    add("run scna", "unknown experiment \"scna\" (did you mean scan?)");
    add("list nothing", "choose reduce, scan");
    add("run scan length=4", "unknown scan parameter \"length\"; choose values, n");
    add("run scan 4", "should be NAME=VALUE");
    add("run scan n=1 n=2", "n is given twice");
    add("run scan n=-1", "n cannot be \"-1\"; it takes a whole number from 0 to");
    add("run scan n=2^36 type=f64 --device cpu", "need 1 TiB");
    add("run scan op=argmax", "it takes sum, product, min or max");
    add("run scan values=1,x", "values: line 1, column 2: \"x\" is not a number");
    add("run scan values=1.5 type=i32", "number 1 is 1.5, but i32 holds whole numbers");
    add("run scan values=1,2 n=3", "n=3 disagrees with values");
    add("run scan values=@missing.csv", "cannot read missing.csv: No such file");
    add("run scan values=@.", "cannot read .: Is a directory");
    add("run scan --device gpu", "unknown device \"gpu\"");
    add("run scan --device cpu --kernel cub", "no kernel \"cub\" on cpu; choose hillis-steele");
    add("run scan --plot p.gif", "end its name in .png, .pdf or .svg");
    add("run scan --plot nowhere/p.png", "there is no folder");
    add("run scan --plot p.png --view side", "unknown scan view \"side\"; choose array");
    add("run scan --plot p.png --plot-size 9", "it takes WxH");
    add("run scan --plot p.png --plot-font-size 40", "takes 5 to 30 points at 1200x675");
    add("run scan --plot p.png --plot-font-size nan", "--plot-font-size");
    add("run scan --json --output -", "two results would go to standard output");
    add("run scan --output sum=s.csv", "unknown output \"sum\"; choose result");
    add("run scan --output /dev/full", "No space left");
    add("run scan --output sums.xlsx", "end its name in .csv or .npy");
    add("run scan values=/proc/version", "write @/proc/version");
    add("run scan block_size=100", "the nearest being 64 and 128");
    add("run sort scope=block block_size=1024 items_per_thread=5", "takes up to 4");
    add("run sort scope=warp --device cpu --kernel radix", "radix runs at scope=device only");
    add("run gemm a=1,2 b=1,2", "a is 1×2 and b is 1×2");
    add("run ldpc-encode zc=100", "the nearest being 96 and 104");
    add("run ldpc-encode zc=2 message=abcd", "takes 12 (44 bits)");
    add("run ldpc-encode zc=2 message=00000000000f", "a one after its 44 bits");
    add("run ldpc-encode message=12g4", "character 3");
    add("run black-scholes rate=5", "write 0.05 or 5%");
    add("run black-scholes n=9 spot=1", "spot cannot go with n");
    add("run black-scholes options=spot,strike;1,2", "no column named years");
    add("run black-scholes options=spot,strike,years,rate,volatility;1,1,1,0,1;-4,1,1,0,1",
        "row 2 (line 3), column spot is -4");
    add("run price-surface x=years", "x and y are both years");
    add("run price-surface x_min=200", "must be below x_max");
    add("bench scan --sweep n=9..1", "write a rising range");
    add("bench scan --cache warm", "warm");
    add("report /dev/null/folder", "cannot make the folder");
  }
  void bad_input_is_named() {
    QFETCH(QString, message);
    const Finished program = run_program(QTest::currentDataTag());
    VERIFY_CONTAINS(program.errors, message);
    QCOMPARE(program.status, 2);
  }

  void a_refused_run_leaves_an_old_file_whole() {
    const QString path = scratch_file("old.npy", "precious");
    QCOMPARE(run_program("run gemm --device cpu --output call=old.npy").status, 2);
    QCOMPARE(contents_of(path), "precious");
  }

  void it_starts_with_no_cuda_and_no_opencl() {
    QDir().mkpath(scratch_path("no-vendors"));
    const QMap<QString, QString> bare{{"GPU_EXPLORER_CUDA_MODULE", scratch_path("absent.so")},
                                      {"OCL_ICD_VENDORS", scratch_path("no-vendors")}};
    const Finished devices = run_program("devices", bare);
    QCOMPARE(devices.status, 0);
    VERIFY_CONTAINS(devices.out, "CUDA is not available: there is no CUDA module");
    VERIFY_CONTAINS(devices.out, "OpenCL is not available: no OpenCL platform");
    const QJsonDocument listed = run_program("devices --json", bare).json();
    QVERIFY(listed.array().size() == 1 && listed[0]["id"] == "cpu" && listed[0]["name"].isString());
    QCOMPARE(run_program("run reduce --json", bare).json()["device"], "cpu");
    for (const char* command :
         {"run scan --device cuda", "bench scan --device cpu,opencl:0", "verify --device cuda:0"}) {
      const Finished refused = run_program(command, bare);
      QCOMPARE(refused.status, 3);
      VERIFY_CONTAINS(refused.errors, "is not available");
    }
  }

  void a_cuda_module_that_cannot_be_used_is_explained() {
    const auto reason_with = [](const QString& module) {
      return run_program("devices", {{"GPU_EXPLORER_CUDA_MODULE", module}}).out;
    };
    VERIFY_CONTAINS(reason_with(scratch_file("broken.so", "not a library")), "could not be loaded");
    VERIFY_CONTAINS(
        reason_with(QCoreApplication::applicationDirPath() + "/../../lib/libgpu-explorer-compute.so"),
        "another build");
    VERIFY_CONTAINS(run_program("devices", {{"CUDA_VISIBLE_DEVICES", "-1"}}).out, "CUDA is not available: ");
  }

  void bad_settings_are_reported_before_a_missing_device() {
    for (const char* command : {"run", "bench"})
      QCOMPARE(status_with(standard_backends(), {command, "scan", "n=many", "--device", "cpu:9"}), 2);
  }

  void a_wrong_result_exits_with_1() {
    const auto wrong = altered_backends([](Kernel kernel) {
      if (kernel.info.experiment != "gemm") return kernel;
      return damaged(std::move(kernel), Moment::after, 2, [](Array& c) { set_element(c, 0, 1e9); });
    });
    for (const char* command : {"run", "bench", "verify"})
      QCOMPARE(status_with(wrong, {command, "gemm", "--device", "cpu"}), 1);
  }

  void a_failing_device_exits_with_3() {
    const auto failing = altered_backends([](Kernel kernel) {
      kernel.prepare = [](Device&, const Problem&, Buffers&) -> Launch {
        throw DeviceError("it fell off the bus");
      };
      return kernel;
    });
    for (const char* command : {"run", "bench", "verify"})
      QCOMPARE(status_with(failing, {command, "transfer", "--device", "cpu"}), 3);
  }

  void a_driver_that_ends_the_program_exits_with_3() {
    const auto quitting = [](Kernels&, Devices&) { std::exit(1); };
    const pid_t child = fork();
    if (child == 0) std::_Exit(status_with({{Backend::cpu, quitting}}, {"run", "scan", "--device", "cpu"}));
    int status = 0;
    waitpid(child, &status, 0);
    QCOMPARE(WEXITSTATUS(status), 3);
  }

  void verify_fails_a_kernel_that_no_case_tries_unless_the_device_is_why() {
    const auto status_if = [](const auto& restrict_it) {
      const auto backends = altered_backends([&](Kernel kernel) {
        if (kernel.info.name == "tiled") restrict_it(kernel.info);
        return kernel;
      });
      return status_with(backends, {"verify", "transpose", "--device", "cpu"});
    };
    QCOMPARE(status_if([](KernelInfo& info) { info.limit = [](const Problem&) { return "takes nothing"; }; }),
             1);
    QCOMPARE(
        status_if([](KernelInfo& info) { info.needs = [](const DeviceInfo&) { return "needs a GPU"; }; }), 0);
  }

  void verify_fails_if_nothing_ran() {
    const auto unable = altered_backends([](Kernel kernel) {
      kernel.prepare = [](Device&, const Problem&, Buffers&) -> Launch {
        throw Unsupported("not on this device");
      };
      return kernel;
    });
    QCOMPARE(status_with(unable, {"verify", "transfer", "--device", "cpu"}), 3);
  }
};

QTEST_GUILESS_MAIN(FailureTest)
#include "failure_test.moc"
