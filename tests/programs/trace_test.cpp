// What `trace` says of programs that it cannot run, or that end badly.
#include "tests/programs/trace.h"

using namespace gx::test;

class TraceTest : public QObject {
  Q_OBJECT

 private slots:
  void a_finding_names_the_cause_data() {
    QTest::addColumn<QByteArray>("source");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("finding");
    QTest::addColumn<QString>("words");
    const auto row = [](const char* name, const QByteArray& source, int status, const char* finding,
                        const char* words) { QTest::newRow(name) << source << status << finding << words; };
    const auto lacks = [&](const char* what, const QByteArray& line) {
      row(what, "int main() {}\n" + line, 2, "error unsupported 2", what);
    };
    lacks("tensor cores", "#include <mma.h>");
    lacks("tensor cores (`mma",
          R"(__global__ void k() { asm volatile("mma.sync.aligned.m8n8k4 {%0};" ::"r"(1)); })");
    lacks("CUB. Run this program on a GPU", "#include <cub/cub.cuh>");
    lacks("cuBLAS", "#include \"cublas_v2.h\"");
    lacks("Thrust", "#include <thrust/sort.h>");
    lacks("cuRAND", "#include <curand_kernel.h>");
    lacks("textures", "cudaTextureObject_t picture;");
    lacks("launches from the device", "__global__ void a() {} __global__ void b() { a<<<1, 1>>>(); }");
    lacks("`%smid`", R"(__global__ void k(int* x) { asm("mov.u32 %0, %%smid;" : "=r"(*x)); })");
    lacks("`add.ftz.f32`", R"(__global__ void k(float* x) { asm("add.ftz.f32 %0, %0, %0;" : "+f"(*x)); })");
    lacks("labels", R"(__global__ void k() { asm volatile("{ again: }"); asm volatile("{ again: }"); })");
    row("the whole grid",
        "#include <cooperative_groups.h>\n__global__ void k() { cooperative_groups::this_grid().sync(); }", 2,
        "error unsupported 2", "barriers for the whole grid");

    row("a typo", "int main() {\n  retrn 0;\n}", 2, "error compile 2", "retrn");
    row("no main", "__global__ void k() {}", 2, "error compile 0", "no main()");
    row("empty", "", 2, "error compile 0", "no main()");
    row("no body", "void helper();\nint main() { helper(); }", 2, "error compile 0",
        "`helper` is declared, but");

    row("a null pointer", "int main() {\n  *(volatile int*)0 = 1;\n}", 1, "error crash 2", "not its own");
    row("a recursion", "int f(int n) { return f(n + 1) + 1; }\nint main() { f(0); }", 1, "error crash 1",
        "recursion");
    row("a throw", "int main() {\n  throw 1;\n}", 1, "error crash 2", "exception");
    row("an endless host", "int main() {\n  for (volatile int i = 0; i < 1;) {}\n}", 1, "error endless 2",
        "after 2 s");
    row("a slow loop",
        "__global__ void k(long* x) {\n  for (long i = 0; i < 1L << 60; ++i) *x ^= i;\n}\n"
        "int main() { long* x; cudaMallocManaged(&x, 8); k<<<1, 1>>>(x); }",
        1, "error endless 2", "--time-limit");
    row("a huge launch", "__global__ void k() {}\nint main() { k<<<1 << 30, 1024>>>(); }", 1, "error limit 1",
        "threads in place of 1,099,511,627,776, would take about a second");
    row("endless printing", "int main() { while (true) printf(\"%1000d\", 1); }", 1, "error limit 0",
        "printing 8 MiB");
    row("too much memory", "int main() {\n  return *new char[5L << 30];\n}", 1, "error limit 2", "4 GiB");
    row("too large a file",
        "int main() {\n  FILE* f = fopen(\"f\", \"w\"); fseek(f, 1 << 30, 0); fputc(1, f); fclose(f);\n}", 1,
        "error limit 2", "128 MiB");
    row("lost printing", "__global__ void k() { printf(\"hello\"); }\nint main() { k<<<1, 1>>>(); }", 0,
        "warning race 2", "cudaDeviceSynchronize");
  }
  void a_finding_names_the_cause() {
    QFETCH(const QByteArray, source);
    QFETCH(const int, status);
    QFETCH(const QString, finding);
    QFETCH(const QString, words);
    const Trace trace = Trace::of(source, "--time-limit 2");
    VERIFY_CONTAINS(trace.messages, words);
    QCOMPARE(trace.findings, {finding});
    QCOMPARE(trace.finished.status, status);
  }

  void a_race_gets_the_advice_that_mends_it_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("advice");
    const auto row = [](const char* body, const char* advice) {
      QTest::newRow(advice) << QByteArray(body) << advice;
    };
    row("*x += 1;", "such as atomicAdd");
    row("x[t] = blockIdx.x;", "tells blocks apart");
    row("s[t] = t;\n mine = s[t ^ 32];", "Put __syncthreads() between the two");
    row("s[t] = t; __syncthreads(); s[t] += s[t ^ 1];", "Read into a variable");
    row("volatile int* v = s; v[t] = t; __syncthreads(); v[t] += v[t ^ 1];", "Since Volta");
    row("for (int i = 0; i < 2; ++i) {\n s[t] = i;\n __syncthreads(); mine += s[t ^ 32]; }",
        "the loop's next turn");
    row("if (t == 0) { while (atomicCAS(x, 0, 1)) {} x[1] += 1; atomicExch(x, 0); }", "__threadfence()");
  }
  void a_race_gets_the_advice_that_mends_it() {
    QFETCH(const QByteArray, body);
    QFETCH(const QString, advice);
    const Trace trace =
        Trace::of("__global__ void k(int* x) { __shared__ int s[64]; int t = threadIdx.x, mine = 0;" + body +
                  "} int main() { int* x; cudaMallocManaged(&x, 256); k<<<2, 64>>>(x); }");
    QCOMPARE(trace.findings.size(), 1);
    VERIFY_CONTAINS(trace.messages, advice);
  }

  void a_refused_program_does_not_start() {
    const Trace trace =
        Trace::of(R"(__global__ void k() { asm volatile("pmevent 1;"); } int main() { puts("started"); })");
    QCOMPARE(trace.finished.status, 2);
    QCOMPARE(trace.printed, "");
  }

  void a_failed_kernel_gives_the_codes_that_cuda_gives() {
    const Trace trace = Trace::of(R"(__global__ void k(int* x) { *x = 1; }
      int main() {
        k<<<1, 2000>>>(nullptr);
        printf("%d ", cudaGetLastError());
        printf("%d ", cudaGetLastError());
        k<<<1, 1>>>(nullptr);
        printf("%d ", cudaGetLastError());
        printf("%d ", cudaDeviceSynchronize());
        void* later;
        printf("%s", cudaGetErrorName(cudaMalloc(&later, 4)));
      })");
    QCOMPARE(trace.printed, "9 0 0 700 cudaErrorIllegalAddress");
  }

  void a_program_has_its_arguments_headers_and_exit_code() {
    scratch_file("twice.cuh", "__global__ void twice(int* x) {\n  x[1] *= 2;\n}");
    const Trace trace = Trace::of(R"(#include "twice.cuh"
      int main(int count, char** words) {
        int* x;
        cudaMallocManaged(&x, 4);
        twice<<<1, 1>>>(x);
        printf("%s|%s", words[1], words[2]);
        return 7;
      })",
                                  "-- \"a $b\" -c");
    QCOMPARE(trace.printed, "a $b|-c");
    QCOMPARE(trace.json["exit_code"], 7);
    QCOMPARE(trace.findings, {"error out-of-bounds 2"});
    QCOMPARE(trace.json["findings"][0]["file"], "twice.cuh");
  }

  void a_file_may_have_any_name_and_come_from_windows_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"my kernel.cu", "Übung 1.CU", "-o.cu", "@flags.txt", "it's \\ $HOME",
                             "program.so", "program.o", "cuda_runtime.h"})
      QTest::newRow(name) << name;
  }
  void a_file_may_have_any_name_and_come_from_windows() {
    QFETCH(const QString, name);
    const Trace trace(scratch_file(name,
                                   "// caf\xE9\r\n__global__ void k(int* x) {\r\n  *x = 1;\r\n}\r\nint "
                                   "main() { k<<<1, 1>>>(nullptr); }"));
    QCOMPARE(trace.findings, {"error out-of-bounds 3"});
    QCOMPARE(trace.json["findings"][0]["file"], name);
  }

  void a_long_launch_says_what_would_be_quick() {
    const Finished trace = run_program(
        "trace --time-limit 3 " +
        scratch_file("long.cu", "__global__ void k() {}\nint main() { k<<<1 << 30, 1024>>>(); }"));
    VERIFY_CONTAINS(trace.errors, "Simulating k: 0%, about");
    VERIFY_CONTAINS(trace.errors, "would take about a second");
  }
};

QTEST_GUILESS_MAIN(TraceTest)
#include "trace_test.moc"
