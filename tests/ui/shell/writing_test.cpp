// Writing a kernel in the window. If SCREENSHOTS names a folder, each scene is saved there.
#include <QPlainTextEdit>
#include <QSaveFile>
#include <QSlider>

#include "tests/support/files.h"
#include "tests/support/session_driver.h"
#include "tests/support/writer.h"

using namespace gx;
using namespace gx::test;

namespace {

constexpr const char* tiled_transpose =
    "constexpr int side = 32;\n"
    "\n"
    "__global__ void turn(const float* in, float* out, int rows, int columns) {\n"
    "  __shared__ float tile[side][side];\n"
    "  const int x = threadIdx.x, y = threadIdx.y;\n"
    "  const int top = blockIdx.y * side, left = blockIdx.x * side;\n"
    "  tile[y][x] = in[(top + y) * columns + left + x];\n"
    "  __syncthreads();\n"
    "  out[(left + y) * rows + top + x] = tile[x][y];\n"
    "}\n"
    "\n"
    "void solve(const float* in, float* out, int rows, int columns) {\n"
    "  turn<<<dim3(columns / side, rows / side), dim3(side, side)>>>(in, out, rows, columns);\n"
    "}\n";

bool any_has(const std::set<QString>& tips, const char* part) {
  return std::ranges::any_of(tips, [&](const QString& tip) { return tip.contains(part); });
}

void save_as_editors_do(const QString& path, const QString& text) {
  QSaveFile file(path);
  QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text.toUtf8()) > 0 && file.commit());
}

}  // namespace

class WritingTest : public QObject {
  Q_OBJECT

 private slots:
  void an_exercise_is_worked_through_and_its_progress_is_kept() {
    Writer writer("scan");
    writer.choose("exercise_vector-add");
    QVERIFY(any_has(writer.look_at("task", "exercise-begun"), "no thread wrote it"));
    writer.replace("// Your code goes here.",
                   "const int i = blockIdx.x * blockDim.x + threadIdx.x;\n  c[i] = a[i] + b[i]");
    QVERIFY(!writer.window().session().preview.program_run()->simulation.findings.empty());
    writer.look_at("task", "exercise-refused");
    writer.replace("+ b[i]", "+ b[i];");
    writer.look_at("task", "exercise-unguarded");
    QVERIFY(!writer.choices().draft()->has_passed);
    VERIFY_CONTAINS(ui::qt(writer.window().session().preview.program_run()->simulation.findings.at(0).text()),
                    "out-of-bounds");
    writer.replace("c[i] =", "if (i < n) c[i] =");
    writer.look_at("task", "exercise-passed");
    writer.choose("exercise_tiled-product");
    writer.look_at("task", "exercise-product");
    writer.choose("exercise_vector-add");
    VERIFY_CONTAINS(writer.editor().text(), "if (i < n)");
    QCOMPARE(writer.find<QMenu>("exercises").title(), "Exercises (1 of 40 passed)");
    writer.choose("restart_exercise");
    VERIFY_CONTAINS(writer.editor().text(), "Your code goes here");
    writer.edit([&] { writer.editor().undo(); });
    VERIFY_CONTAINS(ui::qt(writer.choices().draft()->source.text()), "if (i < n)");

    ui::Workspace kept{.experiment = "scan", .drafts = writer.choices().drafts().all()};
    QCOMPARE(ui::read_workspace(ui::write_workspace(kept), all_experiments()).drafts, kept.drafts);
    const ui::Draft shared = ui::with_data(kept).drafts.front();
    QVERIFY(shared.exercise == "vector-add" && shared.has_passed && !shared.is_trusted);
  }

  void a_teachers_exercise_opens_and_a_revision_keeps_the_answer() {
    Writer writer("scan");
    const QByteArray exercise =
        "# One\n## Arguments\nout int x[n]\nint n\n## Sizes\nn=1\n## Reference\n"
        "void solve(int* x, int n) { *x = 1; }\n## Starter\n"
        "__global__ void set(int* x) { *x = 2; }\nvoid solve(int* x, int n) { set<<<1, 1>>>(x); }";
    writer.open(scratch_file("one.exercise", exercise));
    QVERIFY(!writer.choices().draft()->has_passed);
    writer.replace("= 2", "= 1");
    QVERIFY(writer.choices().draft()->has_passed);
    writer.open(scratch_file("one.exercise", QByteArray(exercise).replace("= 1", "= 3")));
    QVERIFY(!writer.choices().draft()->has_passed && writer.editor().text().contains("*x = 1"));
  }

  void a_transpose_is_made_fast_step_by_step() {
    Writer writer("transpose");
    writer.choose("copy_sim_naive");
    QCOMPARE(writer.mark_on("= input[element]").costs, {"load 4, store 32 sectors"});
    QVERIFY(writer.look_at("memory", "1-naive")
                .contains("The 32 bytes from output[1984] (row 31, column 0) on, for lane 31"));

    writer.edit([&] { writer.editor().selectAll(), writer.editor().replaceSelectedText(tiled_transpose); });
    QCOMPARE(writer.mark_on("= tile[x][y]").costs.join("; "), "32-way conflict; store 4 sectors");
    QVERIFY(writer.look_at("banks", "2-conflict").contains("Bank 0 serves 32 words"));

    writer.replace("tile[side][side]", "tile[side][side + 1]");
    QCOMPARE(writer.mark_on("= tile[x][y]").costs, {"store 4 sectors"});
    writer.editor().setCursorPosition(8, 0);
    QVERIFY(
        writer.look_at("banks", "3-padded").contains("Bank 5 serves tile[5][0] to lane 5, in wavefront 1"));
    QVERIFY(writer.window().result()->record.verdict.passed);

    writer.edit([&] { writer.editor().undo(); });
    QVERIFY(writer.mark_on("= tile[x][y]").is_wasteful);
  }

  void a_missing_barrier_is_explained() {
    Writer writer("gemm");
    writer.choose("copy_sim_shared-tiles");
    QVERIFY(
        any_has(writer.look_at("threads", "4-threads"), "Lane 3 of warp 1 is thread (3,2), and is at work"));
    writer.pick("constant", "tile_depth");
    for (const int place : {6, 7})
      writer.edit([&] { writer.find<QSlider>("constant_value").setValue(place); });
    QVERIFY(writer.editor().text().contains("tile_rows = 16;") &&
            writer.editor().text().contains("tile_depth = 64;"));
    writer.choices().set_rival("coalesced");
    writer.look_at("side-by-side", "5-reuse");
    VERIFY_CONTAINS(
        writer.picture().figure().caption,
        "coalesced fetches an element from global memory 64 times, and my-shared-tiles.cu only 4");

    writer.replace("__syncthreads();  // no thread reads the tiles until they are whole", "");
    QString findings;
    for (const auto& [line, mark] : writer.editor().marks()) findings += mark.findings;
    QCOMPARE(findings.count("✗ race: "), 1);
    VERIFY_CONTAINS(findings, "Put __syncthreads() between the two");
    QVERIFY(writer.look_at("races", "6-race").contains("Nothing here makes line 58 wait for line 28"));
  }

  void errors_and_wrong_cells_are_marked() {
    Writer writer("transpose");
    writer.open(scratch_file("marked.cu", tiled_transpose));
    writer.replace("= tile[x][y]", "= tile[x][z]");
    QCOMPARE(writer.mark_on("tile[x][z]").findings, "✗ use of undeclared identifier 'z'");
    writer.look_at("memory", "7-typo");

    writer.replace("= tile[x][z]", "= tile[x][y] + (x == y && top == 0)");
    QCOMPARE(writer.mark_on("tile[x][y] +").findings, "");
    QCOMPARE(writer.window().result()->record.verdict.wrong_cells.size(), 64);
    const auto tips = writer.look_at("check", "8-wrong");
    QVERIFY(std::ranges::any_of(tips, [](const QString& tip) {
      return tip.contains("(row 33, column 1) is ") && tip.contains("should be") &&
             tip.endsWith("it was written by thread (1,1) of block (1,0), on line 9");
    }));

    writer.edit([&] { writer.find<QSlider>("constant_value").setValue(5); });
    QVERIFY(writer.editor().text().startsWith("constexpr int side = 16;"));
    QCOMPARE(writer.window().result()->simulation.value_or(Simulation()).launches.at(0).block[0], 16);
  }

  void a_whole_program_runs_and_follows_its_file() {
    Writer writer("scan");
    const QString program =
        "__global__ void some() {\n  const int twice = 2 * threadIdx.x;\n  if (twice < 8) printf(\"%d \", "
        "twice);\n}\n"
        "int main() { some<<<2, 40>>>(); cudaDeviceSynchronize(); }\n";
    const QString path = scratch_file("half.cu", program.toUtf8());
    writer.open(path);
    auto& printed = writer.find<QPlainTextEdit>("printed");
    QCOMPARE(printed.toPlainText(), "0 2 4 6 0 2 4 6 ");
    writer.picture().probe({.thread = 3});
    const auto tips = writer.look_at("threads", "9-program");
    for (const char* tip : {"twice = 6", "Lane 3 of warp 0 is thread 3, and is at work",
                            "Lane 4 of warp 0 is thread 4, and is idle"})
      QVERIFY2(tips.contains(tip), tip);

    writer.replace("twice < 8", "twice < 2");
    save_as_editors_do(path, QString(program).replace("< 8", "< 4"));
    QTRY_COMPARE_WITH_TIMEOUT(printed.toPlainText(), "0 2 0 2 ", 60'000);
    VERIFY_CONTAINS(ui::qt(writer.choices().drafts().find("half-2.cu")->source.text()), "twice < 2");
  }

  void a_header_is_followed_too() {
    Writer writer("scan");
    const QString header = scratch_file("word.h", "#define WORD \"one\"");
    writer.open(scratch_file("says.cu", "#include \"word.h\"\nint main() { printf(WORD); }"));
    QCOMPARE(writer.find<QPlainTextEdit>("printed").toPlainText(), "one");
    save_as_editors_do(header, "#define WORD \"two\"");
    QTRY_COMPARE_WITH_TIMEOUT(writer.find<QPlainTextEdit>("printed").toPlainText(), "two", 60'000);
  }

  void a_closed_draft_leaves_nothing_to_undo() {
    Writer writer("transpose");
    const QString path = scratch_file("my-naive.cu", tiled_transpose);
    writer.open(path);
    QFile::remove(path);
    QTRY_VERIFY(!writer.choices().draft()->is_saved);
    writer.choices().drafts().close("my-naive.cu");
    writer.choose("copy_sim_naive");
    QVERIFY(writer.editor().text().contains("naive_transpose") && !writer.editor().isUndoAvailable());
  }

  void an_edit_takes_its_old_times_off_the_chart() {
    Writer writer("transpose");
    writer.choose("copy_opencl_naive");
    writer.click("measure");
    writer.wait_until_idle();
    QVERIFY(writer.logbook().current()->timing.measured && writer.logbook().ladder().size() > 4);
    QCOMPARE(writer.logbook().current()->kernel.name, "my-naive.cl");
    writer.look_at("check", "10-opencl");
    writer.replace("get_global_id(0)", "get_global_id(0) + 0");
    QVERIFY(!writer.logbook().current()->timing.measured && writer.logbook().ladder().size() > 4);
  }

  void edits_stay_if_the_file_is_written_again_as_it_was() {
    SessionDriver driver(standard_backends());
    driver.settle();
    driver.open(scratch_file("same.cu", tiled_transpose));
    driver.choices.drafts().edit("same.cu", std::string("// edited\n") + tiled_transpose);
    scratch_file("same.cu", tiled_transpose);
    QTest::qWait(400);  // longer than a changed file is left to settle
    QCOMPARE(driver.choices.drafts().all().size(), 1U);
    QVERIFY(driver.choices.draft()->source.text().starts_with("// edited"));
  }

  void edits_outlive_the_window_but_received_code_waits() {
    const QString folder = scratch_path("kept");
    const QString sent = scratch_path("sent.gxw");
    {
      SessionDriver first(standard_backends());
      first.keeper.resume(folder);
      first.settle();
      first.open(scratch_file("mine.cu", tiled_transpose));
      first.choices.drafts().edit("mine.cu", std::string("// edited\n") + tiled_transpose);
      QVERIFY(first.settles_on([&] { return contents_of(folder + "/last.gxw").contains("// edited"); }));
      first.workspace.save(sent);
      first.settle();
    }
    SessionDriver again(standard_backends());
    again.keeper.resume(folder);
    QVERIFY(again.settles_on(
        [&] { return again.preview.result() && again.preview.result()->record.kernel.name == "mine.cu"; }));
    QVERIFY(again.choices.draft()->source.text().starts_with("// edited"));

    QVERIFY(!contents_of(sent).contains(scratch_path("mine.cu").toUtf8()));
    SessionDriver other(standard_backends());
    other.settle();
    other.open(scratch_file("forged.gxw",
                            contents_of(sent).replace("\"files\"", R"("own": {"path": "x.cu"}, "files")")));
    QVERIFY(!other.preview.result() && other.choices.draft()->path.empty() &&
            other.choices.run().sources.empty());
    other.choices.drafts().allow("mine.cu");
    other.settle();
    QVERIFY(other.preview.result()->record.verdict.passed);

    other.open(scratch_file("escapes.gxw",
                            contents_of(sent).replace("\"mine.cu\": ", R"("../a.h": "", "mine.cu": )")));
    VERIFY_CONTAINS(other.warnings.join(' '), "is no name for a file of code");
  }
};

QTEST_MAIN(WritingTest)
#include "writing_test.moc"
