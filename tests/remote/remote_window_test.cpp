#include <QComboBox>
#include <QDialog>
#include <QSignalSpy>
#include <QWheelEvent>

#include <csignal>

#include "compute/backends/backends.h"
#include "compute/core/random.h"
#include "compute/labs/experiments.h"
#include "compute/remote/codec.h"
#include "compute/remote/linked_engine.h"
#include "tests/support/far_machine.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/files/export.h"
#include "ui/labs/views.h"
#include "ui/panels/picture_panel.h"
#include "ui/widgets/figure_widget.h"
#include "ui/widgets/style.h"

using namespace gx;
using namespace gx::test;

namespace {

void link_up(Engine& engine) {
  engine.serve(Connect{far_machine().toStdString()}, [](const Reply&) {});
}

QImage picture_on(Engine& engine, const char* device, const std::string& experiment, const Settings& settings,
                  const ui::View& view) {
  const auto result = engine.ask<SharedResult>(view.request({experiment, settings, device}));
  return ui::render_figure(view.figure(result), {.size = {640, 400}, .bare = true});
}

void connect_window(WindowDriver& driver, const QString& prefix) {
  driver.trigger("connect");
  driver.find<QComboBox>("prefix").setEditText(prefix);
  take_screenshot(driver.find<QDialog>("connect_dialog"), "connect");
  driver.find<QDialog>("connect_dialog").accept();
  WindowDriver::wait_until([&] { return driver.window().session().choices.device().id.is_remote(); });
  driver.pick("device", "remote:cpu");
  driver.wait_until_idle();
}

ui::FigureWidget& picture_of(WindowDriver& driver) {
  return *driver.find<ui::PicturePanel>(nullptr).findChild<ui::FigureWidget*>();
}

void zoom_in(ui::FigureWidget& picture, int notches) {
  const QPointF point(0.6 * picture.width(), 0.7 * picture.height());
  QWheelEvent wheel(point, point, {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&picture, &wheel);
}

QImage on_screen(QWidget& part) {
  return part.window()->grab({part.mapTo(part.window(), QPoint()), part.size()}).toImage();
}

QImage once_whole(ui::FigureWidget& picture) {
  const QSignalSpy completed(&picture, &ui::FigureWidget::completed);
  WindowDriver::wait_until([&] { return picture.repaint(), !completed.isEmpty(); });
  return on_screen(picture);
}

}  // namespace

class RemoteWindowTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { ui::apply_theme(ui::light_theme()); }

  void every_view_of_no_time_is_the_same_from_afar() {
    const std::map<std::string, Settings> large{
        {"reduce", {{"n", "2^18"}, {"op", "argmax"}}},
        {"scan", {{"n", "2^18"}}},
        {"sort", {{"n", "2^17"}, {"pairs", "true"}}},
        {"gemm", {{"m", "300"}, {"n", "200"}, {"k", "150"}}},
        {"transpose", {{"rows", "700"}, {"columns", "90"}}},
        {"ldpc-encode", {{"zc", "64"}, {"blocks", "500"}}},
        {"ldpc-receive",
         {{"tbs", "552"}, {"code_rate", "0.66"}, {"rv", "0,2"}, {"snr", "1"}, {"blocks", "60"}}},
        {"black-scholes", {{"n", "2^15"}}}};
    remote::LinkedEngine engine(standard_backends());
    link_up(engine);
    int compared = 0;
    for (const Experiment& experiment : all_experiments()) {
      for (const ui::View& view : ui::views_of(experiment.name)) {
        if (view.extras.measured || !view.extras.plan.empty() || experiment.name == "transfer" ||
            experiment.name == "pricing-job")
          continue;
        std::vector cases{view.example.empty() ? experiment.presets.front().settings : view.example};
        if (large.contains(experiment.name) && !view.needs_trace) cases.push_back(large.at(experiment.name));
        for (const Settings& settings : cases) {
          const QImage far = picture_on(engine, "remote:cpu", experiment.name, settings, view);
          QVERIFY2(far == picture_on(engine, "cpu", experiment.name, settings, view),
                   (experiment.name + " " + view.name).c_str());
          ++compared;
        }
      }
    }
    QVERIFY(compared > std::ssize(all_experiments()));
  }

  void a_plan_grows_from_afar() {
    remote::LinkedEngine engine(standard_backends());
    link_up(engine);
    const auto views = ui::views_of("black-scholes");
    const ui::View view = *std::ranges::find(views, "accuracy", &ui::View::name);
    const auto kernels_of = [&](const char* device) {
      std::vector<std::string> names;
      for (const auto result =
               engine.ask<SharedResult>(view.request({"black-scholes", {{"n", "64"}}, device}));
           const Variant& variant : result->variants)
        names.push_back(variant.result ? variant.result->record.kernel.name + variant.result->setup.key()
                                       : variant.refusal);
      return names;
    };
    QVERIFY(kernels_of("cpu").size() > 1);
    QCOMPARE(kernels_of("remote:cpu"), kernels_of("cpu"));
  }

  // That view keeps what it makes of its arrays.
  void a_rehearsal_leaves_no_zeros_in_the_precision_view() {
    remote::LinkedEngine engine(standard_backends());
    link_up(engine);
    const auto views = ui::views_of("black-scholes");
    const ui::View view = *std::ranges::find(views, "precision", &ui::View::name);
    const auto result = engine.ask<SharedResult>(
        view.request({"black-scholes", {{"n", "2^15"}, {"greeks", "false"}}, "remote:cpu"}));
    const QImage first = ui::render_figure(view.figure(result), {});
    Result fetched = *result;
    for (Variant& variant : fetched.variants)
      variant.result = std::make_shared<const Result>(*variant.result);
    QVERIFY(fetched.variants.front().result->drift.value_or(Drift()).errors.far() != nullptr);
    QVERIFY(first == ui::render_figure(view.figure(std::make_shared<const Result>(fetched)), {}));
  }

  void a_damaged_message_is_an_error_or_another_message() {
    Engine engine(standard_backends());
    const auto result =
        engine.ask<SharedResult>(Run{"scan", {{"n", "8"}}, "cpu", "blelloch", Extras(), true});
    const std::string whole = remote::encode({1, remote::Ran{remote::SentResult{*result}}}, {});
    QCOMPARE(remote::encode(remote::decode_answer(whole, {}), {}), whole);
    const auto is_refused = [](const std::string& bytes) {
      try {
        return remote::decode_answer(bytes, {}), false;
      } catch (const std::exception&) {
        return true;
      }
    };
    std::size_t refusals = 0;
    for (std::size_t place = 0; place < whole.size(); ++place) {
      QVERIFY(is_refused(whole.substr(0, place)));
      std::string damaged = whole;
      damaged[place] = static_cast<char>(Random(1, 0).bits(static_cast<Index>(place)));
      refusals += is_refused(damaged) ? 1 : 0;
    }
    QVERIFY(refusals > whole.size() / 20);
  }

  void a_long_scan_zooms_with_little_on_the_link() {
    {
      WindowDriver driver("scan");
      driver.window().resize(1280, 720);
      driver.type("n", "2^22");
      driver.wait_until_idle();
      ui::FigureWidget& picture = picture_of(driver);
      zoom_in(picture, 34);
      const QImage near = on_screen(picture);
      const QString tip = picture.tip_at(picture.rect().center() + QPoint(0, 60));

      connect_window(driver, far_machine());
      QCOMPARE(driver.window().result()->record.device.id.text(), "remote:cpu");
      QCOMPARE(once_whole(picture), near);
      VERIFY_CONTAINS(tip, "Output[");
      QCOMPARE(picture.tip_at(picture.rect().center() + QPoint(0, 60)), tip);
      picture.reset_zoom();
      QVERIFY(once_whole(picture) != near);
      take_screenshot(driver.window(), "remote-scan");
    }
    QVERIFY(living_agents().isEmpty());
    QVERIFY2(bytes_relayed() > 0 && bytes_relayed() < 300'000, qPrintable(QString::number(bytes_relayed())));
  }

  void a_lost_link_keeps_the_points_and_can_be_made_again() {
    WindowDriver driver("scan");
    driver.window().resize(1280, 720);
    connect_window(driver, far_machine());
    driver.type("n", "2^20");
    driver.wait_until_idle();
    ui::Session& session = driver.window().session();
    session.measurer.sweep({"scan", {}, {"remote:cpu"}, {"tuned"}, {"n=1..2000:1"}});
    WindowDriver::wait_until([&] { return driver.logbook().measurements().size() >= 3; });
    kill(living_agents().front(), SIGKILL);
    WindowDriver::wait_until([&] { return session.messages.error().is_a_loss(); });
    VERIFY_CONTAINS(session.messages.error().message.c_str(), far_machine().trimmed());
    zoom_in(picture_of(driver), 3);
    once_whole(picture_of(driver));
    take_screenshot(driver.window(), "link-lost");
    driver.trigger("export_picture");
    driver.window().findChildren<QDialog*>().back()->reject();

    driver.click("remedy");
    const SharedResult before = driver.window().result();
    WindowDriver::wait_until([&] { return driver.window().result() != before; });
    QCOMPARE(driver.window().result()->record.device.id.text(), "remote:cpu");
    QVERIFY(session.messages.error().message.empty());
    QVERIFY(driver.logbook().measurements().size() >= 3);

    driver.wait_until_idle();
    kill(living_agents().front(), SIGKILL);
    WindowDriver::wait_until([&] { return session.messages.error().is_a_loss(); });
  }

  void stop_ends_a_far_run_and_a_login_that_waits() {
    WindowDriver driver("gemm");
    ui::Session& session = driver.window().session();
    session.connection.open("sh -c 'echo job 7 is queued >&2; exec sleep 1000' --");
    QSignalSpy activity(&session.service, &ui::RunService::activity_changed);
    WindowDriver::wait_until([&] { return activity.contains({QString("job 7 is queued")}); });
    session.measurer.sweep({"scan", {}, {"cpu"}, {"tuned"}, {"n=1,2"}});
    WindowDriver::wait_until([&] { return driver.logbook().measurements().size() == 2; });
    session.stop();

    connect_window(driver, far_machine());
    activity.clear();
    session.service.preview(Run{.experiment = "gemm",
                                .settings = {{"size", "4096"}},
                                .device = "remote:cpu",
                                .kernel = "naive",
                                .patient = true});
    WindowDriver::wait_until([&] { return !activity.isEmpty(); });
    session.stop();
    session.choices.set_settings({{"size", "3"}});
    WindowDriver::wait_until([&] { return driver.shown("m") == "3" && driver.shown("n") == "3"; });
    QCOMPARE(driver.window().result()->record.device.id.text(), "remote:cpu");
  }

  void a_workspace_starts_no_command() {
    const QString path = scratch_path("far.gxw");
    {
      WindowDriver driver("scan");
      connect_window(driver, far_machine());
      driver.find<ui::WorkspaceFile>(nullptr).save(path, {});
      driver.wait_for_files();
    }
    VERIFY_CONTAINS(contents_of(path), "remote:cpu");
    QVERIFY(!contents_of(path).contains("relay"));
    WindowDriver driver("scan");
    const QSignalSpy missing(&driver.find<ui::SessionState>(nullptr), &ui::SessionState::device_missing);
    driver.open(path);
    QCOMPARE(missing.size(), 1);
    driver.wait_until_idle();
    QCOMPARE(driver.find<QPushButton>("remedy").text(), "Connect…");
    QVERIFY(driver.find<QPushButton>("remedy").isVisible());
    QVERIFY(living_agents().isEmpty());
  }
};

QTEST_MAIN(RemoteWindowTest)
#include "remote_window_test.moc"
