#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QSlider>
#include <QTabBar>
#include <QTextBlock>

#include "compute/backends/backends.h"
#include "compute/labs/experiments.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/editor/code_pane.h"
#include "ui/widgets/figure_widget.h"

using namespace gx;
using namespace gx::test;

class WindowTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void every_experiment_opens_on_a_checked_example() {
    WindowDriver driver(standard_backends(), backend(), "gemm");
    QCOMPARE(output_of(*driver.window().result(), "memory"), (Numbers{71, 68, 84, 76, 51, 50, 63, 35}));
    for (const Experiment& experiment : all_experiments()) {
      driver.window().open_experiment(experiment.name);
      WindowDriver::wait_until([&] { return driver.window().result() != nullptr; });
      const Record record = driver.window().result()->record;
      QVERIFY(record.experiment == experiment.name &&
              record.device.backend() == DeviceId(backend()).backend());
      VERIFY_CONTAINS(driver.find<QLabel>("verdict").text(), "✓ Matches");
      QCOMPARE(driver.find<ui::FigureWidget>("picture").figure().title, record.title.c_str());
      QCOMPARE(driver.window().size(), QSize(1280, 720));
    }
  }

  void a_moved_slider_brings_the_matching_result() {
    WindowDriver driver(standard_backends(), backend(), "black-scholes");
    for (int step = 0; step < 5; ++step) QTest::keyClick(&driver.control<QSlider>("spot"), Qt::Key_PageUp);
    QCOMPARE(driver.control<QLineEdit>("spot").text(), "120");
    WindowDriver::wait_until([&] { return driver.shown("spot") == "120"; });
    QVERIFY(std::abs(output_of(*driver.window().result(), "call").at(0) - 26.1690) < 1e-3);
  }

  void a_size_slider_replaces_typed_data_and_keeps_the_other_sizes() {
    WindowDriver driver(standard_backends(), backend(), "gemm");
    driver.type("a", "1 2 3; 4 5 6; 7 8 9; 0 0 1; 1 0 0");
    WindowDriver::wait_until([&] { return driver.shown("m") == "5"; });
    QCOMPARE(driver.control<QLineEdit>("m").text(), "5");
    QTest::keyClick(&driver.control<QSlider>("k"), Qt::Key_Right);
    WindowDriver::wait_until([&] { return driver.shown("k") == "4"; });
    QCOMPARE(driver.shown("m") + driver.shown("n") + driver.shown("a") + driver.shown("b"), "54");
    driver.click("reset");
    WindowDriver::wait_until([&] { return driver.shown("m") == "2" && driver.shown("k") == "3"; });
  }

  void an_error_shows_beside_its_cause_and_keeps_the_picture() {
    WindowDriver driver(standard_backends(), backend(), "ldpc-encode");
    const SharedResult good = driver.window().result();
    const auto& message = driver.control<QLabel>("zc", "message");
    driver.type("zc", "100");
    WindowDriver::wait_until([&] { return message.isVisible(); });
    VERIFY_CONTAINS(message.text(), "96 and 104");
    QCOMPARE(driver.window().result(), good);
    VERIFY_CONTAINS(driver.find<QLabel>("verdict").text(), "last good");
    driver.type("zc", "104");
    WindowDriver::wait_until([&] { return driver.shown("zc") == "104"; });
    QVERIFY(!message.isVisible());
  }

  void the_offer_to_restart_goes_once_it_is_taken() {
    WindowDriver driver(standard_backends(), backend(), "scan");
    const QSignalSpy restarts(&driver.window(), &ui::MainWindow::restart_wanted);
    driver.window().session().messages.report({Failure::Kind::device_lost, "it is lost"}, {});
    QVERIFY(driver.find<QLabel>("error").isVisible());
    driver.click("remedy");
    QCOMPARE(restarts.size(), 1);
    QVERIFY(!driver.find<QLabel>("error").isVisible());
  }

  void without_live_a_change_waits_for_run() {
    WindowDriver driver(standard_backends(), backend(), "scan");
    driver.click("live");
    driver.type("n", "50");
    driver.wait_until_idle();
    QCOMPARE(driver.shown("n"), "8");
    driver.click("run");
    WindowDriver::wait_until([&] { return driver.shown("n") == "50"; });
  }

  void the_source_follows_the_kernel() {
    WindowDriver driver(standard_backends(), backend(), "gemm");
    driver.pick("kernel", "naive");
    WindowDriver::wait_until([&] { return driver.window().result()->record.kernel.name == "naive"; });
    auto& tabs = driver.find<QTabBar>("views");
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tabs.count() - 1).center());
    const auto& source = driver.find<ui::CodePane>("source");
    QVERIFY(source.isVisible());
    const std::map<std::string, QString> marks{
        {"cpu", "#pragma omp"}, {"opencl", "__kernel void"}, {"cuda", "__global__ void"}};
    VERIFY_CONTAINS(source.text(), marks.at(backend()));
  }

  void the_steps_tab_picks_a_kernel_that_traces_and_plays_it() {
    WindowDriver driver(standard_backends(), backend(), "scan");
    driver.find<QTabBar>("views").setCurrentIndex(1);
    const auto& picture = driver.find<ui::FigureWidget>("picture");
    WindowDriver::wait_until([&] { return picture.figure().frames == 4; });
    QCOMPARE(picture.viewpoint().frame, 4);
    for (const char* button : {"back", "back", "forward"}) driver.click(button);
    QCOMPARE(picture.viewpoint().frame, 3);
    driver.click("forward");
    driver.click("play");
    QCOMPARE(picture.viewpoint().frame, 0);
    WindowDriver::wait_until([&] { return picture.viewpoint().frame > 0; });
    driver.click("play");
    QCOMPARE(driver.find<QPushButton>("play").text(), "Play");
  }

  void a_kernel_that_cannot_do_the_scope_makes_way() {
    WindowDriver driver(standard_backends(), backend(), "sort");
    driver.pick("kernel", "radix");
    WindowDriver::wait_until([&] { return driver.window().result()->record.kernel.name == "radix"; });
    for (QPushButton* button : driver.find<QWidget>("scope").findChildren<QPushButton*>()) {
      if (button->text() == "warp") button->click();
    }
    WindowDriver::wait_until([&] { return driver.shown("scope") == "warp"; });
    const auto& kernels = driver.find<QComboBox>("kernel");
    QCOMPARE(kernels.currentData().toString(), driver.window().result()->record.kernel.name.c_str());
    QCOMPARE(kernels.itemData(kernels.findData("radix"), Qt::ToolTipRole), "radix runs at scope=device only");
  }

  void the_wheel_does_not_move_a_slider() {
    WindowDriver driver(standard_backends(), backend(), "price-surface");
    QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&driver.control<QSlider>("volatility"), &wheel);
    QCOMPARE(driver.control<QLineEdit>("volatility").text(), "0.2");
  }

  void measurements_and_pictures_export() {
    WindowDriver driver(standard_backends(), backend(), "gemm");
    driver.click("measure");
    const auto& timings = driver.logbook();
    const std::size_t kernels = targets(driver.window().result()->setup).size();
    WindowDriver::wait_until([&] { return timings.measurements().size() == kernels; });
    const QString stem = scratch_path(QString::fromStdString(backend()));
    driver.export_to("export_timings", stem + ".csv");
    QCOMPARE(contents_of(stem + ".csv").count("\ngemm,"), std::ssize(timings.measurements()));
    driver.export_to("export_chart", stem + ".svg");
    VERIFY_CONTAINS(contents_of(stem + ".svg"),
                    "naive on " + QString::fromStdString(device().info().id.text()));
    driver.export_to("export_picture", stem + ".pdf");
    QVERIFY(contents_of(stem + ".pdf").startsWith("%PDF"));
    driver.export_to("export_picture", stem);
    QCOMPARE(QImage(stem + ".png").size(), QSize(2400, 1350));
    driver.export_to("export_picture", stem + ".gif");
    VERIFY_CONTAINS(driver.find<QLabel>("error").text(), ".png, .pdf or .svg");
  }

  void a_wrong_result_is_drawn_as_it_is_and_marked() {
    const auto wrong = altered_backends([](Kernel kernel) {
      return damaged(std::move(kernel), Moment::after, 1, [](Array& sums) { set_element(sums, 3, 7); });
    });
    WindowDriver driver(wrong, backend(), "scan");
    QCOMPARE(output_of(*driver.window().result(), "result").at(3), 7.0);
    VERIFY_CONTAINS(driver.find<QLabel>("verdict").text(), "✗ Wrong result: element 3 is 7 and should be 6");
    VERIFY_CONTAINS(driver.find<ui::FigureWidget>("picture").figure().warning, "Wrong result");
    driver.export_to("export_chart", scratch_path(QString::fromStdString(backend()) + "-wrong.svg"));
    VERIFY_CONTAINS(contents_of(scratch_path(QString::fromStdString(backend()) + "-wrong.svg")),
                    "wrong result");
  }

  void the_dark_theme_covers_the_picture() {
    WindowDriver driver(standard_backends(), backend(), "scan");
    const auto lightness = [&] { return driver.window().grab().toImage().pixelColor(900, 110).lightness(); };
    QVERIFY(lightness() > 200);
    driver.trigger("switch_theme");
    QVERIFY(lightness() < 60);
    driver.trigger("switch_theme");
    QVERIFY(lightness() > 200);
  }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
