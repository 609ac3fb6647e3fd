// Prints what some small commands cost. It measures, and asserts nothing.
#include <fmt/format.h>
#include <sys/resource.h>

#include <QCoreApplication>
#include <QProcess>
#include <QTest>

#include "compute/core/text.h"
#include "compute/core/timing.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

using namespace gx;
using namespace gx::test;

namespace {

/// Of all the children so far, and theirs. So the commands must come in the order of their sizes.
std::string peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return format_bytes(1024.0 * usage.ru_maxrss);
}

/// From the start of the command to its end, after an edit. The first run, which may fill the cache, is left
/// out.
void edit_to_result(const QString& name, int size) {
  const QByteArray source = contents_of(QFINDTESTDATA("../programs/right/" + name));
  std::vector<double> times;
  int status = 0;
  for (int edit = 0; edit <= 11; ++edit) {
    const QString path = scratch_file(name, source + "int edit = " + QByteArray::number(edit) + ";\n");
    const double time =
        host_time_ms([&] { status |= run_program(QString("trace %1 %2").arg(path).arg(size)).status; });
    if (edit > 0) times.push_back(time);
  }
  std::ranges::sort(times);
  fmt::print("trace {} {}: a median of {}, at worst {}, a peak of {}, exit status {}\n", name.toStdString(),
             size, format_time(times[times.size() / 2]), format_time(times.back()), peak_memory(), status);
}

void grade_a_class() {
  const QByteArray model = contents_of(QFINDTESTDATA("../exercises/vector-add.cu"));
  QString files;
  for (int student = 0; student < 100; ++student)
    files += ' ' + scratch_file(QString("%1.cu").arg(student),
                                model + "int student = " + QByteArray::number(student) + ";\n");
  const Stopwatch stopwatch;
  const Finished run = run_program("grade vector-add --html pages" + files);
  fmt::print("grade vector-add: {} of 100 hand-ins passed, in {}\n", run.out.count("passed"),
             format_time(stopwatch.elapsed_ms()));
}

void small_bench() {
  const Stopwatch stopwatch;
  const int status = run_program("bench scan n=16").status;
  fmt::print("bench scan n=16: a peak of {} in {}, exit status {}\n", peak_memory(),
             format_time(stopwatch.elapsed_ms()), status);
}

void error_curve() {
  QProcess run;
  run.setProcessChannelMode(QProcess::MergedChannels);
  const Stopwatch stopwatch;
  run.start(program_path(),
            {"run", "ldpc-decode", "iterations=1", "--view", "curve", "--plot", scratch_path("curve.png")});
  double longest_silence_ms = 0;
  for (bool running = true; running;)
    longest_silence_ms =
        std::max(longest_silence_ms, host_time_ms([&] { running = run.waitForReadyRead(-1); }));
  run.waitForFinished(-1);
  fmt::print("run ldpc-decode iterations=1 --view curve: {}, silent for at most {}, exit status {}\n",
             format_time(stopwatch.elapsed_ms()), format_time(longest_silence_ms), run.exitCode());
}

}  // namespace

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  edit_to_result("vector_sum.cu", 1000);
  edit_to_result("tiled_product.cu", 128);
  edit_to_result("vector_sum.cu", 1 << 20);
  edit_to_result("tiled_product.cu", 256);
  small_bench();
  error_curve();
  grade_a_class();
}
