// Every kernel at awkward sizes, by way of the command that users run.
#include "compute/labs/experiments.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class VerifyTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void a_case_of_ones_own_replaces_the_others() {
    const Finished verify = run_program("verify gemm size=9 --device " + QString::fromStdString(backend()));
    const auto kernels = targets(setup_of("gemm", {}));
    const auto others = executor().machine().ladder("gemm", device()).size() - kernels.size();
    VERIFY_CONTAINS(verify.out, QString("\n%1 passed, 0 failed, %2 skipped").arg(kernels.size()).arg(others));
  }

  void every_kernel_passes() {
    const Finished verify = run_program("verify --device " + QString::fromStdString(backend()));
    QVERIFY2(verify.status == 0, qPrintable(verify.out + verify.errors));
    const QString said = QString(verify.out).simplified();
    int total = 0;
    for (const Experiment& experiment : all_experiments()) {
      std::map<std::string, int> cases;
      for (const Settings& settings : experiment.verification) {
        for (const Target& target : targets(setup_of(experiment.name, settings)))
          ++cases[target.kernel->info.name];
      }
      for (const KernelInfo& kernel : executor().machine().ladder(experiment.name, device())) {
        const bool unfit = !kernel.lack(device().info()).empty();
        QVERIFY2(cases[kernel.name] > 0 || unfit, kernel.name.c_str());
        const std::string line =
            fmt::format("{} {} {} {} passed, 0 failed, {} skipped", experiment.name, device().info().id,
                        kernel.name, cases[kernel.name], unfit ? 1 : 0);
        QVERIFY2(said.contains(line.c_str()), (line + " is not in\n" + verify.out.toStdString()).c_str());
        total += cases[kernel.name];
      }
    }
    VERIFY_CONTAINS(verify.out, QString("\n%1 passed, 0 failed").arg(total));
  }
};

QTEST_GUILESS_MAIN(VerifyTest)
#include "verify_test.moc"
