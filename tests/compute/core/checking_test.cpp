// Deliberately wrong kernels, on every back end: the check must fail each of them.
#include <cmath>

#include "compute/io/timings/timing_csv.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class CheckingTest : public BackendTest {
  Q_OBJECT

  /// Runs the default kernel as it is, which must pass, and then as `alter` makes it.
  Record run_altered(const std::string& experiment, const Settings& settings,
                     const std::function<Kernel(Kernel)>& alter, const RunOptions& options = {}) {
    const Setup setup = setup_of(experiment, settings);
    const Target target = executor().target(setup, backend(), {});
    if (!executor().run(setup, target, {}).record.verdict.passed)
      throw std::logic_error("the sound kernel failed");
    const Kernel wrong = alter(*target.kernel);
    return executor().run(setup, {target.device, &wrong}, options).record;
  }

  bool passes(const std::string& experiment, const Settings& settings, Moment moment, std::size_t buffer,
              const std::function<void(Array&)>& damage) {
    return run_altered(experiment, settings,
                       [&](Kernel kernel) { return damaged(std::move(kernel), moment, buffer, damage); })
        .verdict.passed;
  }

  static void add_outputs() {
    QTest::addColumn<std::string>("experiment");
    QTest::addColumn<Settings>("settings");
    QTest::addColumn<int>("output");
    const auto add = [](const char* row, const std::string& experiment, const Settings& settings,
                        int output) { QTest::newRow(row) << experiment << settings << output; };
    add("reduce", "reduce", {{"n", "100000"}}, 1);
    add("scan f32", "scan", {{"n", "100000"}}, 1);
    add("scan i32", "scan", {{"n", "100000"}, {"type", "i32"}}, 1);
    add("reduce by block", "reduce", {{"n", "10000"}, {"scope", "block"}}, 1);
    add("sort in full", "sort", {{"n", "1000"}}, 1);
    add("sort by hash", "sort", {{"n", "2^21+1"}, {"type", "u32"}}, 1);
    add("sorted indices", "sort", {{"n", "1000"}, {"pairs", "true"}}, 3);
    add("gemm in full", "gemm", {{"size", "100"}}, 2);
    add("gemm sampled", "gemm", {{"size", "700"}}, 2);
    add("gemm f64", "gemm", {{"size", "100"}, {"type", "f64"}}, 2);
    add("gemm bf16", "gemm", {{"size", "100"}, {"type", "bf16"}}, 2);
    add("gemm padded", "gemm", {{"m", "50"}, {"n", "7"}, {"ldc", "20"}, {"beta", "1"}}, 2);
    add("gemm mistaken", "gemm", {{"size", "30"}, {"mistake", "unswapped"}}, 2);
    add("transpose", "transpose", {{"rows", "100"}, {"columns", "37"}}, 1);
    add("ldpc-encode", "ldpc-encode", {{"zc", "104"}, {"blocks", "9"}}, 1);
    add("oai", "ldpc-encode", {{"zc", "104"}, {"blocks", "9"}, {"format", "oai"}}, 1);
    add("oai padding", "ldpc-encode", {{"zc", "7"}, {"blocks", "9"}, {"format", "oai"}, {"stage", "pad"}}, 1);
    add("ldpc-transport", "ldpc-transport", {}, 2);
    add("ldpc-decode", "ldpc-decode", {{"zc", "26"}, {"ebn0", "3"}, {"blocks", "5"}}, 5);
    add("prices", "black-scholes", {{"n", "1000"}, {"greeks", "false"}}, 1);
    add("greeks", "black-scholes", {{"n", "1000"}}, 1);
    add("implied-vol", "implied-vol",
        {{"options",
          "spot strike years rate price; 100 90 1 0 20; 100 100 1 0 9; 100 110 1 0 5; 100 120 1 0 3"}},
        1);
    add("price-surface", "price-surface", {}, 1);
    add("transfer", "transfer", {{"bytes", "5000"}}, 1);
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void one_wrong_element_fails_data() { add_outputs(); }
  void one_wrong_element_fails() {
    QFETCH(std::string, experiment);
    QFETCH(Settings, settings);
    QFETCH(int, output);
    QVERIFY(passes(experiment, settings, Moment::after, output, [](Array&) {}));
    for (const double place : {0.0, 0.61, 1.0}) {
      QVERIFY(!passes(experiment, settings, Moment::after, output, [place](Array& array) {
        const auto i = static_cast<Index>(place * static_cast<double>(array.size() - 1));
        const double value = array.at(i);
        set_element(
            array, i,
            is_float(array.type()) ? value + 0.05 : static_cast<double>(static_cast<Index>(value) ^ 1));
      }));
    }
  }

  void nan_fails_data() { add_outputs(); }
  void nan_fails() {
    QFETCH(std::string, experiment);
    QFETCH(Settings, settings);
    QFETCH(int, output);
    QVERIFY(!passes(experiment, settings, Moment::after, output, [](Array& array) {
      std::fill_n(array.writable<std::uint8_t>() + array.size() / 2 * size_of(array.type()),
                  size_of(array.type()), 0xFF);
    }));
  }

  // The sound kernel has just left the right answer in the same buffer, so only poison can catch this.
  void a_kernel_that_writes_nothing_fails_data() { add_outputs(); }
  void a_kernel_that_writes_nothing_fails() {
    QFETCH(std::string, experiment);
    QFETCH(Settings, settings);
    const Record record = run_altered(experiment, settings,
                                      [](Kernel kernel) {
                                        kernel.prepare = [](Device&, const Problem&, Buffers&) {
                                          return Launch{[](Steps&) {}};
                                        };
                                        return kernel;
                                      },
                                      {.measure = true});
    QVERIFY(!record.verdict.passed);
    QVERIFY(!record.timing.measured);
    QCOMPARE(record.headline_rate(), "");
    VERIFY_CONTAINS(timing_csv({std::make_shared<Record>(record)}).c_str(), ",false,0,,,,,");
  }

  void a_changed_input_fails_though_the_output_is_right() {
    const Record record = run_altered("scan", {{"n", "2^21"}}, [](Kernel kernel) {
      return damaged(std::move(kernel), Moment::after, 0,
                     [](Array& input) { set_element(input, 1'500'000, 7); });
    });
    QCOMPARE(record.verdict.summary(), "Wrong result: the kernel changed element 1500000 of an input");
  }

  void a_kernel_that_does_one_element_too_many_fails() {
    const Setup longer = setup_of("scan", {{"n", "1002"}, {"type", "i32"}, {"distribution", "ones"}});
    const Record record =
        run_altered("scan", {{"n", "1001"}, {"type", "i32"}, {"distribution", "ones"}}, [&](Kernel kernel) {
          kernel.prepare = [&, prepare = kernel.prepare](Device& device, const Problem&, Buffers& buffers) {
            return prepare(device, *longer.problem, buffers);
          };
          return kernel;
        });
    QCOMPARE(record.verdict.summary(), "Wrong result: the kernel wrote 4 bytes after the end of an output");
  }

  void a_write_just_outside_a_buffer_fails_data() {
    QTest::addColumn<int>("buffer");
    QTest::addColumn<int>("offset");
    QTest::addColumn<QString>("words");
    QTest::newRow("past the output") << 1 << 4 * 1001 << "4 bytes after the end of an output";
    QTest::newRow("far past it") << 1 << 4 * 1001 + 4092 << "4 bytes after the end of an output";
    QTest::newRow("before the input") << 0 << -4 << "4 bytes before the start of an input";
    QTest::newRow("past the scratch") << 2 << 12 << "4 bytes after the end of its working memory";
  }
  void a_write_just_outside_a_buffer_fails() {
    QFETCH(int, buffer);
    QFETCH(int, offset);
    QFETCH(QString, words);
    if (device().info().backend() == Backend::opencl) QSKIP("OpenCL's host cannot write outside a buffer");
    const Settings settings{{"n", "1001"}};
    const Record record = run_altered("scan", settings, [&](Kernel kernel) {
      kernel.prepare = [&, prepare = kernel.prepare](Device& device, const Problem& problem,
                                                     Buffers& buffers) {
        Launch launch = prepare(device, problem, buffers);
        launch.after = [&, &target = buffer == 2 ? buffers.scratch(12) : buffers[buffer]](Steps&) {
          device.upload(device.part(target, offset, 4), "oops", 4);
        };
        return launch;
      };
      return kernel;
    });
    QCOMPARE(record.verdict.summary(), "Wrong result: the kernel wrote " + words.toStdString());
    VERIFY_PASSED(run("scan", settings));  // the next kernel is not blamed
  }

  void an_unstable_sort_fails() {
    const auto exchange_first_two = [](Array& array) {
      std::swap(array.writable<std::uint32_t>()[0], array.writable<std::uint32_t>()[1]);
    };
    for (const char* n : {"1000", "2^21+1"}) {
      QVERIFY(!passes("sort", {{"n", n}, {"distribution", "digits"}, {"pairs", "true"}}, Moment::after, 3,
                      exchange_first_two));
    }
    QVERIFY(!passes("sort", {{"values", "0,-0"}, {"type", "f32"}}, Moment::after, 1, exchange_first_two));
  }

  void a_dropped_tile_fails_at_a_large_size() {
    const auto drop_near_the_end = [](Index tile) {
      return [tile](Array& input) {
        std::fill_n(input.writable<float>() + input.size() - 3 * tile, tile, 0.0F);
      };
    };
    const bool gpu = device().info().is_gpu;
    const Settings elements{{"n", gpu ? "2^28" : "2^25"}};
    QVERIFY(!passes("reduce", elements, Moment::before, 0, drop_near_the_end(1024)));
    QVERIFY(!passes("scan", elements, Moment::before, 0, drop_near_the_end(1024)));
    QVERIFY(!passes("gemm", {{"size", gpu ? "4096" : "1024"}}, Moment::before, 0, drop_near_the_end(8)));
    QVERIFY(!passes("gemm", {{"size", gpu ? "4096" : "704"}, {"type", "bf16"}}, Moment::before, 0,
                    [](Array& input) {
                      std::fill_n(input.writable<std::uint8_t>() + input.size() - 96, 32, 0);  // 16 elements
                    }));
  }
};

QTEST_GUILESS_MAIN(CheckingTest)
#include "checking_test.moc"
