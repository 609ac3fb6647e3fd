// Workspaces go in and out of the session, without a window.
#include <QDir>

#include "tests/support/files.h"
#include "tests/support/session_driver.h"
#include "tests/support/sums_lesson.h"

using namespace gx;
using namespace gx::test;

class WorkspaceTest : public QObject {
  Q_OBJECT

 private slots:
  void a_saved_session_comes_back_whole() {
    SessionDriver first;
    first.open(scratch_file("class.lesson", sums));
    first.classroom.enter(2);
    first.choices.restore_settings("sort", {{"values", "3 1 2"}});
    first.choices.restore_kernel("sort", "radix");
    first.session.logbook.set_cache(Cache::hot);
    first.session.measurer.measure(false);
    first.settle();
    first.workspace.save(scratch_path("whole.gxw"));
    first.settle();

    SessionDriver second;
    second.choices.change({{"n", "3"}});
    second.open(scratch_path("whole.gxw"));
    QCOMPARE(ui::write_workspace(second.state.current()), contents_of(scratch_path("whole.gxw")));
    QVERIFY(second.classroom.index() == 2 && second.choices.view().name == "steps");
    QCOMPARE(second.choices.entry("sort").kernel.text(), "radix");
    QCOMPARE(second.result(), (Numbers{0, 1, 3, 6}));
    QVERIFY(second.session.logbook.current()->timing.measured && second.warnings.isEmpty());
  }

  void a_missing_device_is_kept_until_the_devices_are_known_and_then_asked_about() {
    SessionDriver driver;
    int questions = 0;
    connect(&driver.state, &ui::SessionState::device_missing, [&] { ++questions; });
    driver.state.restore({.experiment = "sort", .device = "cuda:7", .device_name = "Example GPU"}, "old.gxw");
    QVERIFY(questions == 0 && driver.state.current().device == "cuda:7");
    driver.settle();
    QVERIFY(questions == 1 && driver.state.current().device == "cpu");
  }

  void unsaved_measurements_and_the_undo_steps_go_only_once_that_is_agreed() {
    SessionDriver driver;
    std::function<void()> agree;
    connect(&driver.workspace, &ui::WorkspaceFile::would_discard,
            [&](const QString& /*path*/, const std::function<void()>& answer) { agree = answer; });
    driver.choices.change({{"n", "3"}});
    driver.settle();
    driver.session.logbook.add(driver.session.logbook.current());
    driver.open(scratch_file("other.gxw", ui::write_workspace({.experiment = "sort"})));
    QVERIFY(agree && driver.choices.experiment().name == "scan" && driver.session.history.canUndo());
    agree();
    QVERIFY(driver.session.logbook.measurements().empty() && !driver.session.history.canUndo());
    QCOMPARE(driver.choices.experiment().name, "sort");
  }

  void a_workspace_cannot_name_a_file_that_it_does_not_hold() {
    const ui::Workspace workspace{
        .entries = {
            {"sort", {.settings = {{"values", "@" + scratch_file("private.csv", "1").toStdString()}}}}}};
    VERIFY_CONTAINS(refusal_of([&] { ui::with_data_in(workspace, scratch_path("data")); }), "does not hold");
  }

  void the_last_state_is_on_disk_without_a_close() {
    {
      SessionDriver crashing;
      crashing.keeper.resume(scratch_path("crashing"));
      crashing.settle();
      crashing.choices.change({{"values", "70 80"}});
      QVERIFY(crashing.settles_on(
          [] { return contents_of(scratch_path("crashing/last.gxw")).contains("70 80"); }));
    }
    SessionDriver driver;
    driver.keeper.resume(scratch_path("crashing"));
    driver.settle();
    QCOMPARE(driver.result(), (Numbers{0, 70}));
  }

  void a_file_given_at_the_start_survives_the_restoring() {
    QDir().mkpath(scratch_path("early"));
    scratch_file("early/last.gxw", ui::write_workspace({.experiment = "scan"}));
    SessionDriver driver;
    driver.keeper.resume(scratch_path("early"));
    driver.open(scratch_file("early.csv", "experiment,device,kernel,median_ms\nsort,cpu,a,1\n"));
    QCOMPARE(driver.session.logbook.all().size(), 1U);
  }

  void a_table_with_a_comment_above_it_is_no_lesson() {
    SessionDriver driver;
    driver.open(scratch_file("times.txt", "# My times\nexperiment,device,kernel,median_ms\nsort,cpu,a,1\n"));
    QCOMPARE(driver.session.logbook.recordings().size(), 1U);
  }
};

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "workspace_test.moc"
