// Checking a lesson, and writing its handout.
#include <QImage>
#include <QTest>

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"
#include "tests/support/sums_lesson.h"

using namespace gx::test;

class LessonCommandTest : public QObject {
  Q_OBJECT

 private slots:
  void a_fault_that_only_a_run_shows_is_named_and_nothing_is_written() {
    scratch_file("faulty.lesson", sums);
    const Finished check = run_program("lesson faulty.lesson --export faulty.html --device cpu");
    QCOMPARE(check.status, 2);
    VERIFY_CONTAINS(check.errors, "line 17: there is no output nothing");
    QVERIFY(!QFile::exists(scratch_path("faulty.html")));
  }

  void a_handout_has_the_runs_numbers_and_keeps_text_as_text() {
    QImage picture(8, 8, QImage::Format_RGB32);
    picture.fill(Qt::red);
    QVERIFY(picture.save(scratch_path("red.png")));
    scratch_file("sums.lesson", QByteArray(sums).replace(", and {out.nothing}", "") +
                                    "## <script>a</script>\npicture: red.png\nnotes: Whisper.\n\n"
                                    "<script>b</script> [c](javascript:d) ![e](http://localhost/f)\n"
                                    "## Table\n\n| g | h |\n|---|---|\n| 1 | 2 |\n");
    QCOMPARE(run_program("lesson sums.lesson --export sums.html --device cpu").status, 0);
    const QString page = contents_of(scratch_path("sums.html"));
    VERIFY_CONTAINS(page, QRegularExpression("The sum is <span[^>]*>6<"));
    QCOMPARE(page.count("<img src=\"data:image/png"), 4);
    QVERIFY(page.contains("<table") && page.contains("&lt;script&gt;b"));
    for (const char* absent : {"<script", "javascript:", "localhost", "Whisper"})
      QVERIFY2(!page.contains(absent), absent);

    QCOMPARE(run_program("lesson sums.lesson --export notes.html --notes --device cpu").status, 0);
    VERIFY_CONTAINS(contents_of(scratch_path("notes.html")), "Whisper.");
    QCOMPARE(run_program("lesson sums.lesson --export sums.pdf --device cpu").status, 0);
    QCOMPARE(contents_of(scratch_path("sums.pdf")).count("/Subtype /Image"), 4);
    VERIFY_CONTAINS(run_program("lesson sums.lesson --export sums.doc").errors,
                    "end its name in .pdf or .html");
  }

  void a_long_handout_loses_no_page() {
    scratch_file("long.lesson", "# A\n" + QByteArray("## B\npicture: tiles.svg\n\nText.\n").repeated(12));
    QCOMPARE(run_program("lesson long.lesson --export long.pdf").status, 0);
    QCOMPARE(contents_of(scratch_path("long.pdf")).count("/Type /Page\n"), 6);  // two steps fit on each
  }

  void a_lessons_code_runs_only_if_it_is_allowed() {
    scratch_file("code.lesson", "# A\n## B\ncode: b.cu\n\nText.\n```b.cu\nint main() { oops; }\n```\n");
    VERIFY_CONTAINS(run_program("lesson code.lesson").errors, "add --run-code");
    const Finished allowed = run_program("lesson code.lesson --run-code");
    QCOMPARE(allowed.status, 2);
    VERIFY_CONTAINS(allowed.errors, "b.cu:1: error");
  }
};

QTEST_GUILESS_MAIN(LessonCommandTest)
#include "lesson_command_test.moc"
