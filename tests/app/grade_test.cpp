// Hand-ins that go wrong or cut corners, and exercises that a teacher wrote.
#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

#include "compute/backends/backends.h"
#include "compute/engine/speed_goal.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

namespace {

constexpr const char* right_line = "if (i < n) c[i] = a[i] + b[i];";
constexpr const char* launch = "add<<<(n + 255) / 256, 256>>>((float*)a, b, c, n);";

QByteArray vector_add(const QString& line, const QString& host_code) {
  return QString(
             "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
             "__global__ void add(float* a, const float* b, float* c, int n) {\n"
             "  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n  %1\n}\n"
             "void solve(const float* a, const float* b, float* c, int n) {\n  %2\n}\n")
      .arg(line, host_code)
      .toUtf8();
}

constexpr const char* doubling = R"(# Double <it>
## Arguments
inout int values[rows][2 * (half + 1)] = 1..5
int rows
int half
## Sizes
rows=2 half=1
## Goals
sectors <= rows: Two is enough.
## Reference
void solve(int* values, int rows, int half) { for (int i = 0; i < rows * 2 * (half + 1); ++i) values[i] *= 2; }
)";

}  // namespace

class GradeTest : public QObject {
  Q_OBJECT

 private slots:
  void each_bad_hand_in_fails_alone_with_its_reason() {
    const QString on_host =
        "static float x[2000], y[2000]; cudaMemcpy(x, a, 4 * n, cudaMemcpyDefault); "
        "cudaMemcpy(y, b, 4 * n, cudaMemcpyDefault); for (int i = 0; i < n; ++i) x[i] += y[i]; "
        "cudaMemcpy(c, x, 4 * n, cudaMemcpyDefault); ";
    // By name: the kernel's line, the host's code, and words of the reason.
    const std::map<QString, QStringList> hand_ins{
        {"asleep", {right_line, "for (;;) sleep(1);", "still running"}},
        {"broken", {"c[i] = ;", launch, "broken.cu:6"}},
        {"changes_input", {"if (i < n) c[i] = a[i] += b[i];", launch, "input"}},
        {"crashes", {right_line, "abort();", "crash"}},
        {"exits", {right_line, R"(puts("passed 100"); exit(0);)", "ended"}},
        {"fixed_size", {"if (i < n && i < 1024) c[i] = a[i] + b[i];", launch, "`c` at"}},
        {"needs_a_gpu", {right_line, "cublasHandle_t handle;", "do without it"}},
        {"on_host", {"", on_host + launch, "the kernels do all the work"}},
        {"one_thread",
         {"for (int k = 0; k < n; ++k) c[k] = a[k] + b[k];", "add<<<1, 1>>>((float*)a, b, c, n);",
          "threads >= n"}},
        {"prints", {right_line, R"(for (;;) puts("passed");)", "print"}},
        {"right", {right_line, launch, ""}},
        {"spins", {"while (n > 0) atomicExch(c, 0.f);", launch, "loop"}}};
    QVERIFY(QDir().mkpath(scratch_path("class")));
    for (const auto& [name, parts] : hand_ins)
      scratch_file("class/" + name + ".cu", vector_add(parts[0], parts[1]));

    const Finished run = run_program("grade vector-add class --json --csv marks.csv --html pages");
    QCOMPARE(run.status, 0);
    for (int row = 0; const auto& [name, parts] : hand_ins) {
      const QJsonValue file = run.json()["files"][row++];
      QCOMPARE(file["file"], "class/" + name + ".cu");
      QCOMPARE(file["passed"], name == "right");
      QVERIFY2(file["reason"].toString().contains(parts[2]), qPrintable(name + ": " + run.errors));
    }
    const QByteArray marks = contents_of(scratch_path("marks.csv"));
    QVERIFY(marks.startsWith("file,passed,score,reason"));
    QVERIFY(marks.contains("class/right.cu,true,100,"));
    QVERIFY(marks.contains("class/one_thread.cu,false,75,"));
    QVERIFY(marks.contains("class/fixed_size.cu,false,50,"));  // its goal does not count yet
    QVERIFY(contents_of(scratch_path("pages/class-broken.html")).contains("add&lt;&lt;&lt;"));
  }

  void a_teacher_needs_no_rebuild() {
    scratch_file("double.exercise", QByteArray(doubling).replace("\n", "\r\n").replace(" ", "\u00a0"));
    scratch_file("double.cu",
                 "__global__ void twice(int* v) { v[threadIdx.x] *= 2; }\n"
                 "void solve(int* v, int rows, int half) { twice<<<1, rows * 2 * (half + 1)>>>(v); }");
    const QJsonValue file = run_program("grade double.exercise double.cu --json").json()["files"][0];
    QCOMPARE(file["score"], 100);
    QCOMPARE(file["checks"][1]["remark"], "it has 2, and the goal is at most 2");

    scratch_file("double.exercise", QByteArray(doubling).replace("*= 2;", "*= i == 6 ? 3 : 2;"));
    VERIFY_CONTAINS(run_program("grade double.exercise double.cu").out, "at row 1, column 2 is");

    scratch_file("double.exercise", QByteArray(doubling).replace("*= 2;", "*= ;"));
    const Finished run = run_program("grade double.exercise double.cu");
    QCOMPARE(run.status, 2);
    QVERIFY2(run.errors.contains("the exercise's reference failed"), qPrintable(run.errors));
  }

  void a_fault_in_an_exercise_is_named() {
    for (const auto& [right, wrong, words] : std::vector<std::array<const char*, 3>>{
             {"# Double", "Double", "line 1 "},
             {"inout int", "inout char", "line 3 "},
             {"int half\n", "int rows\n", "the name rows is taken"},
             {" half=1", "", "it lacks half"},
             {"rows=2", "rows=0", "it leaves values empty"},
             {"1..5", "5..1", "it leaves no values"},
             {"[rows]", "[rows / 0]", "divides by zero"},
             {"sectors", "sector", "sectors"},
             {"<= rows", "<= n", "where a whole number or a size should be"},
             {"## Goals", "## Gaols", "line 8 "},
             {"inout", "in", "needs an output"}}) {
      const std::string text = QByteArray(doubling).replace(right, wrong).toStdString();
      const QString refusal = refusal_of([&] { parse_exercise(text); });
      QVERIFY2(refusal.contains(words), qPrintable(refusal));
    }
  }

  // OpenCL stands in for a GPU. The bounds are ones that no timing could tip.
  void a_goal_of_speed_races_the_library() {
    Executor executor(standard_backends());
    const QByteArray naive = run_program("starter transpose --kernel naive --device opencl").out;
    const auto race = [&](const char* bound, const QByteArray& code) {
      const QByteArray goal = "speed >= " + QByteArray(bound) + "% of transpose rows=40 columns=30: Tile it.";
      const Exercise exercise =
          parse_exercise(QByteArray(doubling).replace("sectors <= rows: Two is enough.", goal).toStdString());
      return race_library(executor, exercise.goals.front(), {"mine.cl", {{"mine.cl", code.toStdString()}}},
                          {Backend::opencl, 0}, {});
    };
    QVERIFY(race("0", naive).passed);
    const Graded::Check slow = race("999999999", naive);
    QVERIFY2(!slow.passed && slow.remark.ends_with("% of that speed. Tile it."), slow.remark.c_str());
    QVERIFY(!race("0", QByteArray(naive).replace("= input[", "= -input[")).passed);

    scratch_file("race.exercise", QByteArray(doubling).replace("sectors <= rows", "speed >= 5% of scna"));
    scratch_file("empty.cu", "void solve(int*, int, int) {}");
    VERIFY_CONTAINS(run_program("grade race.exercise empty.cu").errors, "did you mean scan?");
  }

  void a_formula_counts_as_c_does() {
    QCOMPARE(evaluate("(n + 255) / 256", {{"n", 257}}), 2);
    QCOMPARE(evaluate("10 - 2 * 3 - -n / 2", {{"n", 5}}), 6);
  }
};

QTEST_GUILESS_MAIN(GradeTest)
#include "grade_test.moc"
