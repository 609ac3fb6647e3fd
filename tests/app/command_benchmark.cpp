// Prints what two small commands cost. It measures, and asserts nothing.
#include <fmt/format.h>
#include <sys/resource.h>

#include <QCoreApplication>
#include <QProcess>

#include "compute/core/text.h"
#include "compute/core/timing.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

using namespace gx;
using namespace gx::test;

namespace {

/// It must come before any larger command, since the system keeps only the highest peak of all children.
void small_bench() {
  const Stopwatch stopwatch;
  const int status = run_program("bench scan n=16").status;
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  fmt::print("bench scan n=16: a peak of {} in {}, exit status {}\n", format_bytes(1024.0 * usage.ru_maxrss),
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
  small_bench();
  error_curve();
}
