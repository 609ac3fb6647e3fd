// The commands on a device that has counts and no times.
#include <QFile>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include "compute/backends/backends.h"
#include "compute/engine/engine.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

namespace {

/// One warp, whose lanes store a sector apart.
constexpr const char* strided = R"(__global__ void spread(float* out) {
  out[8 * threadIdx.x] = 1;
}
int main() {
  float* out;
  cudaMalloc(&out, ROOM * sizeof(float));
  spread<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
})";

QByteArray program_with_room(const char* floats) { return QByteArray(strided).replace("ROOM", floats); }

QStringList values_of(const QJsonArray& objects, const char* key) {
  QStringList values;
  for (const auto& object : objects) values << object.toObject()[key].toString();
  return values;
}

}  // namespace

class SimCommandsTest : public QObject {
  Q_OBJECT

 private slots:
  // 32 warps, each of which loads 4 sectors and stores 32.
  void a_run_has_counts_and_no_time() {
    const QString command = "run transpose rows=32 columns=32 --device sim --kernel naive";
    const Finished run = run_program(command);
    QCOMPARE(run.status, 0);
    VERIFY_CONTAINS(run.out.simplified(), "13 1,152 256 if (row < size_t(rows)) output[");
    VERIFY_CONTAINS(run.out, "No findings.");
    QVERIFY(!QString(run.out).contains(QRegularExpression(R"(\d [nµm]?s\b|one run|upload)")));

    const QJsonDocument json = run_program(command + " --json").json();
    QVERIFY(json["timing"].isNull() && json["findings"] == QJsonArray());
    QCOMPARE(json["launches"][0]["global_load_sectors"], 32 * 4);
    QCOMPARE(json["launches"][0]["global_store_sectors"], 32 * 32);
  }

  void every_first_example_runs_or_says_that_there_is_no_kernel() {
    QStringList simulated;
    for (const Experiment& experiment : all_experiments()) {
      const QString name = experiment.name.c_str();
      const Finished run = run_program("run " + name + " --device sim --view counts --plot counts.png");
      if (run.status == 0) {
        simulated << name;
      } else {
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.errors, "the simulator has no kernel for " + name);
      }
    }
    QCOMPARE(simulated.join(' '), "reduce scan sort histogram gemm transpose ldpc-encode black-scholes");
  }

  void whatever_needs_a_time_is_refused_and_writes_nothing() {
    for (const char* command :
         {"bench scan --device sim --csv none", "bench scan --device cpu,sim --csv none",
          "bench scan --device sim --sweep n=4,8 --samples none", "report none --quick --device sim"}) {
      const Finished refused = run_program(command);
      QCOMPARE(refused.status, 2);
      VERIFY_CONTAINS(refused.errors, "has counts and no times");
      QVERIFY2(refused.out.isEmpty() && !QFile::exists(scratch_path("none")), command);
    }
    VERIFY_CONTAINS(refusal_of([] { Engine(standard_backends()).ask<CeilingsFound>(FindCeilings{"sim"}); }),
                    "no times");
    const Finished routes = run_program("run gemm --device sim --view routes --plot none.png");
    QCOMPARE(routes.status, 2);
    VERIFY_CONTAINS(routes.errors, "compares times");
  }

  void the_lists_that_scripts_measure_from_leave_it_out() {
    VERIFY_CONTAINS(run_program("devices").out.simplified(),
                    "sim Simulator counts and findings but no times");
    const QStringList ids = values_of(run_program("devices --json").json().array(), "id");
    QCOMPARE(values_of(run_program("devices --json --with-simulator").json().array(), "id"),
             ids + QStringList{"sim"});
    const Finished all = run_program("bench scan n=8 --device all --json");
    QCOMPARE(all.status, 0);
    QCOMPARE(values_of(all.json()["points"].toArray(), "device"), ids);

    const QJsonDocument listing = run_program("list transpose --json").json();
    QVERIFY(!values_of(listing["kernels"].toArray(), "backend").contains("sim"));
    QCOMPARE(listing["views"], (QJsonArray{"matrix", "banks"}));
    QCOMPARE(listing["simulated_kernels"], (QJsonArray{"naive", "tiled", "conflict-free", "large-tiles"}));
    VERIFY_CONTAINS(run_program("list transpose").out, "with --device sim, counts");
  }

  void a_large_size_is_refused_with_one_that_is_quick() {
    Engine engine(standard_backends());
    const QString refusal =
        refusal_of([&] { engine.ask<SharedResult>(Run{"gemm", {{"size", "4096"}}, "sim", "naive"}); });
    const auto advice =
        QRegularExpression(R"(^simulating naive would take about .*; size=(\d+) would be quick$)")
            .match(refusal);
    QVERIFY2(advice.hasMatch(), qPrintable(refusal));
    VERIFY_PASSED(
        *engine.ask<SharedResult>(Run{"gemm", {{"size", advice.captured(1).toStdString()}}, "sim", "naive"}));
  }

  void the_counts_view_needs_the_simulator() {
    QCOMPARE(
        run_program(
            "run transpose rows=32 columns=32 --device sim --kernel tiled --view counts --plot tiled.svg")
            .status,
        0);
    VERIFY_CONTAINS(contents_of(scratch_path("tiled.svg")), "992 bank conflicts (line 31)");
    const Finished refused = run_program("run transpose --device cpu --view counts --plot none.svg");
    QCOMPARE(refused.status, 2);
    VERIFY_CONTAINS(refused.errors, "add --device sim");
  }

  void trace_draws_counts_and_findings() {
    scratch_file("right.cu", program_with_room("256"));
    QCOMPARE(run_program("trace right.cu --view counts --plot right.svg").status, 0);
    VERIFY_CONTAINS(contents_of(scratch_path("right.svg")), "takes 8× the fewest sectors (line 2)");
    scratch_file("wrong.cu", program_with_room("32"));
    QCOMPARE(run_program("trace wrong.cu --plot wrong.svg").status, 1);
    VERIFY_CONTAINS(contents_of(scratch_path("wrong.svg")), "error on line 2 first (out-of-bounds)");
  }

  void trace_refuses_a_bad_plot() {
    const QString source = scratch_file("mine.cu", program_with_room("256"));
    QVERIFY(QFile::link(source, scratch_path("link.png")));
    for (const auto& [options, reason] : {std::pair("--plot link.png", "would overwrite the input"),
                                          {"--plot mine.cu", "end its name in .png"},
                                          {"--view counts", "add --plot"},
                                          {"--view cuonts --plot none.png", "counts"}}) {
      const Finished refused = run_program(QString("trace mine.cu ") + options);
      QCOMPARE(refused.status, 2);
      VERIFY_CONTAINS(refused.errors, reason);
    }
    QCOMPARE(contents_of(source), program_with_room("256"));
  }
};

QTEST_GUILESS_MAIN(SimCommandsTest)
#include "sim_commands_test.moc"
