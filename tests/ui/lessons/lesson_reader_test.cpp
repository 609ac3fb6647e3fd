// Reading a lesson's file.
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"
#include "tests/support/sums_lesson.h"
#include "ui/labs/views.h"
#include "ui/lessons/lesson.h"

using namespace gx;
using namespace gx::test;

class LessonReaderTest : public QObject {
  Q_OBJECT

 private slots:
  void a_fault_names_its_line_data() {
    QTest::addColumn<QString>("right");
    QTest::addColumn<QString>("wrong");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* right, const char* wrong, const char* message) {
      QTest::newRow(message) << right << wrong << message;
    };
    row("# Sums", "Sums", "line 1: a lesson starts with its title");
    row("# Sums\n", "# Sums\nformat: 2\n", "line 2: this program reads lessons up to format 1");
    row("run: reduce values=1,2,3 type=i32\n", "", "line 3: the step needs a line such as");
    row("reduce values=1", "redcue values=1", "line 4: unknown experiment");
    row("3 type=i32", "3 type=i33", "line 4: type");
    row("values=1,2,3", "values=\"1 2", "line 4: a quotation mark is not closed");
    row("values=1,2,3", "values=@absent.csv", "line 4: values: cannot read /class/absent.csv");
    row("controls: values", "control: values", "line 5: unknown key");
    row("controls: values", "controls: valeus", "line 5: unknown reduce parameter");
    row("controls: values", "run: scan", "line 5: run is given twice");
    row("controls: values", "devices: gpu", "line 5: devices needs a chart line");
    row("controls: values", "chart: sweep", "line 5: this chart needs a line");
    row("controls: values\n\n", "controls: values\n", "line 6: this should be \"key: value\"");
    row("is {out.result}, in", "is {tiem}, in", "line 7: unknown fact");
    row("{{brace}", "{brace", "line 7: a brace is not closed");
    row("choice: nine => 9\n", "", "line 11: a prediction needs two");
    row("=> 20", "=> 2 0", "line 13: the choices' values must all be");
    row("What is it?", "Is it {time}?", "line 15: a question comes before the run");
    row("---\n", "", "line 9: the step needs a line of ---");
    row("view: steps", "view: stairs", "line 21: unknown view");
    row("frame: 1", "frame: -1", "line 23: this takes a whole number");
    row("Go on.", "", "line 19: the step lacks its text");
  }

  void a_fault_names_its_line() {
    QFETCH(QString, right);
    QFETCH(QString, wrong);
    QFETCH(QString, message);
    const ui::LessonFile file{"/class/sums.lesson", QString(sums).replace(right, wrong)};
    VERIFY_CONTAINS(refusal_of([&] { ui::read_lesson(file, all_experiments(), ui::views_of); }), message);
  }

  void a_lesson_keeps_its_accents_however_it_was_saved() {
    const QString lesson = QString(sums).replace("Sums", "Größe €").replace("\n", "\r\n");
    const QByteArray utf16(reinterpret_cast<const char*>(lesson.utf16()), 2 * lesson.size());
    for (const QByteArray& bytes :
         std::vector<QByteArray>{"\xEF\xBB\xBF" + lesson.toUtf8(), "\xFF\xFE" + utf16,
                                 QString(lesson).replace(u'€', QChar(0x80)).toLatin1()}) {
      const ui::LessonFile file = ui::load_lesson_file(scratch_file("saved.lesson", bytes));
      QCOMPARE(ui::read_lesson(file, all_experiments(), ui::views_of).title, "Größe €");
    }
  }
};

QTEST_GUILESS_MAIN(LessonReaderTest)
#include "lesson_reader_test.moc"
