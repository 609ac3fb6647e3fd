// The reference data's files as users save them, through the command line.
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

#include "compute/io/text/cells.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class SavedFilesTest : public QObject {
  Q_OBJECT

  static Finished run_among_files(const QJsonArray& arguments, const QString& more) {
    const QString folder = reference_path("files/").c_str();
    QString command;
    for (const auto argument : arguments) {
      QString word = argument.toString().replace("=@", "=@" + folder);
      command += '"' + (QFileInfo(folder + word).isFile() ? folder + word : word) + "\" ";
    }
    return run_program(command + more);
  }

  static bool agree(const QJsonValue& found, const QJsonValue& right, double tolerance) {
    // Whole numbers above 2^53 are compared as such.
    if (right.isDouble() && tolerance > 0)
      return found.isDouble() && std::abs(found.toDouble() - right.toDouble()) <= tolerance;
    if (!right.isArray()) return found == right;
    return std::ranges::equal(found.toArray().toVariantList(), right.toArray().toVariantList(),
                              [=](const QVariant& a, const QVariant& b) {
                                return agree(QJsonValue::fromVariant(a), QJsonValue::fromVariant(b),
                                             tolerance);
                              });
  }

  static void compare_medians(const QJsonObject& expected) {
    const Finished program = run_among_files(expected["arguments"].toArray(), {});
    const Cells cells = split_saved(program.out.toStdString());
    const QJsonArray medians = expected["median_ms"].toArray();
    QVERIFY2(cells.size() == medians.size() + 1, qPrintable(program.errors));
    const std::vector<std::string> header = cells.row(0).cells;
    const auto column = std::ranges::find(header, "median_ms") - header.begin();
    for (int i = 0; i < medians.size(); ++i)
      QVERIFY(std::abs(std::stod(cells.row(i + 1).cells.at(column)) / medians[i].toDouble() - 1) <
              expected["tolerance"].toDouble());
  }

 private slots:
  void each_gives_its_answer_data() {
    SKIP_WITHOUT_REFERENCE_DATA();
    QTest::addColumn<QJsonObject>("expected");
    const QJsonArray cases =
        QJsonDocument::fromJson(contents_of(reference_path("files/expected.json").c_str())).array();
    QVERIFY(!cases.isEmpty());
    for (const auto each : cases)
      QTest::newRow(qPrintable(each.toObject()["name"].toString())) << each.toObject();
  }
  void each_gives_its_answer() {
    QFETCH(QJsonObject, expected);
    if (expected.contains("median_ms")) return compare_medians(expected);
    Finished program = run_among_files(expected["arguments"].toArray(), "--device cpu --json");
    if (program.status == 2 && expected.contains("or_message")) {
      VERIFY_CONTAINS(program.errors, expected["or_message"].toString());
      // The setting that the message names first, or for comments last, must then give the answer.
      const QString setting = QRegularExpression(R"(comments=false|(?<=give )(?!comments)\w+=\w+)")
                                  .match(program.errors)
                                  .captured();
      program = run_among_files(expected["arguments"].toArray(), setting + " --device cpu --json");
    }
    QVERIFY2(program.status == 0, qPrintable(program.errors));
    const QJsonObject right = expected["expect"].toObject();
    for (const QString& name : right.keys())
      QVERIFY2(agree(program.json()["outputs"][name], right[name], expected["tolerance"].toDouble()),
               program.out);
  }

  void standard_error_and_the_json_say_how_a_file_was_read() {
    scratch_file("sales.csv", "Sales\n\nshop,sold\nAyr,16777217\nEly,2\n");
    const Finished program = run_program("run reduce values=@sales.csv --device cpu --json");
    for (const char* part : {"values=@sales.csv: read 2 numbers as i32", "line 1, a title",
                             "line 3, the header", "column 1 (\"shop\")"})
      VERIFY_CONTAINS(program.errors, part);
    const QJsonValue input = program.json()["inputs"]["values"];
    QCOMPARE(input["shape"].toArray(), QJsonArray{2});
    QCOMPARE(input["type"].toString(), "i32");
    QCOMPARE(input["skipped"].toArray().size(), 3);
    for (const char* command : {"bench", "verify"})
      VERIFY_CONTAINS(run_program(QString(command) + " reduce values=@sales.csv --device cpu").errors,
                      "read 2 numbers as i32");
  }
};

QTEST_GUILESS_MAIN(SavedFilesTest)
#include "saved_files_test.moc"
