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
    }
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
    QCOMPARE(driver.result().size(), 64U);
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
