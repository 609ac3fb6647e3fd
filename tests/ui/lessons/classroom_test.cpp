// Playing a lesson and presenting, without a window.
#include "tests/support/files.h"
#include "tests/support/session_driver.h"
#include "tests/support/sums_lesson.h"
#include "ui/lessons/study.h"

using namespace gx;
using namespace gx::test;

class ClassroomTest : public QObject {
  Q_OBJECT

  static void teach(SessionDriver& driver, const QByteArray& lesson) {
    driver.open(scratch_file("class.lesson", lesson));
  }
  static QString fact(const SessionDriver& driver, const char* name = "out.result") {
    return driver.classroom.page().findings.at(name).text;
  }

 private slots:
  void a_step_sets_the_session_and_its_facts_follow_the_user() {
    SessionDriver driver;
    driver.choices.set_live(false);
    teach(driver, sums);
    QCOMPARE(driver.choices.experiment().name, "reduce");
    QVERIFY(fact(driver) == "6" && !driver.classroom.page().strayed);
    QCOMPARE(driver.presentation.controls(), std::vector<std::string>{"values"});
    driver.choices.change({{"values", "10 20"}});
    driver.preview.run();
    driver.settle();
    QVERIFY(fact(driver) == "30" && driver.classroom.page().strayed);
    driver.classroom.return_to_step();
    driver.settle();
    QVERIFY(fact(driver) == "6" && !driver.classroom.page().strayed);
  }

  void a_prediction_is_judged_by_the_run_that_follows_it() {
    SessionDriver driver;
    teach(driver, sums);
    for (const auto& [choice, judgement] :
         {std::pair(0, "✗ You chose “nine”"), {1, "✓ twenty, as you predicted"}}) {
      driver.classroom.enter(1);
      QVERIFY(driver.classroom.covering() && driver.service.orders.empty() && !driver.preview.result());
      driver.classroom.predict(choice);
      QVERIFY(!driver.classroom.covering() && !driver.classroom.right_choice());
      driver.settle();
      QVERIFY(driver.classroom.right_choice() == 1);
      VERIFY_CONTAINS(driver.classroom.page().markdown, judgement);
      QCOMPARE(driver.classroom.page().return_label, "Ask again");
      driver.classroom.return_to_step();
    }
  }

  void answers_and_the_users_own_settings_outlive_a_restart() {
    SessionDriver first;
    first.settle();
    first.choices.open_experiment("reduce");
    first.choices.set_settings({{"values", "7 8"}});
    teach(first, sums);
    first.classroom.next();
    first.classroom.predict(0);
    first.settle();
    const ui::Workspace kept = ui::read_workspace(write_workspace(first.state.current()), all_experiments());

    SessionDriver second;
    second.state.restore(kept, "kept");
    second.lessons.restore(kept.lesson, kept.bookmark);
    second.settle();
    VERIFY_CONTAINS(second.classroom.page().markdown, "✗ You chose “nine”");
    for (SessionDriver* driver : {&first, &second}) {
      driver->classroom.end();
      driver->settle();
      QCOMPARE(driver->result(), Numbers{15});
    }
  }

  void code_from_elsewhere_waits_to_be_allowed_and_stays_once_it_is_edited() {
    SessionDriver driver(standard_backends());
    const QByteArray code = "#include <cstdio>\nint main() { printf(\"%d\", 6 * 7); }\n";
    driver.settle();
    const DeviceId device = driver.choices.device().id;
    teach(driver, "# A\n## B\ncode: b.cu\n\n{printed}\n```b.cu\n" + code + "```\n## C\n\nText alone.");
    QVERIFY(fact(driver, "printed") == "…" && !driver.preview.program_run());
    VERIFY_CONTAINS(driver.classroom.page().source, "once you allow it");
    ui::Drafts& drafts = driver.choices.drafts();
    drafts.allow("b.cu");
    driver.settle();
    QCOMPARE(fact(driver, "printed"), "42");
    driver.classroom.next();
    QVERIFY(drafts.all().empty() && !driver.presentation.shows_picture());

    driver.classroom.previous();
    drafts.allow("b.cu");
    drafts.edit("b.cu", QByteArray(code).replace("7", "8").toStdString());
    QVERIFY(driver.settles_on([&] { return fact(driver, "printed") == "48"; }));
    QVERIFY(driver.classroom.page().strayed);
    driver.classroom.next();
    driver.classroom.previous();
    driver.settle();
    QVERIFY(fact(driver, "printed") == "48" && drafts.all().size() == 1);
    driver.classroom.return_to_step();
    QCOMPARE(driver.choices.draft()->source.text(), code.toStdString());
    driver.classroom.end();
    QVERIFY(drafts.find("b.cu") != nullptr && driver.choices.draft() == nullptr);
    QCOMPARE(driver.choices.device().id, device);
  }

  void a_lesson_leads_to_the_next() {
    SessionDriver driver;
    scratch_file("second.lesson", "# Second\n## C\n\nMore.");
    teach(driver, "# First\nnext: second.lesson\n## B\n\nText.");
    QCOMPARE(driver.classroom.page().next_label, "Next lesson");
    driver.presentation.advance(1);
    driver.settle();
    QCOMPARE(driver.classroom.lesson()->title, "Second");
    QCOMPARE(driver.classroom.page().next_label, "Finish");
  }

  void leaving_a_question_runs_the_users_choice_and_gives_nothing_away() {
    SessionDriver driver;
    teach(driver, sums);
    driver.classroom.next();
    driver.choices.open_experiment("sort");
    driver.settle();
    QCOMPARE(driver.preview.result()->record.experiment, "sort");
    QVERIFY(!driver.classroom.covering() && driver.presentation.controls().empty());
    VERIFY_CONTAINS(driver.classroom.page().markdown, "starts with a question");
    driver.classroom.return_to_step();
    QVERIFY(driver.classroom.asking() && driver.choices.experiment().name == "reduce");
  }

  void a_chart_is_measured_for_the_step_alone_and_can_be_stopped() {
    SessionDriver driver;
    teach(driver, "# A\n## B\nrun: scan n=64\nchart: kernels\nkernels: blelloch\ncache: hot\n\nBy {kernel}.");
    QVERIFY(driver.classroom.covering() && driver.session.logbook.measurements().empty());
    QCOMPARE(fact(driver, "kernel"), "blelloch");
    driver.preview.run();
    QVERIFY(driver.classroom.running());
    driver.session.stop();
    QVERIFY(!driver.classroom.running() && fact(driver, "kernel") == "…");
    VERIFY_CONTAINS(driver.classroom.page().source, "Stopped before");
    driver.classroom.end();
    driver.settle();
    QVERIFY(driver.preview.result() && driver.result().size() != 64U);
  }

  void a_result_that_came_behind_another_view_counts() {
    SessionDriver driver;
    teach(driver, sums);
    driver.choices.open_tab(3);
    driver.choices.change({{"values", "40 2"}});
    driver.settle();
    QCOMPARE(fact(driver), "6");
    driver.choices.open_tab(0);
    QCOMPARE(fact(driver), "42");
  }

  void the_cpu_stands_in_for_a_device_without_doubles() {
    Backends backends = standard_backends();
    for (BackendLoader& backend : backends) {
      backend.open = [open = backend.open](Kernels& kernels, Devices& devices) {
        open(kernels, devices);
        for (const auto& device : devices)
          const_cast<DeviceInfo&>(device->info()).has_doubles = device->info().backend() == Backend::cpu;
      };
    }
    SessionDriver driver(backends);
    driver.settle();
    driver.choices.pick_device({Backend::opencl, 0});
    teach(driver, contents_of(QFINDTESTDATA("fixtures/lesson-1.lesson")));
    QCOMPARE(fact(driver), "3.5");
    VERIFY_CONTAINS(driver.classroom.page().source, "since the chosen device has no f64");
  }

  void a_gpu_that_cannot_run_a_step_gives_way_to_the_recording() {
    const ui::Step step =
        ui::read_lesson({"", "# A\n## B\nrun: reduce n=2^28\nchart: kernels\ndevices: gpu\n\nText."},
                        all_experiments(), ui::views_of)
            .steps.front();
    const auto study = [&](Index bytes, bool integrated) {
      const DeviceInfo gpu{.id = "opencl:0",
                           .is_gpu = true,
                           .shares_host_memory = integrated,
                           .memory_bytes = bytes,
                           .largest_buffer_bytes = bytes};
      return ui::Study(step, {.devices = {gpu}}, "cpu");
    };
    QVERIFY(study(Index{8} << 30, false).recorded.empty() && study(Index{8} << 30, false).jobs.size() == 1);
    VERIFY_CONTAINS(study(Index{1} << 30, false).notice,
                    "No graphics card here can run this, so a recording");
    VERIFY_CONTAINS(study(Index{8} << 30, true).notice, "There is no graphics card here, so a recording");
  }

  void a_clicker_goes_through_frames_and_steps() {
    SessionDriver driver;
    teach(driver, sums);
    std::vector<std::pair<int, int>> places;
    for (const int direction : {1, 1, 1, 1, -1, -1}) {
      driver.presentation.advance(direction);
      driver.settle();
      places.emplace_back(driver.classroom.index(), driver.session.playback.frame());
    }
    QVERIFY(places == (std::vector<std::pair<int, int>>{{1, 0}, {1, 0}, {2, 1}, {2, 2}, {2, 1}, {1, 0}}));
  }

  void without_a_lesson_a_clicker_goes_through_every_view_and_back() {
    SessionDriver driver;
    driver.choices.open_experiment(all_experiments().front().name);
    std::vector<std::pair<std::string, int>> places;
    for (const Experiment& experiment : all_experiments()) {
      for (int tab = 0; tab <= std::ssize(ui::views_of(experiment.name)); ++tab)
        places.emplace_back(experiment.name, tab);
    }
    for (const int direction : {1, -1}) {
      for (const auto& [experiment, tab] : places) {
        QVERIFY2(driver.choices.experiment().name == experiment && driver.choices.tab() == tab,
                 experiment.c_str());
        driver.presentation.advance(direction);
      }
      std::ranges::reverse(places);
    }
  }

  void a_projector_shows_controls_and_timings_only_when_they_are_wanted() {
    SessionDriver driver;
    ui::Presentation& presentation = driver.presentation;
    driver.settle();
    presentation.set_presenting(true);
    QVERIFY(!presentation.shows_parameters() && !presentation.shows_timings());
    driver.session.measurer.measure(false);
    QVERIFY(presentation.timings_enlarged());
    driver.session.stop();
    presentation.advance(1);
    QVERIFY(!presentation.shows_timings() && driver.choices.tab() == 0);
    teach(driver, sums);
    QVERIFY(presentation.shows_parameters() && presentation.controls().size() == 1);
    presentation.toggle_all_controls();
    QVERIFY(presentation.shows_parameters() && presentation.controls().empty());
    presentation.advance(1);
    QVERIFY(!presentation.shows_parameters());
  }
};

QTEST_GUILESS_MAIN(ClassroomTest)
#include "classroom_test.moc"
