// The lesson's card, presenter mode, themes and the keyboard.
#include <QApplication>
#include <QDBusMessage>
#include <QDBusServer>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTextBrowser>

#include "tests/support/files.h"
#include "tests/support/rig.h"
#include "tests/support/sums_lesson.h"
#include "tests/support/window_driver.h"
#include "ui/lessons/classroom.h"
#include "ui/menus/view_menu.h"
#include "ui/widgets/desktop_scheme.h"
#include "ui/widgets/figure_widget.h"
#include "ui/widgets/style.h"

using namespace gx;
using namespace gx::test;

namespace {

/// Answers as a desktop's settings portal does.
class Portal : public QObject {
  Q_OBJECT
  Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

 public slots:
  QDBusVariant Read(const QString& /*group*/, const QString& key) {
    return QDBusVariant(QVariant::fromValue(QDBusVariant(key == "color-scheme" ? 1U : 0U)));
  }
};

}  // namespace

class TeachingTest : public QObject {
  Q_OBJECT

  std::unique_ptr<WindowDriver> driver_;

  void start(const QString& folder = {}) {
    driver_.reset();
    driver_ = std::make_unique<WindowDriver>("gemm");
    if (!folder.isEmpty()) driver_->window().resume(scratch_path(folder));
    driver_->window().activateWindow();
    WindowDriver::wait_until([&] { return driver_->window().isActiveWindow(); });
    driver_->wait_until_idle();
  }
  void teach(const QByteArray& lesson) { driver_->open(scratch_file("class.lesson", lesson)); }
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(driver_->window().windowHandle(), key, modifiers);
    driver_->wait_until_idle();
  }
  QString text() { return driver_->find<QTextBrowser>("step_text").toPlainText(); }
  QString source() { return driver_->find<QLabel>("step_source").text(); }
  const ui::Classroom& classroom() { return driver_->find<ui::Classroom>(nullptr); }
  ui::FigureWidget& picture() { return driver_->find<ui::FigureWidget>("picture"); }

 private slots:
  void cleanup() { driver_.reset(); }

  void format_1_plays_whole() {
    start();
    teach(contents_of(QFINDTESTDATA("fixtures/lesson-1.lesson")));
    QVERIFY(classroom().lesson() != nullptr);
    QString said;
    for (int clicks = 0; clicks < 20 && classroom().lesson() != nullptr; ++clicks) {
      WindowDriver::wait_until([&] { return !classroom().running(); });
      said += text() + '\n';
      driver_->click("next_step");
    }
    QVERIFY(classroom().lesson() == nullptr);
    QVERIFY2(!said.contains(QRegularExpression(R"(\(line \d|…)")), qPrintable(said));
    for (const char* words :
         {"The sum is 3.5", "It is 8, with lda 2", "hillis-steele gives [0 1 3 6]", "the same bits"})
      VERIFY_CONTAINS(said, words);
  }

  void the_text_follows_the_run() {
    start();
    teach(sums);
    QCOMPARE(text(), "The sum is 6, in a {brace}.");
    QVERIFY(driver_->find<QWidget>("values").isVisible() && !driver_->find<QWidget>("type").isVisible());
    driver_->type("values", "10 20");
    driver_->wait_until_idle();
    VERIFY_CONTAINS(text(), "The sum is 30");
    driver_->click("return_to_step");
    driver_->wait_until_idle();
    VERIFY_CONTAINS(text(), "The sum is 6");
    driver_->click("show_all");
    QVERIFY(driver_->find<QWidget>("type").isVisible());
  }

  void a_views_option_outlives_a_restart() {
    start("option");
    driver_->window().session().choices.open_view("tiles");
    driver_->wait_until_idle();
    picture().repaint();
    QTest::mouseClick(&picture(), Qt::LeftButton, {}, picture().click_areas().at(1).center().toPoint());
    QCOMPARE(picture().viewpoint().choice, 1);
    driver_->window().close();
    start("option");
    QCOMPARE(picture().viewpoint().choice, 1);
  }

  void timings_fit_beside_a_lesson_on_a_small_screen() {
    start();
    teach(sums);
    driver_->click("measure_all");
    driver_->wait_until_idle();
    take_screenshot(driver_->window(), "lesson-timings");
    QCOMPARE(driver_->window().size(), QSize(1280, 720));
    QVERIFY(driver_->find<QWidget>("timings").height() > 400 &&
            driver_->find<QWidget>("next_step").isVisible());
  }

  void a_long_step_is_laid_out_only_when_it_changes() {
    start();
    QByteArray facts;
    for (int i = 0; i < 40; ++i) facts += "`x` is {out.result " + QByteArray::number(i) + "}. ";
    const QSignalSpy changes(&driver_->find<QTextBrowser>("step_text"), &QTextBrowser::textChanged);
    teach("# Long\n## Step\nrun: scan n=64 distribution=ones type=i32\n\n" + facts);
    QVERIFY2(text().startsWith("x is 0. x is 1.") && text().endsWith("x is 39."), qPrintable(text()));
    const qsizetype count = changes.size();
    QVERIFY2(count < 40, QByteArray::number(count));
    driver_->click("run");
    driver_->wait_until_idle();
    QVERIFY(changes.size() <= count + 2);
  }

  void the_choices_stay_in_sight_under_a_long_question() {
    start();
    teach(QByteArray(sums).replace("What is it?", "```\n" + QByteArray("f({{});\n").repeated(240) + "```"));
    press(Qt::Key_PageDown);
    QVERIFY(QRectF(picture().rect()).contains(picture().click_areas().at(1)));
    QCOMPARE(text().count("f({});"), 240);
  }

  void nothing_runs_until_the_prediction_is_made() {
    start();
    teach(sums);
    const QSignalSpy runs(&driver_->worker(), &ui::RunService::previewed);
    press(Qt::Key_PageDown);
    QVERIFY(classroom().asking() && runs.isEmpty() && !driver_->window().result());
    QTest::mouseClick(&picture(), Qt::LeftButton, {}, picture().click_areas().at(0).center().toPoint());
    driver_->wait_until_idle();
    QCOMPARE(text(),
             "✗ You chose “nine”, but the run says “twenty”. It is 20, and (line 17: there is no output "
             "nothing).");
  }

  void what_shows_only_in_a_run_is_named_too() {
    start();
    for (const auto& [keys, fault] : std::map<QByteArray, QString>{
             {"run: scan\nkernel: belloch\n", "Line 4: unknown kernel \"belloch\" (did you mean blelloch?)"},
             {"run: scan n=2^36\nchart: kernels\n", "was not measured: the buffers need"},
             {"run: scan\npredict: out.reslt\nchoice: 1\nchoice: 2\n\nWell?\n---",
              "Line 4: there is no output reslt"}}) {
      teach("# Faults\n## One\n" + keys + "\nText.");
      if (classroom().asking()) press(Qt::Key_R, Qt::ControlModifier);
      WindowDriver::wait_until([&] { return !classroom().asking() && !classroom().running(); });
      VERIFY_CONTAINS(source(), fault);
    }
  }

  void a_clicker_goes_through_frames_and_steps_on_a_projector() {
    start();
    teach(sums);
    const double type = driver_->find<QLabel>("step_title").font().pixelSize();
    press(Qt::Key_F5);
    QVERIFY(driver_->window().isFullScreen() && ui::current_theme().stroke > 1);
    QVERIFY(driver_->find<QLabel>("step_title").font().pixelSize() > type);
    QVERIFY(driver_->find<QWidget>("values").isVisible());
    for (const char* hidden : {"type", "device", "views", "timings"})
      QVERIFY(!driver_->find<QWidget>(hidden).isVisible());
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_PageDown, Qt::Key_Down}) press(key);
    QCOMPARE(classroom().index(), 2);
    QCOMPARE(picture().viewpoint().frame, 1);
    press(Qt::Key_Right);
    QCOMPARE(picture().viewpoint().frame, 2);
    for (const Qt::Key key : {Qt::Key_Left, Qt::Key_PageUp}) press(key);
    QCOMPARE(classroom().index(), 1);
    press(Qt::Key_D, Qt::ControlModifier);
    QVERIFY(ui::current_theme().dark);
    press(Qt::Key_Escape);
    QVERIFY(!driver_->window().isFullScreen() && driver_->find<QWidget>("device").isVisible());
    QCOMPARE(ui::current_zoom(), 1);
  }

  void a_lesson_is_read_again_when_it_is_saved_and_survives_a_restart() {
    start("teacher");
    teach(sums);
    scratch_file("class.lesson", QByteArray(sums).replace("1,2,3 ", "1,2,9 "));
    WindowDriver::wait_until([&] { return text().contains("12"); });
    scratch_file("class.lesson", QByteArray(sums).replace("view: steps", "view: stairs"));
    WindowDriver::wait_until([&] { return source().contains("line 21"); });
    VERIFY_CONTAINS(text(), "12");
    press(Qt::Key_PageDown);
    driver_->window().close();
    QVERIFY(QFile::remove(scratch_path("class.lesson")));
    start("teacher");
    QVERIFY(classroom().asking() && classroom().index() == 1);
  }

  void the_theme_follows_the_desktop_until_one_is_chosen() {
    start("themes");
    auto& menu = driver_->find<ui::ViewMenu>(nullptr);
    Portal portal;
    QDBusServer server("unix:tmpdir=" + QDir::tempPath());
    QDBusConnection desktop("none");
    connect(&server, &QDBusServer::newConnection, this, [&](const QDBusConnection& peer) {
      (desktop = peer)
          .registerObject("/org/freedesktop/portal/desktop", &portal, QDBusConnection::ExportAllSlots);
    });
    const ui::DesktopScheme scheme(QDBusConnection::connectToPeer(server.address(), "window"), nullptr);
    connect(&scheme, &ui::DesktopScheme::changed, &menu, &ui::ViewMenu::follow_desktop);
    WindowDriver::wait_until([] { return ui::current_theme().dark; });
    desktop.send(QDBusMessage::createSignal("/org/freedesktop/portal/desktop",
                                            "org.freedesktop.portal.Settings", "SettingChanged")
                 << "org.freedesktop.appearance" << "color-scheme" << QVariant::fromValue(QDBusVariant(2U)));
    WindowDriver::wait_until([] { return !ui::current_theme().dark; });
    driver_->trigger("dark");
    menu.follow_desktop(false);
    QVERIFY(ui::current_theme().dark && ui::ViewMenu::first_theme(scratch_path("themes")).dark);
  }

  void the_keyboard_edits_a_cell_and_zooms() {
    start();
    picture().setFocus(Qt::TabFocusReason);
    for (int tries = 0; tries < 6 && picture().findChild<QLineEdit*>() == nullptr; ++tries) {
      press(Qt::Key_N);
      press(Qt::Key_Return);
    }
    QTest::keyClicks(QApplication::focusWidget(), "777");
    press(Qt::Key_Return);
    const Numbers a = numbers_of(driver_->window().result()->arrays.front());
    QCOMPARE(std::ranges::count(a, 777), 1);

    driver_->window().open_experiment("scan");
    driver_->type("n", "1000");
    driver_->wait_until_idle();
    picture().setFocus(Qt::TabFocusReason);
    press(Qt::Key_Plus);
    const QRectF zoomed = picture().viewpoint().zoom.at(0);
    QVERIFY(zoomed.width() < 1);
    press(Qt::Key_Left, Qt::ControlModifier);
    QVERIFY(picture().viewpoint().zoom.at(0).x() > zoomed.x());
    press(Qt::Key_0);
    QVERIFY(picture().viewpoint().zoom.empty());
  }
};

QTEST_MAIN(TeachingTest)
#include "teaching_test.moc"
