// The test starts itself as a window whose driver never returns, and which is closed meanwhile.
#include <QApplication>
#include <QProcess>

#include <thread>

#include "app/window/window.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

namespace {

constexpr const char* window_variable = "HUNG_DRIVER_TEST_IS_THE_WINDOW";

void close_the_window_and_hang(Kernels& /*kernels*/, Devices& /*devices*/) {
  QMetaObject::invokeMethod(QApplication::instance(), &QApplication::closeAllWindows, Qt::QueuedConnection);
  std::this_thread::sleep_for(std::chrono::hours(1));
}

}  // namespace

class HungDriverTest : public QObject {
  Q_OBJECT

 private slots:
  void closing_the_window_ends_the_program() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(window_variable, "1");
    environment.insert("XDG_DATA_HOME", scratch_path("data"));
    QProcess window;
    window.setProcessEnvironment(environment);
    window.start(QCoreApplication::applicationFilePath(), {});
    QVERIFY2(window.waitForFinished(60'000), "it is still waiting for the driver");
    QCOMPARE(window.exitStatus(), QProcess::NormalExit);
    QCOMPARE(window.exitCode(), 0);
    VERIFY_CONTAINS(window.readAllStandardError(), "driver does not answer");
    VERIFY_CONTAINS(contents_of(scratch_path("data/gpu-explorer/last.gxw")), "gemm");
  }
};

int main(int argc, char** argv) {
  if (qEnvironmentVariableIsSet(window_variable))
    return app::run_window(argc, argv, {{Backend::cpu, close_the_window_and_hang}});
  const QCoreApplication application(argc, argv);
  HungDriverTest test;
  return QTest::qExec(&test, argc, argv);
}

#include "hung_driver_test.moc"
