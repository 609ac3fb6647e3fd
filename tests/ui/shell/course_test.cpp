// Takes the course from a first run, as a beginner would.
#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>

#include "tests/support/files.h"
#include "tests/support/rig.h"
#include "tests/support/writer.h"

using namespace gx;
using namespace gx::test;

namespace {

/// What a step must say, worked out by hand, and what it says after the edit that it asks for.
struct Expected {
  QString words;
  /// The right choice, from 1.
  Index choice = 0;
  QString before;
  QString after;
  QString then;
};

const std::map<QString, Expected>& expected() {
  static const std::map<QString, Expected> known{
      {"Threads run in warps", {"It needs 4.", 2}},
      {"Which element is mine?", {"It prints 133", 3}},
      {"Your turn: launch it",
       {"In an exercise", 0, "// Your code goes here.", "add_twice<<<(n + 255) / 256, 256>>>(x, y, n);",
        "✓ Passed."}},
      {"A whole program", {"printed 198"}},
      {"The wrong memory", {"host-pointer", 3}},
      {"More threads than elements",
       {"present: out-of-bounds", 0, "x[i] = i", "if (i < n) x[i] = i", "present: no error"}},
      {"How many threads?", {"It starts 1,152", 3}},
      {"Neighbours", {"They need 4 sectors"}},
      {"A stride", {"touches 32", 3, "* 8", "* 2", "touches 8"}},
      {"Fetch once, and share", {"takes 16 sectors"}},
      {"Everybody must arrive", {"present: barrier", 2}},
      {"Counting together", {"is: race", 2}},
      {"One at a time", {"is now 64"}},
      {"Nothing makes it wait",
       {"present: race", 0, "x[t] = copy", "__syncthreads(); x[t] = copy", "present: no error"}},
      {"Along a row", {"has 0 conflicts"}},
      {"Reading a column", {"992 wavefronts", 3}},
      {"One unused column", {"wastes 992", 0, "tile[32][32]", "tile[32][33]", "wastes 0"}},
      {"Half and half", {"loses 0%", 1}},
      {"A full house", {"of 100%", 0, "256", "768", "of 75%"}},
      {"Tiny blocks", {"allow 50%", 2}},
      {"Shared memory has a price", {"allow 25%", 0, "12288", "6144", "allow 56%"}},
      {"The same cells, over and over", {"read 64 times"}}};
  return known;
}

}  // namespace

class CourseTest : public QObject {
  Q_OBJECT

 private slots:
  void a_first_run_leads_through_every_lesson() {
    Writer writer("gemm");
    writer.window().resume(scratch_path("newcomer"));
    writer.wait_until_idle();
    take_screenshot(writer.window(), "welcome");
    const Settings own = writer.choices().settings().given();
    const auto& classroom = writer.find<ui::Classroom>(nullptr);
    const auto& card = writer.find<QTextBrowser>("step_text");
    const auto text = [&] { return card.toPlainText().simplified(); };
    std::set<QString> met;
    writer.click("start_here");
    for (const QString& path : ui::course_lessons()) {
      writer.wait_for_files();
      QCOMPARE(classroom.lesson()->file.path, path);
      const std::vector<ui::Step> steps = classroom.lesson()->steps;
      QVERIFY(std::ranges::any_of(steps, &ui::Step::is_exercise));
      for (const ui::Step& step : steps) {
        const QString scene = QString("c%1-%2").arg(path.mid(17, 2)).arg(classroom.index() + 1);
        if (classroom.asking()) {
          take_screenshot(writer.window(), scene + "-question");
          QTest::keyClick(writer.window().focusWidget(), Qt::Key_1);
        }
        WindowDriver::wait_until([&] { return !classroom.asking() && !classroom.running(); });
        writer.wait_until_idle();
        take_screenshot(writer.window(), scene);
        const QByteArray all = (step.title + ": " + text() + " " + classroom.page().source).toUtf8();
        QVERIFY2(!classroom.page().strayed && !text().contains(QRegularExpression(R"(\(line \d|…)")), all);
        QVERIFY2(card.verticalScrollBar()->maximum() == 0 && writer.window().size() == QSize(1280, 720), all);
        if (const auto known = expected().find(step.title); known != expected().end()) {
          const Expected& wanted = known->second;
          QVERIFY2(
              text().contains(wanted.words) && classroom.right_choice().value_or(-1) + 1 == wanted.choice,
              all);
          if (!wanted.before.isEmpty()) writer.replace(wanted.before, wanted.after);
          VERIFY_CONTAINS(text(), wanted.then);
          met.insert(step.title);
        }
        writer.click("next_step");
      }
    }
    QCOMPARE(met.size(), expected().size());
    writer.wait_for_files();
    writer.trigger("end_lesson");
    const QList<QAction*> listed = writer.find<QMenu>("lessons").actions();
    QCOMPARE(std::ranges::count_if(listed, [](QAction* each) { return each->text().endsWith("✓"); }), 10);
    QVERIFY(writer.choices().settings().given() == own && writer.choices().device().id == Backend::cpu);
  }

  void the_offer_is_made_until_it_has_an_answer() {
    for (const bool is_offered : {true, false}) {
      WindowDriver driver("scan");
      driver.window().resume(scratch_path("decided"));
      QCOMPARE(driver.window().findChild<QWidget*>("welcome") != nullptr, is_offered);
      driver.wait_until_idle();
      if (is_offered) driver.click("not_now");
    }
  }

  void a_term_has_its_entry_and_the_speaker_has_notes() {
    WindowDriver driver("scan");
    driver.open(scratch_file("terms.lesson", "# A\n## B\nnotes: <b>Smile.\n\nTwo warps.\n## C\n\nEnd."));
    const QTextCursor term = driver.find<QTextBrowser>("step_text").document()->find("warps");
    VERIFY_CONTAINS(term.charFormat().toolTip(), "Warp: A group of 32 threads");
    driver.trigger("show_notes");
    QCOMPARE(driver.find<QTextBrowser>("notes").toPlainText(), "B\n\n<b>Smile.\n\nNext: C");
  }
};

QTEST_MAIN(CourseTest)
#include "course_test.moc"
