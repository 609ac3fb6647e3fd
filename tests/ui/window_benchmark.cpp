// How long the window takes to come up, to follow a slider and to paint a large chart, and how long it
// stalls.
#include <fmt/format.h>
#include <malloc.h>

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QProcess>
#include <QSlider>
#include <QTabBar>
#include <QTabWidget>

#include <ranges>

#include "app/window/window.h"
#include "compute/backends/backends.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "tests/ui/benchmark.h"
#include "ui/charts/timing_charts.h"
#include "ui/lessons/classroom.h"
#include "ui/panels/parameter_panel.h"
#include "ui/widgets/figure_widget.h"

namespace {

using namespace gx;

void print_times(const std::string& label, const std::function<void(int)>& work) {
  std::vector<double> times(100);
  for (int i = 0; i < std::ssize(times); ++i) times[i] = host_time_ms([&] { work(i); });
  std::ranges::sort(times);
  fmt::print("{:<48} median {:5.1f} ms, 95th percentile {:5.1f} ms\n", label, times[50], times[94]);
}

void move_and_paint(test::WindowDriver& driver, QSlider& slider, int stop) {
  const SharedResult before = driver.window().result();
  slider.setValue(stop);
  // A view may show its old result again, as that grows.
  while (driver.window().result()->setup.problem == before->setup.problem)
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  QApplication::sendPostedEvents();
}

/// Each slider in turn goes one stop away and back, as soon as the last move is painted.
void time_examples(const char* backend) {
  test::WindowDriver driver(standard_backends(), backend, "scan");
  for (const Experiment& experiment : all_experiments()) {
    driver.window().open_experiment(experiment.name);
    driver.wait_until_idle();
    std::vector<std::pair<QSlider*, int>> moves;
    for (auto* slider : driver.find<ui::ParameterPanel>(nullptr).findChildren<QSlider*>()) {
      if (!slider->isVisible() || slider->property("role") == "muted") continue;
      moves.emplace_back(slider, slider->value() + (slider->value() < slider->maximum() ? 1 : -1));
      moves.emplace_back(slider, slider->value());
    }
    const auto move = [&](int i) {
      move_and_paint(driver, *moves.at(i % moves.size()).first, moves.at(i % moves.size()).second);
    };
    for (int i = 0; i < std::ssize(moves); ++i) move(i);  // compiles the kernels
    print_times(fmt::format("First example of {} on {}", experiment.name, backend), move);
  }
}

/// The longest time that the event loop does not turn, from `start` until the worker rests.
void time_stalls() {
  test::WindowDriver driver(standard_backends(), "opencl", "scan");
  std::multimap<double, std::string, std::greater<>> stalls;
  const auto watch = [&](const std::string& label, const std::function<void()>& start) {
    const double longest = test::longest_stall_ms([&] {
      start();
      driver.wait_until_idle();
    });
    stalls.emplace(longest, label);
  };
  auto& views = driver.find<QTabBar>("views");
  for (const Experiment& experiment : all_experiments()) {
    watch("opening " + experiment.name, [&] { driver.window().open_experiment(experiment.name); });
    for (const Preset& preset : experiment.presets) {
      watch(experiment.name + ": " + preset.label, [&] {
        driver.pick("preset", ui::qt(preset.label));
        if (!preset.label.ends_with("for a GPU")) return;
        QTest::qWait(3000);  // to the end, these would take minutes
        driver.click("stop");
      });
    }
    driver.pick("preset", ui::qt(experiment.presets.at(experiment.presets.size() - 2).label));
    for (int tab = views.count() - 1; tab >= 0; --tab)
      watch(experiment.name + "'s view " + views.tabText(tab).toStdString(),
            [&] { views.setCurrentIndex(tab); });
  }
  driver.window().open_experiment("scan");
  watch("a scan of 2^27 values", [&] { driver.type("n", "2^27"); });
  driver.type("n", "2^20");
  watch("measuring", [&] { driver.click("measure_all"); });
  watch("opening the recording", [&] { driver.find<ui::FileOpener>(nullptr).open_timings("h200"); });
  for (int tab = 0; tab < 6; ++tab)
    watch(fmt::format("timing tab {}", tab),
          [&] { driver.find<QTabWidget>("timings").setCurrentIndex(tab); });
  driver.find<QTabWidget>("timings").setCurrentIndex(1);
  watch("a sweep", [&] { driver.click("start_sweep"); });
  for (const char* action : {"switch_theme", "presenter", "presenter"})
    watch(action, [&] { driver.find<QAction>(action).trigger(); });
  for (const QString& lesson : ui::shipped_lessons()) {
    watch("opening " + lesson.toStdString(), [&] { driver.window().open_file(lesson); });
    while (driver.find<ui::Classroom>(nullptr).lesson() != nullptr)
      watch("the step after " + driver.find<QLabel>("step_title").text().toStdString(),
            [&] { driver.click("next_step"); });
  }
  fmt::print("The longest stalls in {} actions:\n", stalls.size());
  for (const auto& [milliseconds, label] : stalls | std::views::take(5))
    fmt::print("  {:5.1f} ms  {}\n", milliseconds, label);
}

void count_memory() {
  test::WindowDriver driver(standard_backends(), "opencl", "scan");
  for (int change = 1; change <= 10'000; ++change) {
    move_and_paint(driver, driver.control<QSlider>("n"), 20 + change % 20);
    const auto heap = mallinfo2();
    if (change == 1000 || change == 10'000)
      fmt::print("Heap in use after {} changes: {:.2f} MB\n", change,
                 1e-6 * static_cast<double>(heap.uordblks + heap.hblkhd));
  }
}

void time_reading() {
  for (const int rows : {100'000, 1'000'000}) {
    const QString path =
        test::scratch_file("book.csv", "spot,strike,years,rate,volatility\n" +
                                           QByteArray("101.25,95,1.5,0.04,0.23\n").repeated(rows));
    fmt::print("Reading a table of {} options: {:.0f} ms\n", rows, host_time_ms([&] {
                 test::setup_of("black-scholes", {{"options", "@" + path.toStdString()}});
               }));
  }
}

/// Ends the process once the picture's panel has been painted.
struct FirstPaint : QObject {
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() == QEvent::Paint && watched->objectName() == "picture")
      QTimer::singleShot(0, [] { std::_Exit(0); });
    return false;
  }
};

/// This program starts itself as the window, which resumes on OpenCL with no kernel compiled yet.
void time_start() {
  {
    test::WindowDriver driver(standard_backends(), "opencl", "gemm");
    driver.window().resume(test::scratch_path("gpu-explorer"));
    driver.wait_for_files();
    driver.window().close();
  }
  std::vector<double> times;
  for (int i = 0; i < 10; ++i) {
    QProcess window;
    window.setEnvironment(QProcess::systemEnvironment()
                          << "AS_WINDOW=1" << "XDG_DATA_HOME=" + test::scratch_path({})
                          << "POCL_CACHE_DIR=" + test::scratch_path(QString::number(i)));
    times.push_back(host_time_ms([&] {
      window.start(QApplication::applicationFilePath());
      if (!window.waitForFinished() || window.exitCode() != 0)
        throw std::runtime_error("the window did not start");
    }));
  }
  fmt::print("From the start to the painted window: at most {:.0f} ms in {} starts\n",
             std::ranges::max(times), times.size());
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
    print_times(
        fmt::format("256×256 price surface on {}, {} view", backend, tabs.tabText(tab).toStdString()),
        [&](int move) { move_and_paint(driver, driver.control<QSlider>("volatility"), 10 + move % 30); });
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (qEnvironmentVariableIsSet("AS_WINDOW")) {
    qAddPreRoutine([] { qApp->installEventFilter(new FirstPaint); });
    return app::run_window(argc, argv, standard_backends());
  }
  const QApplication application(argc, argv);
  const auto wanted = [&](const char* part) { return argc < 2 || QApplication::arguments().contains(part); };
  if (wanted("start")) time_start();
  for (const char* backend : {"cpu", "opencl"}) {
    if (wanted("examples")) time_examples(backend);
    if (wanted("surfaces")) time_surfaces(backend);
  }
  if (wanted("charts")) time_charts();
  if (wanted("memory")) count_memory();
  if (wanted("reading")) time_reading();
  if (wanted("files")) test::measure_large_files();
  if (wanted("lessons")) test::measure_large_lessons();
  if (wanted("remote")) test::measure_slow_link();
  if (wanted("stalls")) time_stalls();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
