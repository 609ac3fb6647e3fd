// Every kernel at awkward sizes, by way of the command that users run.
#include <QRegularExpression>

#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx::test;

class VerifyTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void a_case_of_ones_own_replaces_the_others() {
    const Finished verify = run_program("verify gemm size=9 --device " + QString::fromStdString(backend()));
    const auto kernels = targets(setup_of("gemm", {}));
    VERIFY_CONTAINS(verify.out, QString("\n%1 passed, 0 failed").arg(kernels.size()));
  }

  void every_kernel_passes() {
    const Finished verify = run_program("verify --device " + QString::fromStdString(backend()));
    QVERIFY2(verify.status == 0, qPrintable(verify.out + verify.errors));
    QVERIFY(QString(verify.out).contains(QRegularExpression("\n\\d{3,} passed, 0 failed, \\d+ skipped\n$")));
  }
};

QTEST_GUILESS_MAIN(VerifyTest)
#include "verify_test.moc"
