// Whole programs, right and wrong. Our own say in comments what they print, or where their bug is.
#include <QDir>

#include "tests/programs/trace.h"

using namespace gx::test;

namespace {

void add_programs_in(const char* folder) {
  QTest::addColumn<QString>("path");
  const QFileInfoList programs = QDir(QFINDTESTDATA(folder)).entryInfoList({"*.cu"});
  QVERIFY(programs.size() > 40);
  for (const QFileInfo& program : programs)
    QTest::newRow(qPrintable(program.baseName())) << program.filePath();
}

QString sample(const QString& name) {
  return QString::fromStdString(reference_path("programs/" + name.toStdString()));
}

}  // namespace

class SampleProgramsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_right_program_prints_what_it_should_data() { add_programs_in("right"); }
  void a_right_program_prints_what_it_should() {
    QFETCH(const QString, path);
    QString expected;
    for (const auto& line : QRegularExpression("\n// prints: ?(.*)").globalMatch(QString(contents_of(path))))
      expected += line.captured(1) + '\n';
    const Trace trace(path);
    QVERIFY2(trace.finished.status == 0, qPrintable(trace.messages));
    QCOMPARE(trace.printed, expected);
    QCOMPARE(trace.json["exit_code"], 0);
  }

  void a_wrong_program_has_one_finding_data() { add_programs_in("wrong"); }
  void a_wrong_program_has_one_finding() {
    QFETCH(const QString, path);
    const QString source = contents_of(path);
    QStringList fair;
    for (const auto& mark : QRegularExpression(R"(// (error|warning): ([a-z-]+))").globalMatch(source)) {
      fair << QString("%1 %2 %3")
                  .arg(mark.captured(1), mark.captured(2))
                  .arg(source.left(mark.capturedStart()).count('\n') + 1);
    }
    const Trace trace(path);
    QVERIFY2(trace.findings.size() == 1 && fair.contains(trace.findings[0]),
             qPrintable(trace.findings.join(", ") + ": " + trace.messages));
    QCOMPARE(trace.finished.status, trace.findings[0].startsWith("error") ? 1 : 0);
  }

  void the_reference_programs_print_and_count_as_an_h100_did() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const QJsonObject programs = QJsonDocument::fromJson(contents_of(sample("right/expected.json"))).object();
    int counts = 0;
    QStringList far_off;
    for (const QString& name : programs.keys()) {
      const Trace trace(sample("right/" + name));
      QVERIFY2(trace.finished.status == 0, qPrintable(name + ": " + trace.messages));
      QCOMPARE(trace.printed, programs[name]["stdout"].toString());
      const QJsonArray launches = programs[name]["launches"].toArray();
      QCOMPARE(trace.json["launches"].toArray().size(), launches.size());
      for (int i = 0; i < launches.size(); ++i) {
        QJsonObject real = launches[i].toObject();
        QCOMPARE(trace.launch(i).value("kernel"), real.take("kernel"));
        for (const QString& key : real.keys()) {
          const double wanted = real[key].toDouble();
          counts += wanted > 0 ? 1 : 0;
          if (std::abs(trace.launch(i).value(key).toDouble(-1) - wanted) > 0.05 * wanted)
            far_off << name + ' ' + key;
        }
      }
    }
    QVERIFY2(counts > 50 && far_off.size() <= 0.1 * counts, qPrintable(far_off.join(", ")));
  }

  void the_reference_bugs_are_found() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto bugs = reference_rows("programs/wrong/expected.csv");
    QVERIFY(bugs.size() >= 12);
    for (const KnownAnswer& bug : bugs) {
      QStringList fair = QString::fromStdString(bug.at("lines")).trimmed().split(' ');
      for (QString& line : fair) line.prepend(QString("error %1 ").arg(bug.at("kind").c_str()));
      const Trace trace(sample(QString("wrong/") + bug.at("file").c_str()));
      QVERIFY2(trace.findings.size() == 1 && fair.contains(trace.findings[0]),
               qPrintable(bug.at("file").c_str() + trace.messages));
    }
  }
};

QTEST_GUILESS_MAIN(SampleProgramsTest)
#include "sample_programs_test.moc"
