#include "app/campaign.h"

#include <thread>

#include "compute/backends/backends.h"
#include "compute/io/sweep.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class CampaignTest : public QObject {
  Q_OBJECT

  static app::Plan plan_of(app::Engine& engine, const std::string& sweep,
                           const std::vector<std::string>& kernels, const char* name = "scan") {
    const Experiment& experiment = *setup_of(name, {}).experiment;
    const std::vector sweeps{parse_sweep(experiment, sweep)};
    return {sweep_points(experiment, {}, sweeps), engine.machine().devices("cpu"), kernels, Cache::hot, 200};
  }

  /// For each point, "ok" or the reason.
  static QStringList outcomes_of(app::Campaign campaign) {
    QStringList outcomes;
    while (!campaign.finished()) {
      const app::Outcome outcome = campaign.step({});
      outcomes << (outcome.record ? "ok" : outcome.omission.reason.c_str());
      if (campaign.progress().done != outcomes.size()) throw std::logic_error("the progress is off");
    }
    return outcomes;
  }

  app::Engine engine_{standard_backends()};

 private slots:
  void a_size_that_does_not_fit_is_dropped_and_the_rest_go_on() {
    const QStringList outcomes =
        outcomes_of({engine_, plan_of(engine_, "size=8,262144,16", {"library"}, "gemm")});
    QVERIFY(outcomes.size() == 3 && outcomes[0] == "ok" && outcomes[2] == "ok");
    VERIFY_CONTAINS(outcomes[1], "GiB");
  }

  void a_slow_kernel_is_dropped_at_larger_sizes_only() {
    app::Engine engine(altered_backends([](Kernel kernel) {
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
    const QStringList outcomes =
        outcomes_of({engine, plan_of(engine, "n=16,65536,8", {"blelloch", "tuned"})});
    QCOMPARE(outcomes.count("ok"), 5);
    VERIFY_CONTAINS(outcomes.at(2), "too slow");
  }

  void a_combination_that_is_no_problem_is_left_out() {
    const Experiment& gemm = *setup_of("gemm", {}).experiment;
    const auto points = [&](const char* sweep) {
      return sweep_points(gemm, {{"m", "8"}, {"n", "8"}, {"lda", "16"}}, {parse_sweep(gemm, sweep)});
    };
    const app::Campaign campaign(engine_,
                                 {points("k=8,32,16"), engine_.machine().devices("cpu"), {"library"}});
    QCOMPARE(campaign.progress().total, 2);
    QCOMPARE(campaign.absentees().at(0).point, "k=32");
    VERIFY_CONTAINS(refusal_of([&] { points("k=32,64"); }), "lda");
  }

  void a_kernel_is_measured_once_under_two_names() {
    QCOMPARE(
        app::Campaign(engine_, plan_of(engine_, "n=1,2", {"tuned", "reduce-then-scan"})).progress().total, 2);
  }

  void a_kernel_that_runs_nowhere_is_an_error() {
    const app::Campaign campaign(engine_, plan_of(engine_, "n=1,2", {"tuned", "blelok"}));
    VERIFY_CONTAINS(refusal_of([&] { campaign.require_every_kernel(); }), "no kernel \"blelok\"");
    QCOMPARE(campaign.absentees().size(), 1U);
  }

  void a_kernel_is_dropped_at_the_points_that_it_refuses() {
    const QStringList outcomes =
        outcomes_of({engine_, plan_of(engine_, "scope=device,warp", {"radix"}, "sort")});
    QCOMPARE(outcomes, (QStringList{"ok", "radix runs at scope=device only"}));
  }
};

QTEST_GUILESS_MAIN(CampaignTest)
#include "campaign_test.moc"
