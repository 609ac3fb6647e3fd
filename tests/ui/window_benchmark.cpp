// How long the window takes from a slider's move to the finished painting of its result.
#include <fmt/format.h>

#include <QApplication>
#include <QSlider>
#include <QTabBar>

#include "compute/backends/backends.h"
#include "tests/support/window_driver.h"

namespace {

using namespace gx;

void time_slider(test::WindowDriver& driver, const std::string& label) {
  auto& slider = driver.control<QSlider>("volatility");
  std::vector<double> times;
  for (int move = 0; move < 100; ++move) {
    const SharedResult before = driver.window().result();
    times.push_back(host_time_ms([&] {
      slider.setValue(10 + move % 30);
      while (driver.window().result() == before) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
      QApplication::sendPostedEvents();
    }));
  }
  std::ranges::sort(times);
  fmt::print("{:<48} median {:5.1f} ms, 95th percentile {:5.1f} ms\n", label, times[50], times[94]);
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
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
