// Each exercise that comes with the program can be solved, and can be got wrong.
#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

#include "compute/exercises/exercise.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx::test;

class ExercisesTest : public QObject {
  Q_OBJECT

 private slots:
  void the_model_passes_and_its_slip_and_the_starter_fail_data() {
    QVERIFY(gx::shipped_exercises().size() >= 36);
    QTest::addColumn<QString>("name");
    for (const auto& [path, name] : gx::shipped_exercises())
      QTest::newRow(name.c_str()) << QString::fromStdString(name);
  }

  /// A model's first line is `// slip: RIGHT => WRONG`.
  void the_model_passes_and_its_slip_and_the_starter_fail() {
    QFETCH(const QString, name);
    const QString model = contents_of(QFINDTESTDATA("../exercises/" + name + ".cu"));
    const QString slip = model.section('\n', 0, 0).section("// slip: ", 1);
    scratch_file("model.cu", model.toUtf8());
    scratch_file("slip.cu",
                 QString(model).replace(slip.section(" =>", 0, 0), slip.section(" =>", 1)).toUtf8());
    scratch_file("starter.cu", run_program("starter " + name).out);

    const Finished run = run_program("grade " + name + " model.cu slip.cu starter.cu --seed 1 --json");
    const QJsonArray files = run.json()["files"].toArray();
    QVERIFY2(files.size() == 3, qPrintable(run.errors));
    QCOMPARE(files[0]["reason"].toString(), "");
    QCOMPARE(files[0]["findings"], QJsonArray());
    for (const QJsonValue& wrong : {files[1], files[2]}) {
      QVERIFY2(wrong["passed"] == false, qPrintable(run.errors));
      QVERIFY2(wrong["findings"][0]["kind"] != "compile", qPrintable(run.errors));
    }
  }
};

QTEST_GUILESS_MAIN(ExercisesTest)
#include "exercises_test.moc"
