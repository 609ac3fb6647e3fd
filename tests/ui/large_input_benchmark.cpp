// What large inputs cost the window in memory, stalls and writing.
#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <QApplication>
#include <QDir>
#include <QTabWidget>
#include <QTest>

#include <fstream>
#include <thread>

#include "compute/backends/backends.h"
#include "compute/io/timings/timing_csv.h"
#include "tests/support/files.h"
#include "tests/support/window_driver.h"
#include "tests/ui/benchmark.h"
#include "ui/lessons/classroom.h"
#include "ui/session/recordings.h"

namespace gx::test {
namespace {

constexpr qint64 file_bytes = 32 << 20;

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// How far the process grows during `work`.
double peak_bytes(const std::function<void()>& work) {
  malloc_trim(0);
  const double before = resident_bytes();
  double peak = before;
  {
    const std::jthread sampler([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10)))
        peak = std::max(peak, resident_bytes());
    });
    work();
  }
  return peak - before;
}

/// Until no thread has work left, which includes the writing of the kept state.
void wait_until_quiet() {
  for (std::clock_t before = 0; std::clock() - before > CLOCKS_PER_SEC / 8; QTest::qWait(1500))
    before = std::clock();
}

QString large_file(const QString& name, const std::string& header, qint64 bytes,
                   const std::function<std::string(int)>& line) {
  std::ofstream file(scratch_path(name).toStdString());
  file << header;
  for (int i = 0; file.tellp() < bytes; ++i) file << line(i);
  return scratch_path(name);
}

/// The shipped recording over and over, each time with another seed.
QString our_timings() {
  const std::string csv = timing_csv(ui::open_recording(ui::shipped_recording));
  const std::size_t body = csv.find('\n') + 1;
  return large_file("ours.csv", csv.substr(0, body), file_bytes, [&](int copy) {
    return QByteArray::fromStdString(csv.substr(body))
        .replace(",1,1,", ",1," + QByteArray::number(copy + 1) + ",")
        .toStdString();
  });
}

QString option_table(qint64 bytes) {
  return large_file("book.csv", "spot,strike,years,rate,volatility\n", bytes, [](int i) {
    return fmt::format("{}.25,{},1.5,0.04,0.{}\n", 80 + i % 41, 75 + i % 53, 11 + i % 47);
  });
}

/// `open` returns once the file shows.
void measure_opening(WindowDriver& driver, const char* label, const QString& path,
                     const std::function<void()>& open) {
  driver.window().resume(path + ".state");
  wait_until_quiet();
  double stall = 0;
  double time = 0;
  const double peak = peak_bytes([&] {
    stall = longest_stall_ms([&] {
      time = host_time_ms(open);
      wait_until_quiet();
    });
  });
  const auto size = static_cast<double>(QFileInfo(path).size());
  fmt::print("{} of {:.0f} MiB: {:.1f} times its size in memory, open in {:.1f} s, longest stall {:.0f} ms\n",
             label, size / 0x1p20, peak / size, time / 1000, stall);
}

void measure_timings(const char* label, const QString& path) {
  WindowDriver driver(standard_backends(), "cpu", "scan");
  measure_opening(driver, label, path, [&] {
    driver.window().open_file(path);
    WindowDriver::wait_until([&] { return !driver.find<ui::Logbook>(nullptr).recordings().empty(); });
  });
  auto& tabs = driver.find<QTabWidget>("timings");
  for (int tab = 0; tab < 5; ++tab) {
    const double opening = longest_stall_ms([&] {
      tabs.setCurrentIndex(tab);
      driver.wait_until_idle();
    });
    const double changing = longest_stall_ms([&] {
      driver.type("n", QString::number(100 + tab));
      wait_until_quiet();
    });
    fmt::print("  the {} tab stalls {:.0f} ms as it opens, and {:.0f} ms when a setting changes\n",
               tabs.tabText(tab).toStdString(), opening, changing);
  }
}

void measure_click() {
  constexpr int count = 5000;
  WindowDriver driver(standard_backends(), "cpu", "scan");
  const QString folder = scratch_path("clicking");
  driver.window().resume(folder);
  wait_until_quiet();
  Record record = driver.window().result()->record;
  record.timing.samples_ms = Array::of(std::vector(100, 1.0 / 3));
  for (int i = 0; i < count; ++i) {
    record.parameters.back().second = std::to_string(i);
    driver.find<ui::Logbook>(nullptr).add(std::make_shared<const Record>(record));
  }
  wait_until_quiet();
  const FileStamps before = stamps_in(folder);
  driver.pick("kernel", "blelloch");
  wait_until_quiet();
  fmt::print("A click with {} kept measurements writes {} bytes\n", count,
             bytes_written_since(before, folder));
}

void measure_lesson(const char* label, const QByteArray& steps) {
  WindowDriver driver(standard_backends(), "cpu", "scan");
  double time = 0;
  const double stall = longest_stall_ms([&] {
    time = host_time_ms([&] {
      driver.window().open_file(scratch_file("large.lesson", "# Large\n" + steps));
      WindowDriver::wait_until([&] { return driver.find<ui::Classroom>(nullptr).lesson() != nullptr; });
    });
    wait_until_quiet();
  });
  fmt::print("{}: open in {:.0f} ms, longest stall {:.0f} ms\n", label, time, stall);
}

}  // namespace

double longest_stall_ms(const std::function<void()>& work) {
  Stopwatch gap;
  double longest = 0;
  QTimer pulse;
  QObject::connect(&pulse, &QTimer::timeout,
                   [&] { longest = std::max(longest, std::exchange(gap, {}).elapsed_ms()); });
  pulse.start(1);
  work();
  return std::max(longest, gap.elapsed_ms());
}

void measure_large_files() {
  measure_timings("Our timing CSV", our_timings());
  measure_timings("A timing CSV with four columns",
                  large_file("four.csv", "experiment,device,kernel,median_ms\n", file_bytes / 8, [](int i) {
                    return fmt::format("scan,cuda:0,kernel-{},{}.{:04}\n", i % 10, 1 + i % 7, i % 9973);
                  }));
  measure_click();
  WindowDriver driver(standard_backends(), "cpu", "black-scholes");
  const QString table = option_table(file_bytes);
  measure_opening(driver, "An option table", table, [&] {
    driver.type("options", "@" + table);
    WindowDriver::wait_until([&] { return !driver.shown("options").empty(); });
  });
}

void measure_large_lessons() {
  const QByteArray step = "## Step\nrun: scan n=512\n";
  const QByteArray listing = "```\n" + QByteArray("sum += a[row * k + i] * b[i];\n").repeated(240) + "```\n";
  QByteArray facts;
  for (int i = 0; i < 500; ++i) facts += "It is {out.result " + QByteArray::number(i) + "}. ";
  measure_lesson("A step with a 240-line listing", step + "\n" + listing);
  measure_lesson("A step with 500 facts", step + "\n" + facts);
  measure_lesson("A question with a 240-line listing",
                 step + "predict: out.result 0\nchoice: 0\nchoice: 1\n\n" + listing + "---\nSo it is.");
  option_table(file_bytes / 8);
  measure_lesson("Ten steps that name one table of 4 MiB",
                 QByteArray("## Step\nrun: black-scholes options=@book.csv\n\nText.\n").repeated(10));
}

}  // namespace gx::test
