// The window with the simulator chosen.
#include <QRegularExpression>
#include <QTabBar>
#include <QTabWidget>

#include "tests/support/files.h"
#include "tests/support/session_driver.h"
#include "tests/support/views.h"
#include "tests/support/window_driver.h"
#include "ui/files/export.h"

using namespace gx;
using namespace gx::test;

class SimulatingTest : public QObject {
  Q_OBJECT

  static Backends cpu_and_simulator() {
    Backends backends = standard_backends();
    std::erase_if(backends, [](const BackendLoader& loader) {
      return loader.backend != Backend::cpu && loader.backend != Backend::sim;
    });
    return backends;
  }
  static QString tabs_of(WindowDriver& driver) {
    const auto& tabs = driver.find<QTabBar>("views");
    QStringList labels;
    for (int tab = 0; tab < tabs.count(); ++tab) {
      if (tabs.isTabVisible(tab)) labels << tabs.tabText(tab) + (tab == tabs.currentIndex() ? "*" : "");
    }
    return labels.join(' ');
  }
  static QString labels_of(WindowDriver& driver) {
    QStringList texts;
    for (const QLabel* label : driver.window().findChildren<QLabel*>())
      texts << (label->isVisible() ? label->text() : "");
    return texts.join('\n');
  }

 private slots:
  void counts_take_the_place_of_times() {
    WindowDriver driver(cpu_and_simulator(), "cpu", "transpose");
    VERIFY_CONTAINS(labels_of(driver), "(one run)");
    driver.pick("device", "Simulator");
    driver.wait_until_idle();
    QCOMPARE(tabs_of(driver), "Matrix* Source");
    driver.click("other_views");
    QCOMPARE(tabs_of(driver), "Counts* Threads Memory Banks Races Side by side Source");
    VERIFY_CONTAINS(labels_of(driver), "no findings");
    QVERIFY(!labels_of(driver).contains("one run"));
    for (const char* name : {"measure", "measure_all"}) {
      QVERIFY(!driver.find<QWidget>(name).isEnabled());
      VERIFY_CONTAINS(driver.find<QWidget>(name).toolTip(), "no times");
    }
    QVERIFY(!driver.find<QWidget>("start_sweep").isEnabled());
    VERIFY_CONTAINS(driver.find<QTabWidget>("timings").tabToolTip(1), "no times");
    driver.window().session().measurer.measure(true);  // as the presenter's key does
    driver.wait_until_idle();
    QVERIFY(driver.logbook().all().empty() && !driver.logbook().current());

    driver.pick("device", "cpu");
    driver.wait_until_idle();
    QCOMPARE(tabs_of(driver), "Matrix* Banks Source");
    QVERIFY(driver.find<QWidget>("measure").isEnabled() && driver.find<QWidget>("start_sweep").isEnabled());
    VERIFY_CONTAINS(labels_of(driver), "(one run)");
  }

  void the_panel_compares_the_kernels_of_one_problem() {
    WindowDriver driver(cpu_and_simulator(), "sim", "transpose");
    for (const char* side : {"rows", "columns"}) driver.type(side, "32");
    driver.wait_until_idle();
    driver.click("count_all");
    driver.wait_until_idle();
    auto& chart = driver.find<ui::FigureWidget>("chart");
    chart.resize(800, 200);
    for (const char* tip : {"naive", "tiled", "conflict-free", "large-tiles",
                            "1,056 wavefronts: 1,024 to load and 32 to store\n992 bank conflicts"})
      QVERIFY2(tips_of(chart).contains(tip), tip);
    QVERIFY(!driver.find<QWidget>("count_all").isVisible());
    driver.type("rows", "33");
    driver.wait_until_idle();
    QVERIFY(tips_of(chart).contains("large-tiles") && !tips_of(chart).contains("naive"));
  }

  void a_long_simulation_shows_progress_and_stops() {
    WindowDriver driver(cpu_and_simulator(), "sim", "gemm");
    ui::Session& session = driver.window().session();
    session.choices.set_settings({{"size", "1024"}});
    WindowDriver::wait_until([&] { return session.messages.error().kind == Failure::Kind::too_long; });
    session.messages.run_anyway();
    WindowDriver::wait_until([&] { return driver.find<QLabel>("activity").text().contains(" left"); });
    driver.click("stop");
    driver.wait_until_idle();
    QVERIFY(!session.preview.up_to_date());
    session.choices.set_settings({{"size", "5"}});
    driver.wait_until_idle();
    QCOMPARE(driver.shown("m"), "5");
    VERIFY_PASSED(*driver.window().result());
  }

  void every_view_of_every_experiment_draws_or_says_why_not() {
    SessionDriver driver(cpu_and_simulator());
    driver.settle();
    driver.choices.pick_device("sim");
    int timed_views = 0;
    for (const Experiment& experiment : all_experiments()) {
      driver.choices.open_experiment(experiment.name);
      driver.settle();
      if (driver.choices.ladder().empty()) {
        VERIFY_CONTAINS(driver.session.messages.error().message.c_str(), "has no kernel for");
        continue;
      }
      for (const ui::View& view : std::vector(driver.choices.views())) {
        driver.choices.open_view(view.name);
        QVERIFY(driver.settles_on(
            [&] { return driver.preview.up_to_date() && !view.lacks_extras(*driver.preview.result()); }));
        VERIFY_PASSED(*driver.preview.result());
        const QString drawing = ui::encode_figure(view.figure(driver.preview.result()), "svg", {});
        QCOMPARE(drawing.contains("compares times"), view.extras.measured);
        QVERIFY2(!drawing.contains(QRegularExpression(R"(\b0 s\b|one run\))")), view.name.c_str());
        timed_views += view.extras.measured ? 1 : 0;
      }
    }
    QVERIFY(timed_views > 0);
  }

  void measuring_on_all_devices_leaves_it_out() {
    SessionDriver driver(cpu_and_simulator());
    driver.settle();
    driver.session.measurer.measure(true);
    driver.settle();
    QVERIFY(!driver.session.logbook.measurements().empty());
    QCOMPARE(driver.session.messages.error().message, "");
    driver.service.find_ceilings();
    QCOMPARE(driver.service.orders.back().requests.size(), 1U);
  }

  void a_lesson_takes_no_numbers_from_it() {
    SessionDriver driver(cpu_and_simulator());
    driver.settle();
    for (const QByteArray kind : {"", "chart: kernels\n"}) {
      driver.choices.pick_device("sim");
      driver.open(scratch_file("timed.lesson", "# A\n## B\nrun: scan n=64\n" + kind + "\nIt took {time}."));
      QCOMPARE(driver.choices.device().id, "cpu");
      const QString time = driver.classroom.page().findings.at("time").text;
      VERIFY_CONTAINS(time, QRegularExpression("[1-9].*s$"));

      driver.choices.pick_device("sim");
      driver.settle();
      QVERIFY(driver.preview.result()->simulation && driver.classroom.page().strayed);
      QCOMPARE(driver.classroom.page().findings.at("time").text, time);
      driver.classroom.end();
    }
  }

  void a_workspace_opens_on_its_counts() {
    const QString path = scratch_path("simulated.gxw");
    SessionDriver saver(cpu_and_simulator());
    saver.settle();
    saver.choices.pick_device("sim");
    saver.choices.open_view("counts");
    saver.workspace.save(path);
    saver.settle();
    for (const bool devices_come_first : {true, false}) {
      SessionDriver opener(cpu_and_simulator());
      if (devices_come_first) opener.settle();
      opener.open(path);
      QCOMPARE(opener.choices.view().name, "counts");
      QVERIFY(opener.preview.result()->simulation && opener.warnings.empty());
    }
  }
};

QTEST_MAIN(SimulatingTest)
#include "simulating_test.moc"
