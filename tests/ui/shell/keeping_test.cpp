// The window loses no measurement, and gives away no file.
#include <sys/resource.h>

#include <QAbstractButton>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>

#include <csignal>

#include "tests/support/files.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/files/workspace.h"
#include "ui/lessons/classroom.h"

using namespace gx;
using namespace gx::test;

namespace {

/// While it lives, no file grows past a few bytes.
class FullDisk {
 public:
  FullDisk() {
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{8, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

/// A window whose state lies in the running test's folder.
struct Window : WindowDriver {
  static QString folder() {
    return scratch_path(QString(QTest::currentTestFunction()) + QTest::currentDataTag());
  }

  Window() : WindowDriver("scan") {
    window().resume(folder());
    wait_until_idle();
  }
  QMessageBox* box() { return window().findChild<QMessageBox*>(); }
  void answer(QMessageBox::StandardButton button) {
    find<QMessageBox>(nullptr).button(button)->click();
    wait_until_idle();
  }
  void measure(const std::string& kernel, Index n = 8) {
    Record record = made_up("cpu", kernel, n, 1);
    record.device = window().result()->record.device;
    record.timing.samples_ms = Array::of(Numbers{0.5, 1, 1.5});
    logbook().add(shared(record));
  }
  std::multiset<std::string> kernels() {
    std::multiset<std::string> names;
    for (const SharedRecord& record : logbook().measurements()) names.insert(record->kernel.name);
    return names;
  }

  QString save(const QString& name) {
    const QString path = folder() + name;
    export_to("save_as", path);
    wait_until([&] { return QFile::exists(path); });
    wait_until_idle();
    return path;
  }
};

bool is_kept(const QByteArray& text) {
  return std::ranges::any_of(stamps_in(Window::folder()), [&](const auto& file) {
    return file.first.endsWith(".gxw") && contents_of(file.first).contains(text);
  });
}

QString workspace_with_lesson(const QString& path, const QString& step) {
  return scratch_file("received.gxw",
                      ui::write_workspace({.experiment = "scan", .lesson = {path, "# A\n## B\n" + step}}));
}

}  // namespace

class KeepingTest : public QObject {
  Q_OBJECT

 private slots:
  void opening_asks_however_few_the_unsaved_measurements_are() {
    Window window;
    window.measure("saved");
    const QString path = window.save(".gxw");
    window.open(path);
    QVERIFY(window.box() == nullptr);
    window.logbook().clear_measurements();
    window.measure("unsaved");
    window.open(path);
    QCOMPARE(window.kernels(), std::multiset<std::string>{"unsaved"});
    window.answer(QMessageBox::Open);
    QCOMPARE(window.kernels(), std::multiset<std::string>{"saved"});
  }

  void the_question_can_save_first_and_discards_nothing_unless_that_works() {
    Window window;
    const QString other = scratch_file("sorting.gxw", ui::write_workspace({.experiment = "sort"}));
    const QString mine = Window::folder() + "-mine.gxw";
    const auto save_first = [&](const QString& path) {
      window.open(other);
      window.answer(QMessageBox::Save);
      auto& dialog = window.find<QFileDialog>(nullptr);
      dialog.setOption(QFileDialog::DontConfirmOverwrite);
      dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
      path.isEmpty() ? dialog.reject() : static_cast<QDialog&>(dialog).accept();
      window.wait_until_idle();
    };
    window.measure("precious");
    save_first({});
    QCOMPARE(window.kernels(), std::multiset<std::string>{"precious"});
    save_first(scratch_file("not-ours.gxw", "{broken"));
    VERIFY_CONTAINS(window.box()->text(), "was not saved");
    window.answer(QMessageBox::Ok);
    QCOMPARE(window.kernels(), std::multiset<std::string>{"precious"});

    save_first(mine);
    WindowDriver::wait_until([&] { return window.window().result() != nullptr; });
    QVERIFY(window.kernels().empty() && window.window().result()->record.experiment == "sort");
    VERIFY_CONTAINS(contents_of(mine), "precious");

    // Saved into the very file that is being opened, they are still there afterwards.
    window.measure("later");
    window.open(other);
    window.answer(QMessageBox::Save);
    QCOMPARE(window.kernels(), std::multiset<std::string>{"later"});
    QVERIFY(window.box() == nullptr);
  }

  void opening_asks_about_timings_that_are_in_no_file() {
    Window window;
    const QString path = window.save(".gxw");
    QGuiApplication::clipboard()->setText("experiment,device,kernel,median_ms\nscan,cpu,a,2\n");
    window.trigger("paste_timings");
    window.open(path);
    QVERIFY(window.box() != nullptr && window.logbook().recordings().size() == 1);
  }

  void two_windows_keep_the_measurements_of_both_data() {
    QTest::addColumn<int>("first_to_go");
    QTest::addColumn<bool>("closes");
    QTest::newRow("the older closes") << 0 << true;
    QTest::newRow("the newer closes") << 1 << true;
    QTest::newRow("neither closes") << 0 << false;
  }
  void two_windows_keep_the_measurements_of_both() {
    QFETCH(int, first_to_go);
    QFETCH(bool, closes);
    std::array<std::unique_ptr<Window>, 2> windows{std::make_unique<Window>()};
    windows[0]->measure("early");
    WindowDriver::wait_until([] { return is_kept("early"); });
    windows[1] = std::make_unique<Window>();
    windows[1]->measure("newer");
    WindowDriver::wait_until([] { return is_kept("newer"); });
    windows[0]->measure("older");
    WindowDriver::wait_until([] { return is_kept("older"); });
    for (const int index : {first_to_go, 1 - first_to_go}) {
      if (closes) windows.at(index)->window().close();
      windows.at(index).reset();
    }
    for (int start = 0; start < 2; ++start) {
      Window later;
      QCOMPARE(later.kernels(), (std::multiset<std::string>{"early", "newer", "older"}));
      later.window().close();
    }
  }

  void a_write_that_failed_is_tried_again() {
    Window window;
    WindowDriver::wait_until([] { return is_kept("scan"); });
    {
      const FullDisk full;
      window.measure("precious");
      WindowDriver::wait_until(
          [&] { return window.find<QLabel>("activity").text().contains("not being kept"); });
    }
    WindowDriver::wait_until([] { return is_kept("precious"); });
  }

  void closing_on_a_full_disk_asks_first() {
    Window window;
    bool closed = false;
    {
      const FullDisk full;
      window.measure("precious");
      closed = window.window().close();
    }
    QVERIFY(!closed);
    VERIFY_CONTAINS(window.box()->text(), "could not be kept");
    window.answer(QMessageBox::Cancel);
    QVERIFY(window.window().close());
    WindowDriver::wait_until([] { return is_kept("precious"); });
  }

  void only_what_changed_is_written() {
    Window window;
    for (int n = 1; n <= 300; ++n) window.measure("bulk", n);
    window.type("values", "70 80");
    WindowDriver::wait_until([] { return is_kept("70 80"); });
    QVERIFY(bytes_written_since({}, Window::folder()) > 80'000);
    const FileStamps before = stamps_in(Window::folder());
    window.measure("one more");
    window.type("values", "71 81");
    WindowDriver::wait_until([] { return is_kept("71 81") && is_kept("one more"); });
    QVERIFY(bytes_written_since(before, Window::folder()) < 10'000);
    window.logbook().clear_measurements();
    WindowDriver::wait_until([] { return !is_kept("bulk"); });
  }

  void a_received_lesson_reads_no_file_unasked_data() {
    QTest::addColumn<QString>("step");
    QTest::newRow("bytes") << "run: ldpc-transport payload=file:PATH\n\nText.";
    QTest::newRow("numbers") << "run: scan values=@PATH\n\nText.";
    QTest::newRow("in quotes") << "RUN : scan \"values\"=\"@\"PATH\n\nText.";
    QTest::newRow("beside it") << "run: scan values=@private.csv\nchart: kernels\n\nText.";
    QTest::newRow("a later step") << "run: scan\n\nText.\n## C\nrun: scan values=@PATH\n\nText.";
    QTest::newRow("a fact") << "run: scan\n\n{time values=@PATH}";
    QTest::newRow("a prediction")
        << "run: scan\npredict: time values=@PATH\nchoice: 1\nchoice: 2\n\nQ\n---\nA";
  }
  void a_received_lesson_reads_no_file_unasked() {
    QFETCH(QString, step);
    const QString file = scratch_file("private.csv", "31415926\n");
    Window window;
    window.open(workspace_with_lesson(scratch_path("gift.lesson"), step.replace("PATH", file)));
    QVERIFY(window.find<ui::Classroom>(nullptr).lesson() == nullptr);
    VERIFY_CONTAINS(window.box()->text(), file);
    window.answer(QMessageBox::No);
    QVERIFY(!contents_of(window.save(".gxw")).contains(contents_of(file).toBase64()));
  }

  void a_received_lesson_is_not_read_again_from_a_file_of_the_users() {
    const QByteArray exam = "# Exam\n## Answers\nrun: scan\n\nThe secret.";
    const QString path = scratch_path("exam.lesson");
    const QString received = workspace_with_lesson(path, "run: scan\n\nText.");
    {
      Window window;
      window.open(received);
      QVERIFY(window.find<ui::Classroom>(nullptr).lesson() != nullptr);
      window.window().close();
    }
    scratch_file("exam.lesson", exam);
    Window window;
    QVERIFY(!contents_of(window.save(".gxw")).contains("The secret"));
    window.open(received);
    VERIFY_CONTAINS(window.box()->text(), path);
  }

  void a_lesson_with_data_goes_on_once_that_is_allowed() {
    scratch_file("mine.csv", "4\n5\n6\n");
    const QString path = scratch_path("mine.lesson");
    {
      Window window;
      window.open(workspace_with_lesson(path, "run: scan values=@mine.csv\n\nText."));
      window.answer(QMessageBox::Yes);
      window.click("return_to_step");
      window.wait_until_idle();
      QCOMPARE(output_of(*window.window().result(), "result"), (Numbers{0, 4, 9}));
      window.window().close();
    }
    Window window;
    QVERIFY(window.box() == nullptr && window.find<ui::Classroom>(nullptr).lesson()->file.path == path);
  }

  void a_received_timing_names_no_file_either() {
    const QString file = scratch_file("private.csv", "31415926\n");
    Window window;
    window.open(scratch_file("gift.csv",
                             "experiment,device,kernel,median_ms,param.n\nscan,cpu,a,1,@" + file.toUtf8()));
    window.window().session().take_settings_of(*window.logbook().all().at(0));
    QVERIFY(!contents_of(window.save(".gxw")).contains(contents_of(file).toBase64()));
  }
};

QTEST_MAIN(KeepingTest)
#include "keeping_test.moc"
