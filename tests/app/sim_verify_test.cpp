// Our textbook CUDA, checked with no GPU. It is never skipped, since nothing else runs that code in CI.
#include <QRegularExpression>

#include "compute/backends/backends.h"
#include "compute/core/sources.h"
#include "compute/engine/engine.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class SimVerifyTest : public QObject {
  Q_OBJECT

 private slots:
  void every_textbook_rung_passes() {
    const Finished verify = run_program("verify --device sim");
    QVERIFY2(verify.status == 0, qPrintable(verify.out + verify.errors));

    std::set<std::string> checked;
    for (const KernelInfo& kernel : Engine(standard_backends()).ask<Inventory>(FindDevices()).kernels) {
      if (kernel.backend != Backend::sim) continue;
      const QRegularExpression line(
          QString(R"(\b%1 +sim +%2 +(\d+) passed, 0 failed, \d+ skipped \(too large to simulate quickly\))")
              .arg(kernel.experiment.c_str(), kernel.name.c_str()));
      QVERIFY2(line.match(verify.out).captured(1).toInt() >= 8,
               (kernel.name.c_str() + ('\n' + verify.out)).constData());
      checked.insert(kernel.main_source);
    }
    // A textbook rung is a CUDA file that includes nothing of ours.
    std::set<std::string> textbook;
    for (const auto& [path, text] : embedded_sources()) {
      if (path.ends_with(".cu") && text.find("#include \"") == std::string::npos) textbook.emplace(path);
    }
    QVERIFY(textbook.size() >= 21);
    QCOMPARE(checked, textbook);
  }

  void a_large_case_of_ones_own_is_not_skipped() {
    VERIFY_CONTAINS(run_program("verify transpose rows=301 columns=299 --device sim").out,
                    "\n4 passed, 0 failed, 0 skipped");
  }

  // Zeros over zeros leave the answer right, but the simulator takes a fill for memory never written.
  void an_error_fails_a_case_whose_answer_is_right() {
    Engine engine(altered_backends([](Kernel kernel) {
      kernel.prepare = [prepare = kernel.prepare](Device& device, const Problem& problem, Buffers& buffers) {
        Launch launch = prepare(device, problem, buffers);
        launch.run = [&, run = launch.run](Steps& steps) { device.fill(buffers[0], 0), run(steps); };
        return launch;
      };
      return kernel;
    }));
    const auto verdict_on = [&](const char* device) {
      return std::get<Verdict>(
          engine.ask<Checked>(Verify{"transpose", Settings{{"a", "0 0; 0 0"}}, device}).answer);
    };
    QVERIFY(verdict_on("cpu").passed);
    const Verdict verdict = verdict_on("sim");
    QVERIFY(!verdict.passed);
    VERIFY_CONTAINS(verdict.fault.c_str(), QRegularExpression(R"(\.cu:\d+: error: uninitialised)"));
  }
};

QTEST_GUILESS_MAIN(SimVerifyTest)
#include "sim_verify_test.moc"
