// How quick the window is with its device behind a slow network.
#include <fmt/format.h>

#include <QApplication>
#include <QSlider>
#include <QWheelEvent>

#include "compute/labs/experiments.h"
#include "tests/support/far_machine.h"
#include "tests/support/window_driver.h"
#include "tests/ui/benchmark.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/widgets/figure_widget.h"

namespace gx::test {
namespace {

/// From a change until the picture is whole. With `runs`, that is the picture of a new result.
double time_to_picture(WindowDriver& driver, bool runs, const std::function<void()>& change) {
  const auto before = driver.window().result()->setup.problem;
  const auto is_new = [&] { return !runs || driver.window().result()->setup.problem != before; };
  const ui::FigureWidget& picture = driver.find<ui::PicturePanel>(nullptr).picture();
  bool is_whole = false;
  const QObject listener;
  QObject::connect(&picture, &ui::FigureWidget::completed, &listener, [&] { is_whole = is_new(); });
  return host_time_ms([&] {
    change();
    while (!is_whole && !(is_new() && picture.isHidden()))
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::sendPostedEvents();
  });
}

void print_times(const std::string& label, std::vector<double> times) {
  std::ranges::sort(times);
  fmt::print("{:<48} median {:5.1f} ms, 95th percentile {:5.1f} ms\n", label, times[times.size() / 2],
             times[times.size() * 95 / 100]);
}

}  // namespace

void measure_slow_link() {
  WindowDriver driver("scan");
  driver.window().session().connection.open(far_machine("delay=30 rate=20").toStdString());
  WindowDriver::wait_until([&] { return driver.window().session().choices.device().id.is_remote(); });
  driver.pick("device", "remote:cpu");
  for (const Experiment& experiment : all_experiments()) {
    driver.window().open_experiment(experiment.name);
    driver.wait_until_idle();
    std::vector<double> times;
    while (times.size() < 40) {
      for (auto* slider : driver.find<ui::ParameterPanel>(nullptr).findChildren<QSlider*>()) {
        if (!slider->isVisible() || slider->property("role") == "muted") continue;
        const int home = slider->value();
        for (const int stop : {home + (home < slider->maximum() ? 1 : -1), home})
          times.push_back(time_to_picture(driver, true, [&] { slider->setValue(stop); }));
      }
    }
    print_times("First example of " + experiment.name + " on a slow link", times);
  }

  driver.window().open_experiment("scan");
  driver.wait_until_idle();
  time_to_picture(driver, true, [&] { driver.type("n", "2^28"); });
  auto* picture = driver.find<ui::PicturePanel>(nullptr).findChild<ui::FigureWidget*>();
  const QPointF point(0.6 * picture->width(), 0.7 * picture->height());
  QWheelEvent wheel(point, point, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  std::vector<double> times(46);
  for (double& time : times)
    time = time_to_picture(driver, false, [&] { QApplication::sendEvent(picture, &wheel); });
  print_times("Zooming from 2^28 values of a scan to a few dozen", times);
}

}  // namespace gx::test
