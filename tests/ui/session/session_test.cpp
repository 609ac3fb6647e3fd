// Choosing, running and measuring, without a window.
#include "tests/support/session_driver.h"

using namespace gx;
using namespace gx::test;

class SessionTest : public QObject {
  Q_OBJECT

 private slots:
  void the_first_run_waits_for_the_devices() {
    SessionDriver driver;
    driver.choices.change({{"values", "1 2 3"}});
    QCOMPARE(driver.service.orders.size(), 1U);
    driver.service.serve(0);
    QCOMPARE(driver.service.orders.size(), 1U);
    QVERIFY(!driver.preview.up_to_date());
    driver.service.serve(0);
    QVERIFY(driver.preview.up_to_date());
    QCOMPARE(driver.result(), (Numbers{0, 1, 3}));
    QCOMPARE(driver.session.logbook.current()->parameter("n"), "3");
  }

  void an_older_result_shows_on_the_way_but_never_replaces_a_newer_one() {
    SessionDriver driver;
    driver.settle();
    for (const char* values : {"1 1", "2 2", "3 3"}) driver.choices.change({{"values", values}});
    driver.service.serve(0);
    QVERIFY(driver.result() == (Numbers{0, 1}) && !driver.preview.up_to_date());
    driver.service.serve(1);
    driver.service.serve(0);
    QVERIFY(driver.result() == (Numbers{0, 3}) && driver.preview.up_to_date());
  }

  void what_comes_late_for_another_experiment_is_dropped() {
    SessionDriver driver;
    driver.settle();
    for (const char* n : {"5", "many"}) driver.choices.change({{"n", n}});
    driver.choices.open_experiment("sort");
    driver.service.serve(0);
    driver.service.serve(0);
    QVERIFY(!driver.preview.result() && !driver.session.logbook.current());
    QCOMPARE(driver.session.messages.error().message, "");
    QCOMPARE(driver.preview.notice().isEmpty(), false);
    driver.settle();
    QCOMPARE(driver.preview.result()->record.experiment, "sort");
  }

  void without_live_a_change_waits_for_run_or_for_measure() {
    SessionDriver driver;
    driver.settle();
    driver.choices.set_live(false);
    driver.choices.change({{"values", "4 4"}});
    QVERIFY(driver.service.orders.empty());
    VERIFY_CONTAINS(driver.preview.stale_reason(), "Press Run");
    driver.preview.run();
    driver.settle();
    QVERIFY(driver.result() == (Numbers{0, 4}) && driver.preview.stale_reason().isEmpty());
    driver.choices.change({{"values", "5 5"}});
    driver.session.logbook.set_cache(Cache::hot);
    driver.session.measurer.measure(false);
    driver.settle();
    QCOMPARE(driver.result(), (Numbers{0, 5}));
    QVERIFY(driver.session.logbook.current()->timing.measured);
    QCOMPARE(driver.session.logbook.measurements().size(), driver.choices.ladder().size());
  }

  void each_experiment_keeps_its_settings_and_its_kernel() {
    SessionDriver driver;
    driver.settle();
    driver.choices.change({{"values", "7 7"}});
    driver.choices.pick_kernel("blelloch");
    driver.choices.open_experiment("sort");
    QVERIFY(driver.choices.kernel() == KernelChoice());
    driver.choices.open_experiment("scan");
    driver.settle();
    QCOMPARE(driver.result(), (Numbers{0, 7}));
    QCOMPARE(driver.preview.result()->record.kernel.name, "blelloch");
  }

  void the_usual_kernel_runs_on_a_device_that_lacks_the_picked_one() {
    SessionDriver driver;
    driver.settle();
    driver.choices.pick_kernel("cub");
    driver.settle();
    QVERIFY(driver.preview.up_to_date() && driver.choices.kernel() == KernelChoice());
    QCOMPARE(driver.choices.entry("scan").kernel.text(), "cub");
  }

  void a_size_replaces_typed_data_and_keeps_the_other_sizes() {
    SessionDriver driver;
    driver.choices.open_experiment("gemm");
    driver.choices.change({{"a", "1 2 3; 4 5 6; 7 8 9; 0 0 1; 1 0 0"}});
    driver.settle();
    driver.choices.change({{"k", "4"}});
    const Settings& given = driver.choices.settings().given();
    QVERIFY(!given.contains("a") && !given.contains("b"));
    QCOMPARE(given.at("m") + given.at("n") + given.at("k"), "544");
  }

  void a_view_of_steps_picks_a_kernel_that_traces_and_keeps_its_frame() {
    SessionDriver driver;
    driver.settle();
    driver.choices.open_view("steps");
    driver.settle();
    ui::Playback& playback = driver.session.playback;
    QVERIFY(driver.preview.result()->record.kernel.traces);
    QVERIFY(playback.frames() == 4 && playback.frame() == 4);
    playback.pause_at(2);
    driver.choices.change({{"values", "1 1 1 1 1 1 1 1"}});
    driver.settle();
    QCOMPARE(playback.frame(), 2);
    driver.choices.open_tab(static_cast<int>(driver.choices.views().size()));
    QVERIFY(driver.choices.source_is_open() && playback.frames() == 0);
  }

  void a_view_that_needs_more_than_the_result_has_gets_one_more_run() {
    SessionDriver driver;
    driver.settle();
    driver.choices.open_view("drift");
    QVERIFY(driver.choices.view().lacks_extras(*driver.preview.result()));
    QCoreApplication::processEvents();
    QCOMPARE(driver.service.orders.size(), 1U);
    driver.settle();
    QVERIFY(!driver.choices.view().lacks_extras(*driver.preview.result()));
  }

  void a_failure_names_its_parameter_and_leaves_the_last_good_result() {
    SessionDriver driver;
    driver.settle();
    const SharedResult good = driver.preview.result();
    driver.choices.change({{"n", "many"}});
    driver.settle();
    QCOMPARE(driver.session.messages.error().parameter, "n");
    QVERIFY(driver.preview.result() == good && !driver.preview.up_to_date());
    VERIFY_CONTAINS(driver.preview.stale_reason(), "last good");
    driver.choices.change({{"n", "9"}});
    driver.settle();
    QVERIFY(driver.session.messages.error().message.empty() && driver.result().size() == 9);
  }

  void agreeing_to_a_long_run_lasts_until_the_choices_change() {
    SessionDriver driver;
    driver.settle();
    driver.preview.run();
    driver.service.fail({Failure::Kind::too_long, "it would take an hour"});
    driver.session.messages.run_anyway();
    driver.preview.run();
    driver.choices.change({{"n", "9"}});
    std::vector<bool> patient;
    for (const auto& order : driver.service.orders)
      patient.push_back(std::get<Run>(order.requests.at(0)).patient);
    QCOMPARE(patient, (std::vector{true, true, false}));
  }

  void a_long_measurement_is_asked_for_again_as_a_measurement() {
    SessionDriver driver;
    driver.settle();
    driver.session.measurer.measure(true);
    driver.service.fail({Failure::Kind::too_long, "it would take an hour"});
    QVERIFY(driver.preview.up_to_date() && driver.session.messages.error().kind == Failure::Kind::too_long);
    driver.session.messages.run_anyway();
    const auto& again = std::get<Measure>(driver.service.orders.at(0).requests.at(0));
    QVERIFY(again.patient && again.devices == std::vector{DeviceId(Backend::cpu)});
  }

  void stop_says_so_only_if_a_result_is_missing() {
    SessionDriver driver;
    driver.settle();
    driver.session.stop();
    QCOMPARE(driver.preview.stale_reason(), "");
    driver.choices.change({{"n", "9"}});
    driver.session.stop();
    QVERIFY(driver.service.orders.empty());
    VERIFY_CONTAINS(driver.preview.stale_reason(), "Stopped before");
  }

  void a_sweep_leaves_out_the_settings_that_would_contradict_it() {
    SessionDriver driver;
    driver.choices.change({{"values", "1 2"}, {"mode", "inclusive"}});
    const Measure sweep = driver.session.measurer.completed({.sweeps = {"n=8,16"}});
    QVERIFY(!sweep.settings.contains("values") && sweep.settings.at("mode") == "inclusive");
    QVERIFY(driver.choices.settings().given().contains("values"));
  }

  void undo_takes_back_quick_changes_as_one_and_returns_to_their_experiment() {
    SessionDriver driver;
    driver.choices.change({{"values", "1 1"}});
    driver.choices.change({{"mode", "inclusive"}});
    for (const char* values : {"2 2", "3 3"}) driver.choices.change({{"values", values}});
    driver.choices.open_experiment("sort");
    driver.session.history.undo();
    driver.settle();
    QCOMPARE(driver.result(), (Numbers{1, 2}));
    driver.session.history.redo();
    driver.settle();
    QCOMPARE(driver.result(), (Numbers{3, 6}));
  }
};

QTEST_GUILESS_MAIN(SessionTest)
#include "session_test.moc"
