#include "compute/engine/engine.h"

#include <fstream>
#include <thread>

#include "compute/backends/backends.h"
#include "compute/core/cache_folder.h"
#include "compute/core/sources.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class EngineTest : public QObject {
  Q_OBJECT

  static Measure sweep_of(const std::string& sweep, const std::vector<KernelChoice>& kernels,
                          const char* experiment = "scan") {
    return {experiment, {}, {Backend::cpu}, kernels, {sweep}, Cache::hot, 200};
  }

  template <class Kind>
  static std::vector<Kind> replies_to(Engine& engine, Request request, const std::stop_token& stop = {}) {
    std::vector<Kind> replies;
    const Cases keep{[&](const Kind& reply) { replies.push_back(reply); }};
    Task task(std::move(request));
    while (engine.step(task, [&](const Reply& reply) { std::visit(keep, reply); }, stop)) {
    }
    return replies;
  }

  /// For each point, "ok" or the reason.
  static QStringList outcomes_of(Engine& engine, const Measure& request) {
    QStringList outcomes;
    for (const Outcome& outcome : replies_to<Outcome>(engine, request))
      outcomes << (outcome.record ? "ok" : outcome.omission.cause.message.c_str());
    return outcomes;
  }

  using Names = std::vector<std::string>;
  static FakeTime takes(double milliseconds) {
    return [=](Index, int) { return milliseconds; };
  }

  Engine engine_{standard_backends()};

 private slots:
  void init() {
    const QString name = QString("cache-%1-%2").arg(QTest::currentTestFunction(), QTest::currentDataTag());
    qputenv("XDG_CACHE_HOME", scratch_path(name).toLocal8Bit());
  }

  void a_run_is_asked_for_by_names_alone() {
    const auto result = engine_.ask<SharedResult>(Run{"scan", {{"values", "3,1,4"}}, "cpu", "tuned"});
    QCOMPARE(output_of(*result, "result"), (Numbers{0, 3, 4}));
    QCOMPARE(result->record.kernel.name, "reduce-then-scan");
    QCOMPARE(result->record.device.backend(), Backend::cpu);
  }

  void an_error_is_a_reply_that_knows_its_kind_and_parameter() {
    const Failure input = replies_to<Failure>(engine_, Run{"scan", {{"n", "many"}}, "cpu"}).at(0);
    QVERIFY(input.kind == Failure::Kind::input && input.parameter == "n");
    QCOMPARE(replies_to<Failure>(engine_, Run{"scan", {}, "cpu:7"}).at(0).kind, Failure::Kind::device);
    QCOMPARE(replies_to<Failure>(engine_, Run{"scan", {}, "cpu", "all"}).at(0).kind,
             Failure::Kind::unsupported);
    const std::stop_source stop;
    stop.request_stop();
    QCOMPARE(replies_to<Failure>(engine_, Run{"scan", {}, "cpu"}, stop.get_token()).at(0).kind,
             Failure::Kind::stopped);
  }

  void a_lost_back_end_is_named_once_whatever_the_message_says() {
    Engine engine(altered_backends([](Kernel kernel) {
      kernel.prepare = [](Device&, const Problem&, Buffers&) -> Launch {
        throw DeviceLost("CUDA and OpenCL");
      };
      return kernel;
    }));
    QCOMPARE(replies_to<BackendLost>(engine, Run{"scan", {}, "cpu"}).at(0).backend, Backend::cpu);
    QVERIFY(replies_to<BackendLost>(engine, Run{"scan", {}, "cpu"}).empty());
    QCOMPARE(replies_to<Failure>(engine, Run{"sort", {}, "cpu"}).at(0).kind, Failure::Kind::device_lost);
  }

  void only_the_last_result_of_a_plan_is_complete() {
    const auto results = replies_to<SharedResult>(
        engine_, Run{"transfer", {{"bytes", "64"}}, "cpu", {}, Extras{.plan = "transfer-methods"}});
    QCOMPARE(results.size(), 3U);
    for (std::size_t i = 0; i < results.size(); ++i)
      QVERIFY(results[i]->variants.size() == i && results[i]->complete == (i == 2));
  }

  void another_request_may_come_between_two_points() {
    Task sweep(sweep_of("n=1,2", {"tuned"}));
    std::vector<Index> done;
    const Cases note{[&](const Progress& progress) { done.push_back(progress.done); },
                     [&](const Outcome& outcome) { VERIFY_PASSED((Result{*outcome.record})); }};
    while (engine_.step(sweep, [&](const Reply& reply) { std::visit(note, reply); }, {}))
      VERIFY_PASSED(*engine_.ask<SharedResult>(Run{"gemm", {}, "cpu"}));
    QCOMPARE(done, (std::vector<Index>{0, 1, 2}));
  }

  void every_kernel_has_its_own_identity_and_a_hash_of_its_source() {
    const std::vector<KernelInfo> kernels = engine_.ask<Inventory>(FindDevices()).kernels;
    std::set<KernelId> ids;
    std::map<std::size_t, std::string> file_by_hash;
    for (const KernelInfo& kernel : kernels) {
      QVERIFY(ids.insert(kernel.id()).second);
      const std::string file = kernel.source_path + " " + kernel.main_source;
      QCOMPARE(file_by_hash.try_emplace(kernel.source_hash, file).first->second, file);
    }
    QVERIFY(file_by_hash.size() > 40);
  }

  void a_textbook_rung_is_one_file_that_includes_nothing_of_ours() {
    std::set<std::string> experiments;
    for (const KernelInfo& kernel : engine_.ask<Inventory>(FindDevices()).kernels) {
      if (!kernel.is_textbook) continue;
      QCOMPARE(source_files_of(kernel).front(), kernel.main_source);
      QVERIFY2(embedded_sources().at(kernel.main_source).find("#include \"") == std::string::npos,
               kernel.main_source.c_str());
      experiments.insert(kernel.experiment);
    }
    QCOMPARE(experiments, (std::set<std::string>{"reduce", "scan", "sort", "histogram", "gemm", "transpose",
                                                 "ldpc-encode", "black-scholes"}));
  }

  void a_size_that_does_not_fit_is_dropped_and_the_rest_go_on() {
    const QStringList outcomes = outcomes_of(engine_, sweep_of("size=8,262144,16", {"library"}, "gemm"));
    QVERIFY(outcomes.size() == 3 && outcomes[0] == "ok" && outcomes[2] == "ok");
    VERIFY_CONTAINS(outcomes[1], "GiB");
  }

  void a_slow_kernel_is_dropped_at_larger_sizes_only() {
    Engine engine(altered_backends([](Kernel kernel) {
      if (kernel.info.name != "blelloch") return kernel;
      kernel.prepare = [prepare = kernel.prepare](Device& device, const Problem& problem, Buffers& buffers) {
        Launch launch = prepare(device, problem, buffers);
        launch.run = [run = launch.run](Steps& steps) {
          std::this_thread::sleep_for(std::chrono::milliseconds(11));
          run(steps);
        };
        return launch;
      };
      return kernel;
    }));
    const QStringList outcomes = outcomes_of(engine, sweep_of("n=16,65536,8", {"blelloch", "tuned"}));
    QCOMPARE(outcomes.count("ok"), 5);
    VERIFY_CONTAINS(outcomes.at(2), "too slow");
  }

  void a_combination_that_is_no_problem_is_left_out() {
    Measure request = sweep_of("k=8,32,16", {"library"}, "gemm");
    request.settings = {{"m", "8"}, {"n", "8"}, {"lda", "16"}};
    QCOMPARE(engine_.ask<Progress>(request).total, 2);
    QCOMPARE(engine_.ask<Omission>(request).point, "k=32");
    request.sweeps = {"k=32,64"};
    VERIFY_CONTAINS(refusal_of([&] { engine_.ask<Progress>(request); }), "lda");
  }

  void a_kernel_is_measured_once_under_two_names() {
    QCOMPARE(outcomes_of(engine_, sweep_of("n=1,2", {"tuned", "reduce-then-scan"})).size(), 2);
  }

  void tuned_is_the_fastest_right_rung_if_that_is_clearly_ahead_data() {
    QTest::addColumn<std::string>("winner");
    QTest::addColumn<FakeRungs>("rungs");
    const auto add = [](const char* row, const char* winner, const FakeRungs& rungs) {
      QTest::newRow(row) << std::string(winner) << rungs;
    };
    const auto slow_at_first = [](Index, int runs) { return runs <= 2 ? 1.5 : 1; };
    add("ahead", "low", {{"low", takes(0.94)}, {"middle", takes(0.97)}, {"top", takes(1)}});
    add("a tie", "top", {{"low", takes(0.97)}, {"top", takes(1)}});
    add("a passing stall", "top", {{"low", takes(1.2)}, {"top", slow_at_first}});
    add("wrong", "middle", {{"wrong", takes(0.1)}, {"middle", takes(0.9)}, {"top", takes(1)}});
    add("wrong at the top", "low", {{"low", takes(9)}, {"wrong", takes(1)}});
    add("fails", "top", {{"fails", takes(0.1)}, {"top", takes(1)}});
    add("less accurate", "top", {{"rough", takes(0.1)}, {"top", takes(1)}});
  }
  void tuned_is_the_fastest_right_rung_if_that_is_clearly_ahead() {
    QFETCH(std::string, winner);
    QFETCH(FakeRungs, rungs);
    QCOMPARE(FakeGpu(rungs).measure("n=100"), std::vector{winner});
  }

  void a_winner_is_remembered_for_like_problems_and_no_single_run_races() {
    const FakeRungs rungs{{"low", [](Index n, int) { return n < 2000 ? 0.5 : 2; }}, {"top", takes(1)}};
    FakeGpu first(rungs);
    QCOMPARE(first.run("1000"), "top");
    QVERIFY(first.sizes_run["low"].empty());
    QCOMPARE(first.measure("n=1000,9000"), (Names{"low", "top"}));

    FakeGpu later(rungs);
    QCOMPARE(later.run("1000"), "low");
    QCOMPARE(later.measure("n=1016,9000"), (Names{"low", "top"}));
    QCOMPARE(later.sizes_run["top"], std::vector<Index>{9000});
    QCOMPARE(later.measure("n=1000", {"tuned", "top", "low"}), (Names{"low", "top"}));
    QCOMPARE(FakeGpu(rungs, "Another card").run("1000"), "top");
    QCOMPARE(FakeGpu(rungs, "Card", 7).run("1000"), "top");
  }

  void a_slow_rung_leaves_the_race_at_a_small_size() {
    FakeGpu gpu({{"slow", takes(50)}, {"top", takes(1)}});
    QCOMPARE(gpu.measure("n=2^22"), Names{"top"});
    QCOMPARE(gpu.sizes_run["slow"], std::vector<Index>{1 << 19});
  }

  void a_stopped_race_remembers_nothing() {
    const std::stop_source stop;
    const auto stops = [&](Index, int runs) { return runs == 2 && stop.request_stop() ? 0.4 : 0.5; };
    FakeGpu gpu({{"low", stops}, {"top", takes(1)}});
    QVERIFY_THROWS_EXCEPTION(Stopped, gpu.measure("n=100", {"tuned"}, stop.get_token()));
    QCOMPARE(gpu.run("100"), "top");
  }

  void a_damaged_or_unwritable_cache_only_means_another_race() {
    FakeGpu gpu({{"low", takes(0.5)}, {"top", takes(1)}});
    QCOMPARE(gpu.measure("n=100"), Names{"low"});
    const auto file = std::filesystem::directory_iterator(cache_folder() / "tuned")->path();
    for (const std::string& damage : Names{"", "low", "gone\n", std::string(9999, '\xff')}) {
      std::ofstream(file) << damage;
      QCOMPARE(gpu.run("100"), "top");
    }
    QCOMPARE(gpu.measure("n=100"), Names{"low"});
    QCOMPARE(gpu.run("100"), "low");
    qputenv("XDG_CACHE_HOME", file.c_str());  // no folder can be made under a file
    QCOMPARE(gpu.measure("n=100"), Names{"low"});
  }

  void a_kernel_that_runs_nowhere_is_left_out_or_an_error() {
    Measure request = sweep_of("n=1,2", {"tuned", "blelok"});
    QCOMPARE(replies_to<Omission>(engine_, request).size(), 1U);
    request.needs_every_kernel = true;
    VERIFY_CONTAINS(refusal_of([&] { engine_.ask<Progress>(request); }), "no kernel \"blelok\"");
  }

  void a_kernel_is_dropped_at_the_points_that_it_refuses() {
    QCOMPARE(outcomes_of(engine_, sweep_of("scope=device,warp", {"radix"}, "sort")),
             (QStringList{"ok", "radix runs at scope=device only"}));
  }
};

QTEST_GUILESS_MAIN(EngineTest)
#include "engine_test.moc"
