#include "ui/labs/primitives/cub_snippet.h"

#include <QProcess>
#include <QStandardPaths>

#include "tests/support/files.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class CubSnippetTest : public QObject {
  Q_OBJECT

  static QString snippet_for(const std::string& experiment, const Settings& settings) {
    return ui::cub_snippet({.setup = setup_of(experiment, settings)}).join('\n');
  }

 private slots:
  void the_two_phase_call_shows_the_bytes_that_cub_asked_for() {
    Result result{.record = {.kernel = {.name = "cub"}, .scratch_bytes = 1023},
                  .setup = setup_of("scan", {})};
    QCOMPARE(ui::cub_snippet(result).filter("cub::DeviceScan::ExclusiveSum(").size(), 2);
    VERIFY_CONTAINS(ui::cub_snippet(result).join('\n'), "asked for 1,023 bytes");
    result.record.kernel.name = "blelloch";
    QVERIFY(!ui::cub_snippet(result).join('\n').contains("1,023"));
  }

  void an_initial_value_reaches_the_call() {
    VERIFY_CONTAINS(snippet_for("reduce", {{"initial", "100"}}), "constexpr T initial = 100;");
    VERIFY_CONTAINS(snippet_for("reduce", {{"initial", "100"}}),
                    "Reduce(storage, bytes, in, out, n, Op(), initial)");
    VERIFY_CONTAINS(snippet_for("scan", {{"initial", "1"}, {"mode", "inclusive"}}), "InclusiveScanInit(");
    VERIFY_CONTAINS(snippet_for("scan", {{"initial", "1"}, {"scope", "warp"}}),
                    "ExclusiveScan(mine, mine, initial, Op())");
    VERIFY_CONTAINS(snippet_for("reduce", {{"initial", "1"}, {"scope", "warp"}}),
                    "if (threadIdx.x % 32 == 0) mine = Op()(initial, mine);");
  }

  void every_form_compiles() {
    const QString nvcc = QStandardPaths::findExecutable("nvcc");
    if (nvcc.isEmpty()) QSKIP("nvcc is not on the PATH");
    const std::vector<std::pair<std::string, Settings>> problems{
        {"reduce", {}},
        {"reduce", {{"op", "min"}, {"type", "i32"}, {"algorithm", "raking"}}},
        {"reduce", {{"op", "argmax"}}},
        {"scan", {}},
        {"scan", {{"op", "max"}}},
        {"scan", {{"op", "product"}, {"mode", "inclusive"}, {"algorithm", "warp_scans"}}},
        {"reduce", {{"initial", "0.5"}}},
        {"scan", {{"op", "max"}, {"initial", "-inf"}}},
        {"scan", {{"mode", "inclusive"}, {"initial", "100"}}},
        {"sort", {}},
        {"sort", {{"pairs", "true"}, {"order", "descending"}, {"items_per_thread", "2"}}},
        {"histogram", {}},
        {"histogram", {{"type", "i32"}}}};
    QString source = "#include <cub/cub.cuh>\n";
    int number = 0;
    for (const std::string scope : {"device", "block", "warp"}) {
      for (auto [experiment, settings] : problems) {
        if (experiment == "histogram" && scope != "device") continue;
        if (scope != "device") settings["scope"] = scope;
        const QString snippet = snippet_for(experiment, settings);
        const QString body = snippet.section("\n\n", 1);
        const QString signature = scope == "device" ? "void f(T* in, T* out, int64_t* index, uint32_t* "
                                                      "positions, uint32_t* indices, unsigned* counts)"
                                                    : "__global__ void f()";
        source += QString("namespace n%1 {\n%2\n%3 {\n%4\n}\n}\n")
                      .arg(++number)
                      .arg(snippet.section("\n\n", 0, 0), signature, body);
      }
    }
    QProcess compiler;
    compiler.start(nvcc, {"-std=c++17", "-ptx", "-o", scratch_path("snippets.ptx"),
                          scratch_file("snippets.cu", source.toUtf8())});
    QVERIFY(compiler.waitForFinished(-1));
    QVERIFY2(compiler.exitCode() == 0, compiler.readAllStandardError());
  }
};

QTEST_GUILESS_MAIN(CubSnippetTest)
#include "cub_snippet_test.moc"
