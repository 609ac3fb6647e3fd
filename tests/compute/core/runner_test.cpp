#include "compute/core/sources.h"
#include "compute/labs/experiments.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class RunnerTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void a_measurement_has_ordered_quartiles() {
    const Setup setup = setup_of("transfer", {{"bytes", "2^20"}});
    for (const Cache cache : {Cache::cold, Cache::hot}) {
      const Record record =
          executor()
              .run(setup, executor().target(setup, backend(), {}), {.measure = true, .cache = cache})
              .record;
      const Statistics& kernel = record.timing.kernel;
      QVERIFY(record.timing.measured && record.timing.cache == cache && kernel.samples >= 3);
      QVERIFY(0 < kernel.min_ms && kernel.min_ms <= kernel.q1_ms && kernel.q1_ms <= kernel.median_ms &&
              kernel.median_ms <= kernel.q3_ms);
      QCOMPARE(record.per_second(record.cost.bytes).value_or(0), 0x1p21 / kernel.median_ms * 1000);
    }
  }

  void a_measurement_has_its_samples_ceilings_and_footprint() {
    const Setup setup = setup_of("gemm", {{"size", "64"}, {"type", "f32"}});
    executor().measure_ceilings_for(setup, executor().target(setup, backend(), "naive"), {});
    const std::string kernel = backend() == "cpu" ? "naive" : "shared-tiles";
    const Record record =
        executor().run(setup, executor().target(setup, backend(), kernel), {.measure = true}).record;
    QCOMPARE(summarise(numbers_of(record.timing.samples_ms)).median_ms, record.timing.kernel.median_ms);
    QVERIFY(record.copy_bandwidth > 0 && record.peak_flops > 0);
    QCOMPARE(record.footprints.size(), backend() == "cpu" ? 0U : 1U);
    for (const Footprint& footprint : record.footprints) {
      QCOMPARE(footprint.group_size, 256);
      QVERIFY(footprint.shared_bytes >= 8192 || !device().info().is_gpu);
      QCOMPARE(footprint.registers > 0 && footprint.occupancy > 0, backend() == "cuda");
    }
    VERIFY_PASSED(executor().run(setup, executor().target(setup, backend(), kernel), {}));
  }

  void inputs_are_kept_and_earlier_results_stay_as_they_were() {
    const Result first = run("scan", {{"n", "1000"}});
    const Numbers before = output_of(first, "result");
    const Result again = run("scan", {{"n", "1000"}}, "hillis-steele");
    QCOMPARE(again.arrays[0].data(), first.arrays[0].data());
    QVERIFY(output_of(run("scan", {{"n", "1000"}, {"seed", "2"}}), "result") != before);
    QCOMPARE(output_of(first, "result"), before);
  }

  void a_stopped_run_leaves_the_device_usable() {
    run("scan", {});  // so that the inputs below are not left over from the last back end
    const Setup setup = setup_of("gemm", {{"size", "64"}});
    const Target target = executor().target(setup, backend(), "naive");
    for (const char* phase :
         {"Making", backend() == "cpu" ? "Preparing" : "Compiling", "Running", "Checking", "Measuring"}) {
      std::stop_source source;
      const auto stop_in_phase = [&](const std::string& activity) {
        if (activity.starts_with(phase)) source.request_stop();
      };
      QVERIFY_THROWS_EXCEPTION(
          Stopped, executor().run(setup, target,
                                  {.measure = true, .stop = source.get_token(), .progress = stop_in_phase}));
    }
    VERIFY_PASSED(executor().run(setup, target, {}));
  }

  void long_work_is_cut_into_slices_that_cover_it() {
    std::stop_source source;
    Steps steps(device(), source.get_token());
    device().activate();
    const Index size = Steps::slice_size(device(), 1e8);
    std::vector<Index> edges;
    steps.in_slices(2 * size + 1, 1e8,
                    [&](Index begin, Index count) { edges.insert(edges.end(), {begin, begin + count}); });
    QCOMPARE(edges, (std::vector<Index>{0, size, size, 2 * size, 2 * size, 2 * size + 1}));
    QVERIFY_THROWS_EXCEPTION(Stopped,
                             steps.in_slices(2 * size, 1e8, [&](Index, Index) { source.request_stop(); }));
  }

  void every_experiment_has_kernels_with_their_source() {
    for (const Experiment& experiment : all_experiments()) {
      const auto ladder = executor().machine().ladder(experiment.name, device());
      QVERIFY2(!ladder.empty(), experiment.name.c_str());
      for (const KernelInfo& kernel : ladder) {
        QVERIFY(kernel.idea.ends_with('.'));
        QVERIFY2(!source_files_of(kernel).empty(), kernel.source_path.c_str());
      }
    }
  }
};

QTEST_GUILESS_MAIN(RunnerTest)
#include "runner_test.moc"
