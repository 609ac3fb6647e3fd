#include "compute/users/starter.h"

#include <QStandardPaths>

#include "compute/backends/backends.h"
#include "compute/engine/engine.h"
#include "compute/io/replay_bytes.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/users/builds.h"
#include "compute/users/constants.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class StarterTest : public QObject {
  Q_OBJECT

  Engine engine_{standard_backends()};

  static Program file_of(const std::string& name, const std::string& text) { return {name, {{name, text}}}; }

 private slots:
  void a_copy_of_each_rung_works_data() {
    const std::map<std::string, Settings> awkward{
        {"reduce", {{"n", "20001"}, {"type", "i64"}}},
        {"scan", {{"n", "3001"}, {"type", "f64"}, {"mode", "inclusive"}}},
        {"sort", {{"n", "301"}, {"type", "u32"}}},
        {"gemm", {{"m", "35"}, {"n", "67"}, {"k", "19"}}},
        {"transpose", {{"rows", "65"}, {"columns", "33"}, {"type", "f64"}}},
        {"black-scholes", {{"n", "1001"}, {"greeks", "false"}}}};
    QTest::addColumn<KernelInfo>("rung");
    QTest::addColumn<Settings>("settings");
    for (const KernelInfo& rung : engine_.ask<Inventory>(FindDevices()).kernels) {
      if (rung.is_textbook && rung.backend != Backend::cuda && awkward.contains(rung.experiment))
        QTest::addRow("%s", rung.main_source.c_str()) << rung << awkward.at(rung.experiment);
    }
  }

  void a_copy_of_each_rung_works() {
    QFETCH(const KernelInfo, rung);
    QFETCH(const Settings, settings);
    const std::string name = rung.backend == Backend::opencl ? "copy.cl" : "copy.cu";
    Run run{rung.experiment, settings, rung.backend, name};
    run.sources = {file_of(name, starter_text(setup_of(rung.experiment, settings), rung.backend, &rung))};
    const auto copy = engine_.ask<SharedResult>(run);
    QVERIFY2(copy->record.verdict.passed, copy->record.verdict.summary().c_str());
    QCOMPARE(copy->record.kernel.name, name);
  }

  void an_empty_kernel_compiles_and_is_wrong() {
    for (const Experiment& experiment : all_experiments()) {
      if (experiment.contract == nullptr) continue;
      Run run{experiment.name, experiment.contract->example, Backend::sim, "empty.cu"};
      run.sources = {
          file_of("empty.cu", starter_text(setup_of(run.experiment, run.settings), Backend::sim, nullptr))};
      VERIFY_CONTAINS(QString::fromStdString(engine_.ask<SharedResult>(run)->record.verdict.fault),
                      "no thread wrote it");
    }
  }

  void nvcc_builds_for_a_gpu() {
    if (QStandardPaths::findExecutable("nvcc").isEmpty() && !QFile::exists("/usr/local/cuda/bin/nvcc"))
      QSKIP("there is no nvcc");
    const Setup setup = setup_of("reduce", {});
    const auto build = [&](const std::string& body) {
      const Program source =
          file_of("my.cu", "void solve(const float* in, float* out, int n) {\n" + body + "\n}");
      return Builds().of(source, setup.experiment->contract->call(*setup.problem),
                         {.id = "cuda:0", .compute_capability = 90}, {});
    };
    QVERIFY(exists(build("static_assert(cudaStreamNonBlocking == cudaStreamDefault);")->folder.path() /
                   ".built.so"));
    try {
      build("\nunknown();");
      QFAIL("it compiled");
    } catch (const RefusedCode& refusal) {
      QCOMPARE(refusal.findings().front().place, (Place{"my.cu", 3}));
    }
  }

  void only_plain_whole_numbers_are_constants() {
    const Program source = file_of(
        "a.cu",
        "#define TILE 16  // a side\nconstexpr int depth = 4;\n#define HALF (TILE / 2)\n#define F 1.5\n"
        "#define OCTAL 010\n#define TWICE 1\n#define TWICE 2\n#define N 3\n  const int local = 5;\n");
    const Experiment& experiment = with_constants(*setup_of("scan", {}).experiment, {source});
    QCOMPARE(experiment.parameters.size(), setup_of("scan", {}).experiment->parameters.size() + 2);
    const Setup setup = make_setup(experiment, Settings{{"TILE", "128"}, {"depth", "1"}});
    QVERIFY(with_values(source, setup.parameters)
                .text()
                .starts_with("#define TILE 128  // a side\nconstexpr int depth = 1;\n"));
  }

  void a_damaged_replay_is_refused() {
    Replay replay{.memories = {{.name = "in", .size = 1}},
                  .steps = {{.lanes = 1}},
                  .accesses = {{.lanes = 1, .bytes = 4}}};
    QCOMPARE(replay_from(bytes_of(replay)).memories.at(0).name, "in");
    replay.accesses.front().memory = 1;
    QVERIFY_THROWS_EXCEPTION(std::out_of_range, replay_from(bytes_of(replay)));
  }
};

QTEST_GUILESS_MAIN(StarterTest)
#include "starter_test.moc"
