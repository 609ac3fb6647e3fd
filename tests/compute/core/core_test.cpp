#include <cmath>

#include "compute/backends/backends.h"
#include "compute/backends/cpu/cpu_device.h"
#include "compute/core/random.h"
#include "compute/core/sampling.h"
#include "compute/core/text.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class CoreTest : public QObject {
  Q_OBJECT

  static bool passes(double actual, double expected, double tolerance) {
    Comparison comparison;
    comparison.add(0, actual, expected, tolerance);
    return comparison.verdict("").passed;
  }

 private slots:
  void quartiles_interpolate() {
    const Statistics statistics = summarise({4, 1, 100, 3, 2, 5});
    QCOMPARE(statistics.samples, 6);
    QCOMPARE(statistics.min_ms, 1.0);
    QCOMPARE(statistics.q1_ms, 2.25);
    QCOMPARE(statistics.median_ms, 3.5);
    QCOMPARE(statistics.q3_ms, 4.75);
    QCOMPARE(summarise({7}).q3_ms, 7.0);
  }

  void a_difference_within_the_noise_is_a_tie() {
    const auto around = [](double median, double reach) {
      return summarise({median - 2 * reach, median, median + 2 * reach});
    };
    QCOMPARE(compare_times(around(8, 0.1), around(10, 0.1)), "faster by 25%");
    QCOMPARE(compare_times(around(15, 0.1), around(10, 0.1)), "slower by 50%");
    QCOMPARE(compare_times(around(8, 1.1), around(10, 1.1)), "within noise");
    QCOMPARE(compare_times(around(400, 395), around(10, 1)), "too noisy to tell");
    QCOMPARE(compare_times(around(25, 0.1), around(10, 0.1)), "slower by a factor of 2.5");
    QCOMPARE(compare_times(around(1, 0.1), around(775.8, 0.1)), "faster by a factor of 776");
    QCOMPARE(compare_times(around(10.2, 0), around(10, 0)), "within noise");
    QCOMPARE(compare_times(around(10.4, 0), around(10, 0)), "slower by 4%");
  }

  void wide_quartiles_are_noisy_but_an_outlier_is_not() {
    QVERIFY(!is_noisy(summarise({1, 1.01, 0.99, 1, 50})));
    QVERIFY(is_noisy(summarise({0.8, 0.9, 1, 1.1, 1.2})));
    QVERIFY(is_noisy(summarise({1, 1})));
  }

  void only_a_lasting_slowdown_counts_as_throttling() {
    std::vector<double> samples(30, 1.0);
    samples.back() = 9;
    QVERIFY(!slowed_down(samples));
    std::fill(samples.begin() + 18, samples.end(), 1.2);
    QVERIFY(slowed_down(samples));
    std::ranges::reverse(samples);
    QVERIFY(!slowed_down(samples));
  }

  void a_stall_keeps_the_launch_out_of_the_time() {
    // It runs each launch in 5 µs, but its clock also counts any wait for the host.
    struct IdleGpu : CpuDevice {
      double busy_ms = 0;
      void stall(double milliseconds) override { busy_ms = milliseconds; }
      std::optional<double> clock_share() override { return 0.5; }
      double time(const std::function<void()>& enqueue) override {
        return std::max(0.0, host_time_ms(enqueue) - std::exchange(busy_ms, 0)) + 0.005;
      }
    } gpu;
    const Launch launch{[](Steps&) {
      for (const Stopwatch launching; launching.elapsed_ms() < 0.1;) {
      }
    }};
    std::size_t prepared = 0;
    const Samples hidden = take_samples(gpu, launch, {[&] { ++prepared; }, true});
    QCOMPARE(summarise(hidden.times_ms).median_ms, 0.005);
    QCOMPARE(prepared, hidden.times_ms.size());
    QCOMPARE(hidden.clock_share, 0.5);
    QVERIFY(summarise(take_samples(gpu, launch, {[] {}, false}).times_ms).median_ms > 0.1);
  }

  void sampling_ends_when_the_noise_settles_or_time_is_up() {
    const std::vector<double> steady(30, 1.0);
    std::vector<double> noisy(30);
    for (std::size_t i = 0; i < noisy.size(); ++i) noisy[i] = 1.0 + static_cast<double>(i % 3);
    QVERIFY(enough_samples(steady, 100, 1000));
    QVERIFY(!enough_samples(steady, 10, 1000));
    QVERIFY(!enough_samples(noisy, 100, 1000));
    QVERIFY(enough_samples(noisy, 1000, 1000));
    QVERIFY(enough_samples(noisy, 100, 100));
    QVERIFY(!enough_samples({5000, 5000}, 10000, 1000));
  }

  void only_the_references_own_nan_and_infinity_pass() {
    QVERIFY(passes(NAN, NAN, 0));
    QVERIFY(passes(INFINITY, INFINITY, 0));
    QVERIFY(passes(1.5, 1, 0.5));
    QVERIFY(!passes(1.6, 1, 0.5));
    QVERIFY(!passes(NAN, 1, INFINITY));
    QVERIFY(!passes(1, NAN, INFINITY));
    QVERIFY(!passes(1, INFINITY, INFINITY));
    QVERIFY(!passes(-INFINITY, INFINITY, INFINITY));
    QVERIFY(!passes(2, 1, NAN));
  }

  void a_verdict_names_the_worst_wrong_element() {
    const Verdict verdict =
        compare_in_chunks(1000, 10, {}, [](Comparison& comparison, Index begin, Index end) {
          for (Index i = begin; i < end; ++i) comparison.add(i, i == 250 || i == 731 ? i : 0, 0, 1);
        }).verdict("");
    QCOMPARE(verdict.fault, "element 731 is 731 and should be 0 (2 of 1,000 wrong)");
    QCOMPARE(verdict.max_error, 731.0);
  }

  // Timing CSVs and scripts store seeds, so these must never change. Worked out apart, in Python.
  void a_seed_gives_the_same_values_everywhere() {
    QCOMPARE(Random(1, 0).bits(0), 0xB18A02F46D8D86C3UL);
    QCOMPARE(numbers_of(generate(ElementType::i32, {6}, Distribution::digits, Random(7, 2), {})),
             (Numbers{5, 6, 3, 0, 2, 8}));
  }

  void normal_values_have_unit_variance() {
    Terms terms;
    double sum = 0;
    for (const double value :
         numbers_of(generate(ElementType::f64, {100'000}, Distribution::normal, Random(1, 0), {}))) {
      terms.add(value);
      sum += value;
    }
    QVERIFY(std::abs(sum / 1e5) < 0.02);
    QVERIFY(std::abs(terms.square_sum / 1e5 - 1) < 0.02);
  }

  void an_envelope_keeps_every_peak() {
    std::vector<float> values(10'000, 1);
    values[5] = -3;
    values[5000] = 9;
    values[7000] = NAN;
    const Envelope envelope(Array::of(values), {});
    QCOMPARE(envelope.extent(0, 10'000).low, -3.0);
    QCOMPARE(envelope.extent(6, 9999).low, 1.0);
    QCOMPARE(envelope.extent(6, 9999).high, 9.0);
    QCOMPARE(envelope.extent(5001, 10'000).high, 1.0);
    QVERIFY(envelope.extent(7000, 7001).empty());
  }

  void figures_are_rounded_with_their_units() {
    QCOMPARE(format_time(0.0124), "12.4 µs");
    QCOMPARE(format_time(0.9996), "1 ms");
    QCOMPARE(format_si(2.9e12, "B/s"), "2.9 TB/s");
    QCOMPARE(format_si(5.1e13, "FLOP/s"), "51 TFLOP/s");
    QCOMPARE(format_si(1.11e11, "options/s"), "111 G options/s");
    QCOMPARE(format_bytes(1023), "1023 B");
    QCOMPARE(format_bytes(0x1.8p30), "1.5 GiB");
    QCOMPARE(format_count(-1048576), "-1,048,576");
  }

  void a_problem_that_cannot_fit_is_refused_before_allocating() {
    const Setup setup = setup_of("scan", {{"n", "2^20"}, {"type", "f64"}});
    DeviceInfo device{.id = "small:0", .memory_bytes = 1 << 20, .largest_buffer_bytes = 1 << 20};
    const auto refusal = [&] {
      return refusal_of([&] { require_capacity(*setup.problem, device, device.memory_bytes); });
    };
    VERIFY_CONTAINS(refusal(), "need 16 MiB, but small:0 has room for 1 MiB");
    device.memory_bytes = 1 << 30;
    VERIFY_CONTAINS(refusal(), "one buffer needs 8 MiB");
    device.largest_buffer_bytes = 1 << 30;
    QCOMPARE(refusal(), "");
    device.has_doubles = false;
    VERIFY_CONTAINS(refusal(), "no double precision");
  }

  void a_missing_device_is_never_replaced_by_another() {
    Backends backends = standard_backends();
    for (BackendLoader& backend : std::span(backends).first(2))
      backend.open = [](Kernels&, Devices&) { throw DeviceError("unplugged"); };
    Machine machine(backends);
    QCOMPARE(machine.device({}).info().id, "cpu");
    QVERIFY_THROWS_EXCEPTION(DeviceError, machine.device("cuda"));
    QVERIFY_THROWS_EXCEPTION(DeviceError, machine.device("cpu:1"));
    QCOMPARE(machine.inventory().missing.at(1).reason, "unplugged");
    QCOMPARE(machine.kernel(setup_of("gemm", {}), machine.device("cpu"), {}).info.name, "openblas");
    QCOMPARE(machine.kernel(setup_of("scan", {}), machine.device("cpu"), "tuned").info.name,
             "reduce-then-scan");
    QCOMPARE(machine.kernel(setup_of("sort", {}), machine.device("cpu"), "tuned").info.name, "radix");
    QCOMPARE(machine.kernel(setup_of("sort", {{"scope", "warp"}}), machine.device("cpu"), "tuned").info.name,
             "bitonic");
  }
};

QTEST_GUILESS_MAIN(CoreTest)
#include "core_test.moc"
