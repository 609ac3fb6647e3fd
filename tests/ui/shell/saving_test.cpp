// Saving, opening and undoing through the window's menus and dialogs.
#include <QAbstractButton>
#include <QClipboard>
#include <QDir>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSlider>
#include <QTabBar>

#include "tests/support/files.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/lessons/classroom.h"

using namespace gx;
using namespace gx::test;

class SavingTest : public QObject {
  Q_OBJECT

  std::unique_ptr<WindowDriver> driver_;

  /// A new window, as on a machine whose state lies in this folder.
  void start(const QString& folder) {
    driver_.reset();
    driver_ = std::make_unique<WindowDriver>("scan");
    driver_->window().resume(scratch_path(folder));
    driver_->wait_until_idle();
  }

  void measure() {
    driver_->click("measure");
    WindowDriver::wait_until([&] { return !logbook().measurements().empty(); });
    driver_->wait_until_idle();
  }
  /// The text of the box that is open, which it closes.
  QString message() {
    WindowDriver::wait_until([&] { return driver_->window().findChild<QMessageBox*>() != nullptr; });
    const std::unique_ptr<QMessageBox> box(&driver_->find<QMessageBox>(nullptr));
    return box->text();
  }
  [[nodiscard]] const ui::Logbook& logbook() const { return driver_->logbook(); }
  [[nodiscard]] Numbers result() const { return output_of(*driver_->window().result(), "result"); }
  static QByteArray fixture() { return contents_of(QFINDTESTDATA("fixtures/workspace-1.gxw")); }

 private slots:
  void cleanup() { driver_.reset(); }

  void a_workspace_opens_elsewhere_with_its_data_and_measurements() {
    start("first");
    driver_->type("values", "@" + scratch_file("mine.csv", "4\n5\n6\n"));
    driver_->pick("kernel", "blelloch");
    driver_->find<QTabBar>("views").setCurrentIndex(1);
    measure();
    const Numbers samples = numbers_of(logbook().measurements().back()->timing.samples_ms);
    driver_->export_to("save", scratch_path("class"));
    WindowDriver::wait_until([] { return QFile::exists(scratch_path("class.gxw")); });
    QVERIFY(QFile::remove(scratch_path("mine.csv")));

    start("second");
    driver_->window().open_experiment("gemm");
    driver_->drop(scratch_path("class.gxw"));
    driver_->wait_until_idle();
    QCOMPARE(result(), (Numbers{0, 4, 9}));
    QCOMPARE(driver_->find<QTabBar>("views").currentIndex(), 1);
    QVERIFY(logbook().current()->kernel.name == "blelloch" && logbook().current()->timing.measured);
    QCOMPARE(numbers_of(logbook().measurements().back()->timing.samples_ms), samples);
    QCOMPARE(driver_->find<QMenu>("recent").actions().at(0)->text(), scratch_path("class.gxw"));
  }

  void version_1_opens_whole_and_offers_a_device_for_its_missing_one() {
    start("fixture");
    driver_->open(scratch_file("old.gxw", fixture()));
    auto& offer = driver_->find<QInputDialog>(nullptr);
    VERIFY_CONTAINS(offer.labelText(), "Example GPU (cuda:7), is not on this machine");
    offer.setTextValue(offer.comboBoxItems().filter("opencl").at(0));
    offer.accept();
    WindowDriver::wait_until(
        [&] { return driver_->window().result()->record.device.backend() == Backend::opencl; });
    QCOMPARE(result(), (Numbers{3, 2, 1}));
    QVERIFY(logbook().measurements().empty() && logbook().cache() == Cache::hot);
    const Record& recorded = *logbook().recordings().at("old.gxw").records().at(0);
    QCOMPARE(numbers_of(recorded.timing.samples_ms), (Numbers{1, 2, 3}));
    QVERIFY(logbook().recordings().contains("h200") && driver_->find<QAction>("shipped").isChecked());
    const auto& classroom = driver_->find<ui::Classroom>(nullptr);
    QVERIFY(classroom.lesson() != nullptr && classroom.lesson()->title == "Sorting" &&
            classroom.index() == 1);
    driver_->window().open_experiment("gemm");
    driver_->wait_until_idle();
    QCOMPARE(driver_->shown("m"), "5");
  }

  void a_damaged_or_newer_file_is_refused_and_never_saved_over() {
    start("refusing");
    for (const auto& [bytes, cause] : std::vector<std::pair<QByteArray, const char*>>{
             {fixture().left(200), "damaged at line"},
             {fixture().replace("\"format_version\": 1", "\"format_version\": 2"), "format version 2"},
             {fixture().replace("\"order\"", "\"odrer\""), "odrer"},
             {fixture().replace("[1, 2, 3]", "[1, null]"), "samples_ms"},
             {"{}", "not a GPU Explorer workspace"}}) {
      driver_->window().open_file(scratch_file("bad.gxw", bytes));
      VERIFY_CONTAINS(message(), cause);
    }
    QCOMPARE(driver_->window().result()->record.experiment, "scan");

    driver_->export_to("save", scratch_path("later.gxw"));
    WindowDriver::wait_until([] { return QFile::exists(scratch_path("later.gxw")); });
    scratch_file("later.gxw", "{broken");
    driver_->trigger("save");
    VERIFY_CONTAINS(message(), "stays as it is");
    QCOMPARE(contents_of(scratch_path("later.gxw")), "{broken");
  }

  void unsaved_measurements_go_only_after_a_question() {
    start("asking");
    measure();
    driver_->open(scratch_file("other.gxw", fixture()));
    QVERIFY(!logbook().measurements().empty());
    driver_->find<QMessageBox>(nullptr).button(QMessageBox::Open)->click();
    QVERIFY(logbook().measurements().empty());
  }

  void pasted_timings_are_kept_with_the_state() {
    start("pasting");
    for (const char* text : {"experiment\tdevice\tkernel\tmedian_ms\nsort\tcpu\ta\t1,5\n",
                             "experiment,device,kernel,median_ms\nsort,cpu,a,2\n", "a shopping list"}) {
      QGuiApplication::clipboard()->setText(text);
      driver_->trigger("paste_timings");
    }
    VERIFY_CONTAINS(message(), "not a timing CSV");
    driver_->window().close();
    start("pasting");
    QCOMPARE(logbook().recordings().size(), 2U);
    QCOMPARE(logbook().recordings().at("clipboard").records().at(0)->timing.kernel.median_ms, 1.5);
    QCOMPARE(logbook().recordings().at("clipboard 2").records().at(0)->timing.kernel.median_ms, 2);
  }

  void an_unreadable_last_state_is_set_aside() {
    QDir().mkpath(scratch_path("torn"));
    scratch_file("torn/last.gxw", "{\"form");
    start("torn");
    VERIFY_CONTAINS(message(), "damaged");
    const QDir folder(scratch_path("torn"));
    QCOMPARE(contents_of(folder.filePath(folder.entryList({"unreadable-*"}).at(0))), "{\"form");
  }

  void undo_takes_back_a_whole_drag_and_returns_to_its_experiment() {
    start("undoing");
    driver_->window().open_experiment("black-scholes");
    driver_->type("strike", "90");
    for (const int stop : {5, 6, 7}) driver_->control<QSlider>("volatility").setValue(stop);
    driver_->window().open_experiment("scan");
    const auto after = [&](const char* action) {
      driver_->trigger(action);
      driver_->wait_until_idle();
      return driver_->shown("strike") + " " + driver_->shown("volatility");
    };
    QCOMPARE(after("undo"), "90 0.2");
    QCOMPARE(after("undo"), "100 0.2");
    QCOMPARE(driver_->control<QLineEdit>("strike").text(), "100");
    QCOMPARE(after("redo"), "90 0.2");
  }
};

QTEST_MAIN(SavingTest)
#include "saving_test.moc"
