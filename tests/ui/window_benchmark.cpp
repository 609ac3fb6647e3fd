// How long the window takes from a slider's move to the finished painting of its result, and to paint a
// large chart.
#include <fmt/format.h>

#include <QApplication>
#include <QSlider>
#include <QTabBar>

#include "compute/backends/backends.h"
#include "compute/io/settings.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/charts/timing_charts.h"
#include "ui/shell/figure_widget.h"

namespace {

using namespace gx;

void print_times(const std::string& label, const std::function<void(int)>& work) {
  std::vector<double> times(100);
  for (int i = 0; i < std::ssize(times); ++i) times[i] = host_time_ms([&] { work(i); });
  std::ranges::sort(times);
  fmt::print("{:<48} median {:5.1f} ms, 95th percentile {:5.1f} ms\n", label, times[50], times[94]);
}

void time_slider(test::WindowDriver& driver, const std::string& label) {
  auto& slider = driver.control<QSlider>("volatility");
  print_times(label, [&](int move) {
    const SharedResult before = driver.window().result();
    slider.setValue(10 + move % 30);
    while (driver.window().result() == before) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::sendPostedEvents();
  });
}

void time_charts() {
  const Experiment& scan = *test::setup_of("scan", {}).experiment;
  Records lines;
  Records cells;
  for (int i = 0; i < 10'000; ++i) {
    Record record = test::made_up(i % 10 == 0 ? "cpu" : "cuda:0", "kernel " + std::to_string(i % 10),
                                  1 + i / 10, (1 + i % 10) * (2 + std::sin(i) + i * 1e-3));
    record.rung = i % 10;
    lines.push_back(test::shared(record));
    record = test::made_up("cpu", "kernel", 1 + i / 100, 2 + std::sin(i));
    record.parameters[2].second = std::to_string(i % 100);
    cells.push_back(test::shared(record));
  }
  ui::FigureWidget widget(ui::Framing::bare);
  widget.resize(1400, 800);
  widget.show();
  QApplication::processEvents();
  widget.set_figure(ui::sweep_chart(lines, find_parameter(scan, "n"), {}));
  print_times("Sweep chart of 10,000 points", [&](int) { widget.repaint(); });
  widget.set_figure(ui::heat_map(cells, find_parameter(scan, "n"), find_parameter(scan, "block_size"), {}));
  print_times("Heat map of 10,000 points", [&](int) { widget.repaint(); });
  print_times("The sweep chart made anew from its records", [&](int) {
    widget.set_figure(ui::sweep_chart(lines, find_parameter(scan, "n"), {}));
    widget.repaint();
  });
}

void time_surfaces(const char* backend) {
  test::WindowDriver driver(standard_backends(), backend, "price-surface");
  driver.type("resolution", "256");
  auto& tabs = driver.find<QTabBar>("views");
  for (const int tab : {0, 1}) {
    tabs.setCurrentIndex(tab);
    driver.wait_until_idle();
    time_slider(driver, fmt::format("256×256 price surface on {}, {} view", backend,
                                    tabs.tabText(tab).toStdString()));
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const QApplication application(argc, argv);
  for (const char* backend : {"cpu", "opencl"}) time_surfaces(backend);
  time_charts();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
