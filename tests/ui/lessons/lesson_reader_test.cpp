// Reading a lesson's file.
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"
#include "tests/support/sums_lesson.h"
#include "ui/labs/views.h"
#include "ui/lessons/glossary.h"
#include "ui/lessons/materials.h"
#include "ui/lessons/prose.h"
#include "ui/lessons/received_lesson.h"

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
    row("is {out.result}, in", "is {count.sectors}, in", "line 7: count.sectors needs \"device: sim\"");
    row("controls: values\n\nThe sum is", "device: sim\n\n{time}", "line 7: the simulator has no times");
    row("controls: values\n\nThe sum is", "device: sim\n\n{count.sector}", "line 7: unknown count");
    row("controls: values", "picture: a.png", "line 5: picture does not go with a run");
    const char* keys = "run: reduce values=1,2,3 type=i32\ncontrols: values";
    row(keys, "notes: a\nnotes: b", "line 7: a step that runs nothing has no facts");
    row(keys, "picture: absent.png", "line 4: cannot read /class/absent.png");
    row(keys, "code: absent.cu", "line 4: cannot read /class/absent.cu");
    row(keys, "exercise: vector-ad", "line 4: there is no exercise");
    row(keys, "exercise: vector-add\nview: memory", "line 5: view does not go with exercise");
    row(keys, "source: gemm/cuda/naive.cu\nmark: 900", "line 5: the code has no lines 900");
    row(keys, "source: gemm/cuda/naive.cu\nmark: goto", "line 5: no line of the code has");
  }

  void a_fault_names_its_line() {
    QFETCH(QString, right);
    QFETCH(QString, wrong);
    QFETCH(QString, message);
    const ui::LessonFile file{"/class/sums.lesson", QString(sums).replace(right, wrong)};
    VERIFY_CONTAINS(refusal_of([&] { ui::read_lesson(file, all_experiments(), ui::views_of); }), message);
  }

  void braces_in_code_are_plain_data() {
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("shown");
    for (const char* code : {"if (i < n) { x[i] = 0; }", "int a[1][1] = {{1}};", "void f() {\n}", "{"})
      QTest::newRow(code) << code << code;
    QTest::newRow("doubled") << "f({{});" << "f({});";
    QTest::newRow("a fact") << "n = {param.n};" << "n = 8;";
  }

  void braces_in_code_are_plain() {
    QFETCH(QString, code);
    QFETCH(QString, shown);
    const ui::LessonFile file{"", "# A\n## B\nrun: scan n=8\n\n```\n" + code + "\n```"};
    const ui::Step step = ui::read_lesson(file, all_experiments(), ui::views_of).steps.front();
    const ui::Prose prose{step.text, ui::Findings{{"param.n", {true, "8"}}}};
    QCOMPARE(prose.lay_out()->toPlainText().trimmed(), shown);
  }

  void a_text_may_start_like_a_key() {
    const ui::LessonFile file{"", "# A\n## B\n\nNote: this is text.\n## C\n\nRun: scan\n\nText."};
    const std::vector<ui::Step> steps = ui::read_lesson(file, all_experiments(), ui::views_of).steps;
    QVERIFY(steps[0].is_text_alone() && steps[0].text.startsWith("Note:") && steps[1].has_experiment());
  }

  void marks_go_by_number_or_by_text() {
    QCOMPARE(ui::marked_lines("a\nb\nc\nab", "1-2, 4"), std::set({1, 2, 4}));
    QCOMPARE(ui::marked_lines("a\nb\nc\nab", "b"), std::set({2, 4}));
  }

  void a_received_lesson_lists_every_file_that_it_would_read() {
    const ui::ReceivedLesson received(
        {":/lessons/x.lesson",
         "# A\nnext: /n\n## B\npicture: /p\n## C\nsource: /s\n## D\ncode: /c.cu\n## E\nexercise: /e\n"
         "## F\nexercise: vector-add\n## G\ncode: own.cu\n\n```own.cu\n```\n## H\npicture: tiles.svg"});
    QCOMPARE(received.reads, QStringList({"/n", "/p", "/s", "/c.cu", "/e"}));
  }

  void a_term_gets_the_entry_of_its_own_subject() {
    const auto entries = [](const QString& lab, bool is_stressed) {
      QStringList words;
      for (const ui::Mention& mention : ui::terms_in("Blocks call on shared memory", lab, is_stressed))
        words << mention.entry.section(':', 0, 0);
      return words.join("; ");
    };
    QCOMPARE(entries("", false), "Block; Shared memory");
    QCOMPARE(entries("Options", false), "Block; Call, put; Shared memory");
    QCOMPARE(entries("5G LDPC", false), "");
    QCOMPARE(entries("", true), "Block; Call, put; Shared memory");
  }

  void noisy_times_give_no_exact_ratio() {
    const auto ratio = [](double spread) {
      ui::Evidence evidence;
      for (const auto& [name, time] : {std::pair("slow", 4.0), {"fast", 1.0}}) {
        Record record{.kernel = {.name = name}};
        record.verdict.passed = record.timing.measured = true;
        record.timing.kernel = {50, time, time * (1 - spread), time * (1 + spread)};
        evidence.records.push_back(std::make_shared<const Record>(record));
      }
      return find_fact(
                 ui::parse_fact("time slow / time fast", all_experiments().data(), ui::FactSource::chart),
                 evidence)
          .text;
    };
    QCOMPARE(ratio(0.01), "4×");
    QCOMPARE(ratio(0.1), "3.3× to 4.9×");
    QCOMPARE(ratio(0.5), "?×");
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

QTEST_MAIN(LessonReaderTest)
#include "lesson_reader_test.moc"
