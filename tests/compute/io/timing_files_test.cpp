#include "compute/io/timings/timing_files.h"

#include <QStringEncoder>
#include <QTest>

#include "compute/io/timings/timing_csv.h"
#include "tests/support/rig.h"

#ifndef Q_MOC_RUN
#include "tests/support/foreign_samples.h"
#endif

using namespace gx;
using namespace gx::test;

class TimingFilesTest : public QObject {
  Q_OBJECT

  static QStringList rows_of(const std::string& file) {
    QStringList rows;
    for (const SharedRecord& record : read_timings(file, "t")) {
      rows << fmt::format("{} on {}, {}: {:.6g}", record->kernel.name, record->device.id,
                          record->problem_key(), record->timing.kernel.median_ms)
                  .c_str();
    }
    return rows;
  }

  static QString notes_on(const std::string& file) {
    std::vector<std::string> notes;
    read_timings(file, "t", &notes);
    return fmt::format("{}", fmt::join(notes, "\n")).c_str();
  }

  static std::string google_csv() {
    return std::string("Running ./bench\nLoad Average: 0.3, 0.2\n") + google_header + google_rows;
  }

 private slots:
  void nvbench_csv_gives_each_benchmark_its_own_axes() {
    QCOMPARE(rows_of(nvbench_csv),
             (QStringList{"copy on cuda:0, nvbench size=16 t=pair<int, float>: 0.002",
                          "copy on cuda:1, nvbench size=32 t=I8: 0.0035",
                          "fill on cuda:0, nvbench block_size=64 mode=ns::fast: 0.004",
                          "fill on cuda:0, nvbench block_size=128 mode=ns::fast: 0.005"}));
    const Record first = *read_timings(nvbench_csv, "t").front();
    QCOMPARE(first.timing.kernel.samples, 100);
    QVERIFY(std::abs(first.timing.kernel.spread() - 0.6745 * 0.02) < 1e-3);
    QCOMPARE(first.headline_rate(), "4 GB/s");
    for (const char* part : {"nvbench CSV with 4 timings", "cold GPU Time for 3, in seconds", "Batch GPU",
                             "skipped them: line 3"})
      VERIFY_CONTAINS(notes_on(nvbench_csv), part);
  }

  void nvbench_json_of_any_age_gives_the_cold_gpu_time() {
    QCOMPARE(rows_of(nvbench_json), QStringList{"copy on cuda:1, nvbench t=F32: 0.002"});
    QCOMPARE(rows_of(nvbench_json_of_2021), QStringList{"copy on cuda:0, nvbench n=64: 7"});
    VERIFY_CONTAINS(notes_on(nvbench_json), "skipped them: copy [T=I8]");
  }

  void google_benchmark_gives_a_row_for_each_benchmark_that_ran() {
    QCOMPARE(rows_of(google_csv()),
             (QStringList{"BM_Sum on host, google-benchmark arg=64: 5e-05",
                          "BM_rolling_mean on host, google-benchmark: 0.002",
                          "Fix/Two<float, 4> on host, google-benchmark arg2=-2 rows=8 threads=2: 1500",
                          "BM_Only on host, google-benchmark arg=8: 6",
                          "BM_Solve on host, google-benchmark iterations=10: 1",
                          "BM_Solve on host, google-benchmark iterations=20: 2"}));
    QCOMPARE(rows_of(std::string(google_header) + google_rows), rows_of(google_csv()));
    for (const char* part :
         {"after an error: BM_Bad/3 (\"no, device\")", "as skipped: BM_Absent", "BM_Sum/64_mean"})
      VERIFY_CONTAINS(notes_on(google_csv()), part);
    QCOMPARE(rows_of(google_json),
             (QStringList{"BM_a on host, google-benchmark arg=8: 2", "BM_b c on host, google-benchmark: 4"}));
    QCOMPARE(read_timings(google_json, "t").front()->timing.kernel.q3_ms, 2.5);
  }

  void a_spreadsheet_may_have_saved_them() {
    QCOMPARE(rows_of("\xEF\xBB\xBFRunning ./b;;;;\r\nname;iterations;real_time;time_unit;error_occurred\r\n"
                     "BM_a/2;1.200;1.843,5;us;\r\nBM_b;;;;WAHR\r\n;;;;\r\n"),
             QStringList{"BM_a on host, google-benchmark arg=2: 1.8435"});
    QCOMPARE(
        rows_of(
            "Benchmark\tDevice\tRatio\tSkipped\tGPU Time (sec)\tNoise\nb\t0\t0,25\tNo\t7,34E-06\t1,30%\n"),
        QStringList{"b on cuda:0, nvbench ratio=0.25: 0.00734"});
  }

  void moved_columns_make_no_result_an_axis() {
    QCOMPARE(rows_of("BWUtil,GPU Time "
                     "(sec),Noise,Skipped,N,Device,Benchmark\n0.1,1,0.5,No,8,0.0,b\n0.2,2,0.5,No,9,0.0,b\n"),
             (QStringList{"b on cuda:0, nvbench n=8: 1000", "b on cuda:0, nvbench n=9: 2000"}));
  }

  void a_column_that_tells_a_users_rows_apart_is_a_parameter() {
    const std::string file =
        "experiment,device,kernel,note,Matrix size,median_ms,runs\nmm,gpu,a,x,64,1,5\nmm,gpu,a,x,128,2,6\n";
    QCOMPARE(rows_of(file),
             (QStringList{"a on gpu, mm matrix_size=64: 1", "a on gpu, mm matrix_size=128: 2"}));
    VERIFY_CONTAINS(notes_on(file), "not used: \"note\" and \"runs\"");
  }

  void records_survive_a_timing_csv() {
    for (const std::string& file :
         std::vector<std::string>{nvbench_csv, nvbench_json, google_csv(), google_json}) {
      const std::string saved = timing_csv(read_timings(file, "t"));
      QCOMPARE(timing_csv(read_timing_csv(saved, "t")), saved);
      QCOMPARE(rows_of(saved), rows_of(file));
      QVERIFY(is_timing_file(file) && is_timing_file(saved));
    }
  }

  void other_files_are_not_taken_for_timings() {
    for (const char* file : {"", "1,2\n3,4\n", "spot,strike,time\n", workspace_with_timings})
      QVERIFY2(!is_timing_file(file), file);
    const QByteArray wide =
        QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(nvbench_csv));
    QVERIFY(is_timing_file(wide.left(401).toStdString()));
  }

  void what_is_unclear_is_refused_with_its_place() {
    const std::string google = google_header;
    const std::string nvbench = "Benchmark,Device,T,Skipped,GPU Time (sec),Noise\n";
    const std::vector<std::pair<std::string, const char*>> cases{
        {google + "a,1,5,5,min", "line 2: the time_unit \"min\""},
        {google + "a,1,5,5", "line 2: the time_unit \"\""},
        {google + "a,1,fast,5,ns", "line 2, column real_time: \"fast\" is not a number"},
        {google + "a,1,-5,5,ns", "line 2: the real_time -5"},
        {google, "with no timings"},
        {"name;real_time;time_unit\na;0,5;ns\nb;44.485;ns", "line 3, column real_time"},
        {nvbench + "a,0,x,y,No,1e-6", "line 2, column Skipped: \"y\" is not Yes or No"},
        {nvbench + "a,0,x,No,0.00,0.1", "line 2, column GPU Time (sec): \"0.00\" is not a time above zero"},
        {nvbench + "a,0,x,No,7.34", "cut short"},
        {std::string(google_json).substr(0, 200), "at line 3"},
        {"{\"benchmarks\": " + std::string(100000, '['), "too deep"},
        {another_tools_json, "neither"},
        {"hello", "nor the CSV or JSON of nvbench"}};
    for (const auto& each : cases)
      VERIFY_CONTAINS(refusal_of([&] { read_timings(each.first, "t"); }), each.second);
  }
};

QTEST_GUILESS_MAIN(TimingFilesTest)
#include "timing_files_test.moc"
