// A user's own kernel, from the command line.
#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx::test;

namespace {

/// Line 4 stores `value`, and `head` declares solve.
QByteArray copy_in_cuda(const char* head, const char* value = "in[i]") {
  return QString(
             "template <class T>\n__global__ void copy(const T* in, T* out) {\n  const int i = threadIdx.x;\n"
             "  out[i] = %2;\n}\n%1 { copy<<<1, n>>>(in, out); }\n")
      .arg(head, value)
      .toUtf8();
}

QByteArray transpose_in_opencl(const QByteArray& extra) {
  return "__kernel void turn(__global const float* in, __global float* out, int rows, int columns) {\n"
         "  const int i = get_global_id(0);\n  " +
         extra + "\n  out[i % columns * rows + i / columns] = in[i];\n}\n";
}

constexpr const char* in_floats = "void solve(const float* in, float* out, int n)";

/// The keys are in order already, so a copy sorts them.
QString sort_with(const QString& source) {
  return "run sort n=5 distribution=ramp --device sim --source " + source;
}

QString summary_of(const Finished& run) { return run.json()["check"]["summary"].toString(); }

}  // namespace

class UsersKernelsTest : public QObject {
  Q_OBJECT

 private slots:
  void solve_may_be_declared_in_several_ways_data() {
    QTest::addColumn<QString>("head");
    QTest::addColumn<QString>("type");
    QTest::addRow("extern C") << QString("extern \"C\" ") + in_floats << "f32";
    QTest::addRow("template") << "template <class T> void solve(const T* in, T* out, int n)" << "u32";
    QTest::addRow("long long") << "void solve(const long long* in, long long* out, int n)" << "i64";
    QTest::addRow("no type") << "void solve(const unsigned int *in, unsigned *out, int n)" << "";
    QTest::addRow("long") << "static void solve(long* in, long* out, size_t n)" << "i64";
  }

  void solve_may_be_declared_in_several_ways() {
    QFETCH(const QString, head);
    QFETCH(const QString, type);
    scratch_file("copy.cu", copy_in_cuda(qPrintable(head)));
    const Finished run = run_program(sort_with("copy.cu --json") + (type.isEmpty() ? "" : " type=" + type));
    QVERIFY2(run.status == 0, qPrintable(run.errors));
    QCOMPARE(run.json()["kernel"], "copy.cu");
    QCOMPARE(run.json()["outputs"]["result"], QJsonArray({1, 2, 3, 4, 5}));
    QCOMPARE(run.json()["launches"][0]["global_store_requests"], 1);
  }

  void what_cannot_run_is_refused_with_the_cause() {
    scratch_file("copy.cu", copy_in_cuda(in_floats));
    scratch_file("whole.cu", "int main() {}");
    scratch_file("cub.cu", "#include <cub/cub.cuh>\n" + copy_in_cuda(in_floats));
    scratch_file("notes.txt", "");
    for (const auto& [command, cause] : std::initializer_list<std::pair<QString, const char*>>{
             {sort_with("copy.cu type=i32"), "no host function solve(const int* in, int* out, int n)"},
             {sort_with("copy.cu scope=warp"), "copy.cu takes only scope=device"},
             {sort_with("whole.cu"), "`gpu-explorer trace` runs whole programs"},
             {sort_with("cub.cu"), "cub.cu:1: error: unsupported: The simulator lacks CUB"},
             {sort_with("notes.txt"), "should end in .cu"},
             {sort_with("copy.cu --view threads --plot t.png --block 1"), "there is no block 1"},
             {"run sort --device cpu --source copy.cu", "needs the device cuda or sim"},
             {"run ldpc-encode --device sim --source copy.cu", "takes no kernel of yours"},
             {"starter scan --kernel look-back", "hillis-steele"}}) {
      const Finished run = run_program(command);
      VERIFY_CONTAINS(run.errors, cause);
      QCOMPARE(run.status, 2);
    }
  }

  void a_compilers_error_has_its_line() {
    scratch_file("typo.cu", copy_in_cuda(in_floats, "input[i]"));
    scratch_file("typo.cl", transpose_in_opencl("int j = k;"));
    for (const auto& [command, line] :
         {std::pair{sort_with("typo.cu"), 4}, {"run transpose --source typo.cl", 3}}) {
      const Finished run = run_program(command + " --json");
      QCOMPARE(run.status, 2);
      VERIFY_CONTAINS(run.errors, "undeclared identifier");
      QCOMPARE(run.json()["findings"][0]["line"], line);
    }
  }

  void a_wrong_cell_names_its_writer() {
    scratch_file("wrong.cu", copy_in_cuda(in_floats, "i == 3 ? 9 : in[i]"));
    const Finished run = run_program(sort_with("wrong.cu --json"));
    QCOMPARE(run.status, 1);
    QCOMPARE(
        summary_of(run),
        "Wrong result: element 3 is 9 and should be 4 (1 of 5 wrong); it was written by thread 3, on line 4");

    scratch_file("empty.cu", run_program("starter gemm").out);
    VERIFY_CONTAINS(summary_of(run_program("run gemm --device sim --source empty.cu --json")),
                    "(8 of 8 wrong); no thread wrote it");
  }

  void verify_finds_the_size_that_fails_and_the_type_that_is_taken() {
    scratch_file("few.cu",
                 "__global__ void add(const int* in, int* out) { atomicAdd(out, in[threadIdx.x]); }\n"
                 "void solve(const int* in, int* out, int n) { cudaMemset(out, 0, 4); add<<<1, min(n, "
                 "1024)>>>(in, out); }");
    const Finished run = run_program("verify reduce --source few.cu --device sim");
    QCOMPARE(run.status, 1);
    VERIFY_CONTAINS(run.out, "FAILED run reduce n=1025 type=i32 --device sim --source few.cu");
    VERIFY_CONTAINS(run.out, "9 passed, 2 failed, 2 skipped");
  }

  void a_kernel_that_crashes_or_never_ends_costs_only_its_own_run() {
    scratch_file("wild.cl", transpose_in_opencl("out[1L << 40] = 1;"));
    scratch_file("endless.cl",
                 transpose_in_opencl("while (((volatile __global const float*)in)[0] != 7) {}"));
    scratch_file("overrun.cl", transpose_in_opencl("out[rows * columns] = 1;"));
    scratch_file("right.cl", transpose_in_opencl(""));
    const Finished run = run_program(
        "bench transpose --kernel naive --json --source wild.cl --source endless.cl --source overrun.cl "
        "--source right.cl");
    QCOMPARE(run.status, 1);
    for (const char* fault : {"by using memory that is not its own", "still running after 10 s",
                              "wrote 4 bytes after the end of an output"})
      VERIFY_CONTAINS(run.errors, fault);
    const QJsonValue last = run.json()["points"][4];
    QCOMPARE(last["kernel"], "right.cl");
    QVERIFY(last["timing"]["median_ms"].toDouble() > 0);
  }

  void a_kernel_runs_on_a_driver_that_the_user_has_listed() {
    QDir().mkdir(scratch_path("vendors"));
    scratch_file("vendors/own.icd", contents_of("/etc/OpenCL/vendors/pocl.icd"));
    scratch_file("right.cl", transpose_in_opencl(""));
    const Finished run =
        run_program("run transpose --source right.cl", {{"OCL_ICD_VENDORS", scratch_path("vendors")}});
    QVERIFY2(run.status == 0, qPrintable(run.errors));
  }

  void a_constant_is_swept_like_a_parameter() {
    scratch_file("swept.cl", "#define LAST_RIGHT 1\n" + transpose_in_opencl("if (LAST_RIGHT > 2) return;"));
    const Finished run = run_program(
        "bench transpose --source swept.cl --kernel swept.cl --sweep LAST_RIGHT=2,3 --csv swept.csv --json");
    QCOMPARE(run.status, 1);
    QCOMPARE(run.json()["points"][0]["check"]["passed"], true);
    QCOMPARE(run.json()["points"][1]["check"]["passed"], false);
    VERIFY_CONTAINS(run_program("plot swept.csv --where LAST_RIGHT=2 --csv -").out, "param.LAST_RIGHT");
    QCOMPARE(run_program("plot swept.csv --plot swept.png").status, 0);
  }

  void on_a_real_device_it_cannot_reach_the_users_files() {
    const QByteArray secret = scratch_file("secret.h", "#error the secret was read").toUtf8();
    scratch_file("reads.cl", "#include \"" + secret + "\"\n" + transpose_in_opencl(""));
    const Finished reads = run_program("run transpose --source reads.cl");
    QCOMPARE(reads.status, 2);
    QVERIFY2(!reads.errors.contains("the secret was read"), qPrintable(reads.errors));

    scratch_file("writes.cl",
                 transpose_in_opencl("") +
                     "#ifndef __OPENCL_VERSION__\n#include <stdio.h>\n"
                     "void solve(Buffer in, Buffer out, int rows, int columns) {\n"
                     "  printf(\"%d\", fopen(\"" +
                     secret +
                     "\", \"w\") != nullptr);\n"
                     "  launch(\"turn\", rows * columns, 0, in, out, rows, columns);\n}\n#endif\n");
    QCOMPARE(run_program("run transpose --source writes.cl --json").json()["stdout"], "0");
    QCOMPARE(contents_of(secret), "#error the secret was read");
  }
};

QTEST_GUILESS_MAIN(UsersKernelsTest)
#include "users_kernels_test.moc"
