#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QScrollArea>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>

#include "compute/io/timings/timing_csv.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/views.h"
#include "tests/support/window_driver.h"
#include "ui/labs/views.h"
#include "ui/panels/timing_panel.h"

using namespace gx;
using namespace gx::test;

class MeasuringTest : public QObject {
  Q_OBJECT

  std::unique_ptr<WindowDriver> driver_;

  [[nodiscard]] const ui::Logbook& logbook() const { return driver_->logbook(); }
  [[nodiscard]] QString label(const char* name) const { return driver_->find<QLabel>(name).text(); }
  void open_tab(ui::TimingPanel::Tab tab) { driver_->find<QTabWidget>("timings").setCurrentIndex(tab); }
  void start_sweep(const QString& values) {
    open_tab(ui::TimingPanel::sweep);
    driver_->find<QLineEdit>("swept_values0").setText(values);
    driver_->click("start_sweep");
  }
  QString chart_text() {
    driver_->export_to("export_chart", scratch_path("chart.svg"));
    QString text = contents_of(scratch_path("chart.svg"));
    QFile::remove(scratch_path("chart.svg"));
    return text;
  }

 private slots:
  void init() {
    driver_ = std::make_unique<WindowDriver>("scan");
    driver_->window().resume(scratch_path(QTest::currentTestFunction()));
    driver_->trigger("hot_cache");
  }
  void cleanup() { driver_.reset(); }

  void a_sweep_shows_points_as_they_come_and_stop_keeps_them() {
    start_sweep("1..5000");
    WindowDriver::wait_until([&] { return logbook().measurements().size() >= 3; });
    VERIFY_CONTAINS(label("progress"), " points, about ");
    driver_->click("start_sweep");
    driver_->wait_until_idle();
    VERIFY_CONTAINS(label("progress"), "Stopped after");
    QVERIFY(logbook().measurements().size() < 100);
    VERIFY_CONTAINS(chart_text(), "reduce-then-scan on cpu");
  }

  void shapes_can_be_picked_and_are_drawn_against_the_library() {
    driver_->window().open_experiment("gemm");
    driver_->pick("swept0", "shapes");
    VERIFY_CONTAINS(driver_->find<QLineEdit>("swept_values0").text(), ",128x11008x4096,");
    start_sweep("8x4x2,1x9x3");
    WindowDriver::wait_until([&] { return label("progress").endsWith("done"); });
    const QString chart = chart_text();
    for (const char* part : {"ours over openblas", "8×4×2", "1×9×3"}) VERIFY_CONTAINS(chart, part);
    take_screenshot(driver_->window(), "shapes");
    driver_->trigger("copy_bench_command");
    VERIFY_CONTAINS(QApplication::clipboard()->text(),
                    "--sweep m,n,k=8x4x2,1x9x3 --cache hot --view versus-library");
  }

  void a_bad_sweep_says_why_and_a_dropped_point_too() {
    start_sweep("9..1");
    WindowDriver::wait_until([&] { return label("error").contains("rising range"); });
    driver_->wait_until_idle();
    start_sweep("8,2^36");
    WindowDriver::wait_until([&] { return label("progress").endsWith("done"); });
    VERIFY_CONTAINS(label("omissions"), "dropped at n=68719476736");
    QCOMPARE(label("error"), "");
  }

  void the_copied_commands_give_the_same_runs() {
    const auto run_copy = [&](const char* action, const QString& more) {
      driver_->trigger(action);
      return run_program(QApplication::clipboard()->text().section(' ', 1) + more);
    };
    driver_->type("values", "5 6  7");
    QVERIFY(run_copy("copy_run_command", " --output -").out.endsWith("0\r\n5\r\n11\r\n"));
    driver_->pick("swept1", "mode");
    start_sweep("8,16");
    WindowDriver::wait_until([&] { return label("progress").endsWith("done"); });
    const Records rerun = read_timing_csv(run_copy("copy_bench_command", " --csv -").out.toStdString(), "");
    QVERIFY(
        std::ranges::equal(rerun, logbook().measurements(), {}, &Record::problem_key, &Record::problem_key));
    QVERIFY(!QImage(scratch_path("scan-heat-map.png")).isNull());
  }

  void a_pinned_result_is_compared_with_the_next() {
    driver_->wait_until_idle();
    driver_->trigger("pin");
    WindowDriver::wait_until([&] { return label("timing_note").startsWith("This is the baseline"); });
    driver_->type("n", "2^20");
    WindowDriver::wait_until([&] { return label("timing_note").contains("against the baseline"); });
    VERIFY_CONTAINS(
        label("timing_note"),
        compare_times(logbook().current()->timing.kernel, logbook().baseline()->timing.kernel).c_str());
    QCOMPARE(logbook().baseline()->parameter("n"), "8");
    QCOMPARE(logbook().current()->parameter("n"), "1048576");
    driver_->window().open_experiment("sort");
    driver_->wait_until_idle();
    QVERIFY(!logbook().baseline() && !logbook().wants_measurement());
  }

  void the_recording_offers_its_problem_and_then_stands_beside_it() {
    driver_->trigger("shipped");
    WindowDriver::wait_until([&] { return label("timing_note").contains("Switch to its problem"); });
    emit driver_->find<QLabel>("timing_note").linkActivated({});
    WindowDriver::wait_until([&] { return driver_->shown("n") == "16777216"; });
    const QString chart = chart_text();
    for (const char* part : {"cub on NVIDIA H200 (CUDA), recorded", " on cpu"}) VERIFY_CONTAINS(chart, part);
  }

  void a_file_opens_into_a_table_that_sorts_and_copies() {
    driver_->window().open_file(scratch_file("bad.csv", "median_ms,kernel\n1,2"));
    driver_->wait_for_files();
    VERIFY_CONTAINS(driver_->find<QMessageBox>(nullptr).text(),
                    "bad.csv: line 1 has no column named experiment");
    driver_->find<QMessageBox>(nullptr).close();
    driver_->window().open_file(
        scratch_file("mine.csv", "experiment,device,kernel,median_ms\nsort,cpu,=a,10\nsort,cpu,b,9.5\n"));
    auto& table = driver_->find<QTableView>("timing_table");
    WindowDriver::wait_until([&] { return table.model()->rowCount() == 2; });
    table.sortByColumn(2, Qt::AscendingOrder);
    table.selectAll();
    QTest::keySequence(&table, QKeySequence::Copy);
    const QStringList lines = QApplication::clipboard()->text().split('\n');
    VERIFY_CONTAINS(lines.at(0), "Kernel\tDevice\tMedian (ms)");
    VERIFY_CONTAINS(lines.at(1), "b\tcpu, recorded\t9.500");
    VERIFY_CONTAINS(lines.at(2), "'=a\tcpu, recorded\t10.00");
  }

  void the_dialog_sets_the_size_of_a_copy() {
    driver_->trigger("export_picture");
    driver_->find<QSpinBox>("export_width").setValue(500);
    driver_->click("export_copy");
    QCOMPARE(QApplication::clipboard()->image().size(), QSize(1000, 1350));
  }

  void the_dialog_sets_the_font_and_the_title_and_keeps_all_but_the_title() {
    driver_->wait_until_idle();
    const ui::Figure figure = driver_->find<ui::FigureWidget>("picture").figure();
    driver_->trigger("export_picture");
    auto& title = driver_->find<QLineEdit>("export_title");
    QCOMPARE(title.text(), figure.title);
    driver_->find<QDoubleSpinBox>("export_font_size").setValue(14);
    driver_->click("export_bare");
    QTest::keyClicks(&title, "Mine");
    driver_->click("export_copy");
    QCOMPARE(QApplication::clipboard()->image(),
             ui::render_figure(figure, {.scale = 2, .font_points = 14, .title = "Mine", .bare = true}));
    driver_->trigger("copy_picture");
    QCOMPARE(QApplication::clipboard()->image(),
             ui::render_figure(figure, {.scale = 2, .font_points = 14, .bare = true}));
  }

  void a_sweep_that_the_recording_lacks_says_so() {
    driver_->trigger("shipped");
    driver_->wait_until_idle();
    start_sweep("1000");
    WindowDriver::wait_until([&] { return label("progress").endsWith("done"); });
    VERIFY_CONTAINS(chart_text(), "The recording lacks n = 1,000.");
    driver_->pick("swept0", "block_size");
    QCOMPARE(label("timing_note"), "The recording has no sweep of scan over block_size.");
  }

  void a_whole_lab_goes_into_a_new_folder() {
    driver_->window().open_experiment("transpose");
    driver_->export_to("export_lab", scratch_path({}));
    driver_->wait_until_idle();
    const QDir folder(scratch_path("gpu-explorer-lab"));
    for (const char* experiment : {"gemm", "transpose"}) {
      for (const ui::View& view : ui::views_of(experiment))
        QCOMPARE(folder.entryList({QString("%1-%2.*").arg(experiment, view.name.c_str())}).size(), 3);
    }
  }

  void every_parameter_fits_its_panel() {
    for (const Experiment& experiment : all_experiments()) {
      driver_->window().open_experiment(experiment.name);
      const QScrollArea& panel = driver_->control<QScrollArea>("parameters");
      for (const ParameterSpec& spec : experiment.parameters)
        QVERIFY2(
            panel.findChild<QWidget*>(spec.name.c_str())->minimumSizeHint().width() <= panel.width() - 34,
            spec.name.c_str());
    }
  }

  void the_device_page_gets_measured_ceilings() {
    open_tab(ui::TimingPanel::devices);
    driver_->wait_until_idle();
    const QAbstractItemModel& model = *driver_->find<QTableView>("device_table").model();
    const QModelIndexList row = model.match(model.index(0, 0), Qt::DisplayRole, "Measured f32");
    QCOMPARE(row.size(), 1);
    for (int column = 1; column < model.columnCount(); ++column)
      VERIFY_CONTAINS(row[0].siblingAtColumn(column).data().toString(), "FLOP/s");
  }
};

QTEST_MAIN(MeasuringTest)
#include "measuring_test.moc"
