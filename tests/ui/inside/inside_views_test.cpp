// The views of a replay, worked by clicks.
#include "compute/backends/backends.h"
#include "compute/core/occupancy.h"
#include "compute/core/replay.h"
#include "tests/support/views.h"
#include "ui/files/export.h"
#include "ui/inside/views.h"

using namespace gx;
using namespace gx::test;

namespace {

constexpr const char* halving = R"(__global__ void halve(const int* in, int* out) {
  __shared__ int sums[128];
  const int t = threadIdx.x;
  sums[2 * t] = in[blockIdx.x * 64 + t];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) sums[2 * t] += sums[2 * (t + half)];
    __syncthreads();
  }
  int total = 0;
  for (int i = 0; i < 80; ++i) total += sums[0];
  if (t == 5) out[blockIdx.x] = total;
}
int main() {
  int *in, *out;
  cudaMallocManaged(&in, 512);
  cudaMallocManaged(&out, 8);
  for (int i = 0; i < 128; ++i) in[i] = 1;
  halve<<<2, 64>>>(in, out);
})";

constexpr const char* late_race = R"(__global__ void shift(int* a, bool is_wrong) {
  if (is_wrong && blockIdx.x == 2) a[64 + threadIdx.x] = a[127 - threadIdx.x] + 1;
}
int main() {
  int* a;
  cudaMallocManaged(&a, 512);
  shift<<<3, 64>>>(a, false);
  shift<<<3, 64>>>(a, true);
})";

}  // namespace

class InsideViewsTest : public QObject {
  Q_OBJECT

  Engine engine_{standard_backends()};
  SharedProgramRun run_;
  ui::FigureWidget widget_{ui::Framing::headed};

  void show(const ui::View& view) {
    widget_.resize(800, 480);
    widget_.reset_viewpoint();
    widget_.probe({});
    widget_.set_figure(view.of_program(run_));
  }
  void click(const QString& tip) {
    const std::vector<QPoint> places = places_of(widget_, tip);
    QVERIFY2(!places.empty(), qPrintable(tip));
    QTest::mouseClick(&widget_, Qt::LeftButton, {}, places.front());
  }
  bool has(const QString& tip) { return tips_of(widget_).contains(tip); }

 private slots:
  void initTestCase() {
    run_ = engine_.ask<SharedProgramRun>(
        Program{.name = "a.cu", .files = {{"a.cu", halving}}, .focus = Focus{0, 1}});
  }

  void threads_step_by_line_and_by_barrier() {
    show(ui::threads_view());
    widget_.probe({.thread = 20, .moment = 0});
    click("On to the next barrier, or the end");
    QVERIFY(has("Warp 0 has just run line 5") && has("t = 20") && has("in = &in[0]"));
    for (int barrier = 0; barrier < 2; ++barrier) click("On to the next barrier, or the end");
    QVERIFY(has("Warp 0 has just run line 8") && has("half = 16"));
    click("One step back");
    QVERIFY(has("Lane 15 of warp 0 is thread 15, and is at work") &&
            has("Lane 16 of warp 0 is thread 16, and is idle"));
    click("Back to the previous barrier, or the start");
    QVERIFY(has("Warp 0 has just run line 8") && has("half = 32"));
    widget_.probe({.line = 12});
    QVERIFY(has("total = 5120") && !has("i = 80") && !has("half = 0"));
  }

  void a_cell_tells_who_used_it() {
    show(ui::memory_view());
    QVERIFY(has("out[0]\nNobody reads it.\nWritten by thread 5 of block 0, on line 12."));
    click("in[100]\nRead once, by thread 36 of block 1, on line 4.\nNobody writes it.");
    QCOMPARE(widget_.viewpoint().probe.thread, 36);
    QVERIFY(has("The 32 bytes from in[96] on, for lanes 0 to 7"));
  }

  void banks_open_on_the_worst_access() {
    show(ui::shared_banks_view());
    QVERIFY(has("Warp 0 stores to sums, on line 4: a 2-way conflict, 2 wavefronts"));
    QVERIFY(has("Bank 2 serves sums[34] to lane 17, in wavefront 2"));
    widget_.probe({.line = 11});
    QVERIFY(has("Bank 0 serves sums[0] to lanes 0 to 31, in wavefront 1"));
  }

  void they_draw_in_any_room() {
    for (const ui::View& view : ui::program_views()) {
      for (int height = 100; height < 260; height += 20)
        QCOMPARE(ui::render_figure(view.of_program(run_), {.size = {320, height}}).height(), height);
    }
  }

  void only_the_screen_speaks_of_the_mouse() {
    for (const ui::View& view : ui::program_views()) QCOMPARE(mouse_advice_in(view.of_program(run_)), "");
    VERIFY_CONTAINS(ui::memory_view().of_program(run_).caption_on_screen(), "Click a cell");
    const ui::Figure check =
        ui::check_view().figure(engine_.ask<SharedResult>(Run{"scan", {}, Backend::sim}));
    VERIFY_CONTAINS(check.caption_on_screen(), "Point at a cell");
    QCOMPARE(mouse_advice_in(check), "");
  }

  void a_programs_matrix_takes_its_width_from_the_accesses() {
    const char* text =
        "__global__ void sum(float* m, float* s, int rows, int width) {\n"
        "  for (int j = 0; j < width; ++j) s[threadIdx.x] += m[threadIdx.x * width + j];\n}\n"
        "int main() { float *m, *s; cudaMallocManaged(&m, 800); cudaMallocManaged(&s, 80); sum<<<1, 20>>>(m, "
        "s, 20, 10); }";
    run_ =
        engine_.ask<SharedProgramRun>(Program{.name = "c.cu", .files = {{"c.cu", text}}, .focus = Focus()});
    const QString drawing = ui::encode_figure(ui::memory_view().of_program(run_), "svg", {});
    QVERIFY(drawing.contains(">m, 20×10<") && drawing.contains(">s, 20<"));
  }

  void occupancy_agrees_with_the_runtimes_answer() {
    const char* text =
        "#include <cstdio>\n__global__ void idle() {}\nvoid ask(int threads, int bytes) {\n  int blocks;\n"
        "  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, idle, threads, bytes);\n"
        "  printf(\"%d \", blocks);\n  idle<<<1, threads, bytes>>>();\n}\n"
        "int main() { ask(100, 40000); ask(32, 0); ask(700, 0); }";
    run_ =
        engine_.ask<SharedProgramRun>(Program{.name = "d.cu", .files = {{"d.cu", text}}, .focus = Focus()});
    std::string drawn;
    for (const SimulatedLaunch& launch : run_->simulation.launches)
      drawn += std::to_string(Occupancy(launch).blocks()) + " ";
    QVERIFY(drawn == "5 32 2 " && run_->output == drawn);
    show(ui::occupancy_view());
    QVERIFY(has("Warps: 20 of 64") && has("A warp of block 4") && !has("A warp of block 5"));
  }

  void the_focus_follows_an_error() {
    run_ = engine_.ask<SharedProgramRun>(
        Program{.name = "b.cu", .files = {{"b.cu", late_race}}, .focus = Focus(), .follows_errors = true});
    QVERIFY(run_->simulation.replay->focus == (Focus{1, 2}));
    show(ui::races_view());
    VERIFY_CONTAINS(QString(ui::encode_figure(widget_.figure(), "svg", {})), "of block 2, in warp 1");
  }
};

QTEST_MAIN(InsideViewsTest)

#include "inside_views_test.moc"
