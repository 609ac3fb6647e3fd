// The programs that the Call view copies: each compiles, and prints the result that the window shows.
#include <QProcess>
#include <QStandardPaths>

#include "tests/support/files.h"
#include "tests/support/gemm_example.h"
#include "ui/labs/gemm/call_program.h"

using namespace gx;
using namespace gx::test;

class GemmProgramTest : public BackendTest {
  Q_OBJECT

  /// The standard output of a program that succeeds. Throws with its errors if it does not.
  static QString output_of_command(const QString& program, const QStringList& arguments = {}) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != 0)
      throw std::runtime_error((program + " failed: " + process.readAllStandardError()).toStdString());
    return process.readAllStandardOutput();
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }

  void the_copied_program_gives_the_shown_result_data() {
    QTest::addColumn<Settings>("changes");
    QTest::newRow("a mistake") << Settings{{"mistake", "unswapped"}};
    QTest::newRow("padded, scaled, f64") << Settings{
        {"a", "5 6; 3 0; 7 5"}, {"trans_a", "true"}, {"layout_c", "column"},     {"ldb", "6"},   {"ldc", "3"},
        {"alpha", "0.5"},       {"beta", "2"},       {"distribution", "digits"}, {"type", "f64"}};
    QTest::newRow("transposed first")
        << Settings{{"route", "transpose-first"}, {"lda", "4"}, {"beta", "1"}, {"distribution", "digits"}};
    QTest::newRow("bf16") << Settings{{"a", "5 3 7; 6 0 1.01"}, {"type", "bf16"}};
  }
  void the_copied_program_gives_the_shown_result() {
    QFETCH(Settings, changes);
    const bool cuda = backend() == "cuda";
    const QString compiler = QStandardPaths::findExecutable(cuda ? "nvcc" : "c++");
    if (compiler.isEmpty()) QSKIP("its compiler is not on the PATH");
    const ui::Api host_api = backend() == "cpu" ? ui::Api::cblas : ui::Api::clblast;
    const Setup setup = setup_of("gemm", gemm_example(changes));
    const QString source = ui::call_program(dynamic_cast<const gemm::GemmProblem&>(*setup.problem),
                                            cuda ? ui::Api::cublas : host_api);

    // Its first line says how to build it: "// c++ gemm.cpp -lopenblas".
    QStringList arguments = source.section('\n', 0, 0).split(' ').mid(2);
    arguments[0] = scratch_file(arguments[0], source.toUtf8());
    output_of_command(compiler, arguments << "-o" << scratch_path("gemm"));
    SKIP_MISSING_BACKEND();

    Numbers printed;
    for (const QString& word : output_of_command(scratch_path("gemm")).simplified().split(' '))
      printed.push_back(setup.parameters.word("type") == "f64" ? word.toDouble() : word.toFloat());
    QCOMPARE(printed, output_of(run("gemm", gemm_example(changes)), "c"));
  }
};

QTEST_GUILESS_MAIN(GemmProgramTest)
#include "gemm_program_test.moc"
