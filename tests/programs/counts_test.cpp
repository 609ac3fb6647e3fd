// Each count, on kernels whose answers can be worked out on paper.
#include "tests/programs/trace.h"

using namespace gx::test;

namespace {

/// `in` holds zeros. The body is on line 4.
Trace launch_of(const QByteArray& sizes, const QByteArray& body) {
  return Trace::of(R"(__global__ void kernel(const float* in, float* out, int* whole) {
  __shared__ float tile[2048];
  const int t = threadIdx.x;
  )" + body + R"(
}
int main() {
  float* memory;
  cudaMalloc(&memory, 3 << 14);
  cudaMemset(memory, 0, 3 << 14);
  kernel<<<)" + sizes +
                   R"(>>>(memory, memory + 4096, (int*)memory + 8192);
})");
}

}  // namespace

class CountsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_count_is_right_data() {
    QTest::addColumn<QByteArray>("sizes");
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const char* sizes, const char* body, const char* expected) {
      QTest::newRow(name) << QByteArray(sizes) << QByteArray(body) << expected;
    };
    row("neighbours", "1, 64", "out[t] = in[t];",
        "global_load_sectors=8 global_store_sectors=8 fewest_global_load_sectors=8 idle_lanes=0");
    row("shifted", "1, 32", "out[t] = in[t + 1];", "global_load_sectors=5 fewest_global_load_sectors=4");
    row("strided", "1, 32", "out[t * 8] = in[0];",
        "global_load_sectors=1 global_store_sectors=32 fewest_global_store_sectors=4");
    row("vectors", "1, 32", "((float4*)out)[t] = ((const float4*)in)[t];",
        "global_load_sectors=16 global_store_sectors=16");
    row("a column", "1, 32", "tile[t * 32] = t; __syncthreads(); out[t] = tile[0];",
        "shared_store_wavefronts=32 shared_load_wavefronts=1 bank_conflicts=31 barriers=1");
    row("a padded column", "1, 32", "tile[t * 33] = t; __syncthreads(); out[t] = tile[(31 - t) * 33];",
        "shared_store_wavefronts=1 shared_load_wavefronts=1 bank_conflicts=0");
    row("every second word", "1, 32", "tile[t * 2] = t; __syncthreads(); out[t] = tile[t / 2 * 2];",
        "shared_store_wavefronts=2 shared_load_wavefronts=1 bank_conflicts=1");
    row("barriers", "3, 64", "__syncthreads(); __syncthreads();", "barriers=6");
    row("one counter", "2, 32", "atomicAdd(whole, 1);", "atomics=64 contended_atomics=63");
    row("own counters", "1, 32", "atomicAdd(whole + t, 1); atomicAdd(whole + t, 1);",
        "atomics=64 contended_atomics=0");
    row("flops", "1, 32", "out[t] = fmaf(in[t], in[t], 1) / 3;", "flops=96 flops_per_byte=0.375");
  }
  void a_count_is_right() {
    QFETCH(const QByteArray, sizes);
    QFETCH(const QByteArray, body);
    QFETCH(const QString, expected);
    const Trace trace = launch_of(sizes, body);
    QCOMPARE(trace.messages, "");
    const QJsonObject launch = trace.launch(0);
    const QJsonArray lines = launch["lines"].toArray();
    const auto line = std::ranges::find(lines.begin(), lines.end(), 4,
                                        [](const QJsonValue& each) { return each["line"].toInt(); });
    QVERIFY(line != lines.end());
    for (const QString& count : expected.split(' ')) {
      const QString key = count.section('=', 0, 0);
      QCOMPARE(QString("%1=%2").arg(key).arg(launch[key].toDouble(-1)), count);
      QCOMPARE((*line).toObject().value(key), launch[key]);
    }
  }

  void the_spare_lanes_of_a_warp_are_idle() {
    const QJsonObject launch = launch_of("1, 8", "out[t] = 1;").launch(0);
    QVERIFY(launch["warp_instructions"].toInt() > 0);
    QCOMPARE(launch["idle_lanes"].toInt(), 24 * launch["warp_instructions"].toInt());
  }

  void a_launch_has_its_sizes_and_no_time() {
    const QJsonObject launch = launch_of("dim3(2, 3), dim3(4, 5, 6), 100", "").launch(0);
    QCOMPARE(launch["grid"].toArray(), QJsonArray({2, 3, 1}));
    QCOMPARE(launch["block"].toArray(), QJsonArray({4, 5, 6}));
    QCOMPARE(launch["shared_bytes"], 100);
    QCOMPARE(launch.keys().filter(QRegularExpression("time|_ms")), QStringList());
  }
};

QTEST_GUILESS_MAIN(CountsTest)
#include "counts_test.moc"
