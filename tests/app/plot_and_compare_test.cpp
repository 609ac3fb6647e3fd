#include <QJsonArray>
#include <QJsonObject>

#include "app/cli/commands.h"
#include "compute/io/timings/timing_csv.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class PlotAndCompareTest : public QObject {
  Q_OBJECT

  static QByteArray picture_of(const QString& arguments) {
    const Finished plot = run_program("plot --plot chart.svg " + arguments);
    return plot.status == 0 ? contents_of(scratch_path("chart.svg")) : plot.errors.toUtf8();
  }

  /// Each row is a kernel, its median and quartiles, and whether it passed.
  static Finished compare(const QByteArray& before, const QByteArray& after, const QString& options) {
    for (const auto& [name, rows] : {std::pair{"old.csv", before}, {"new.csv", after}}) {
      QByteArray text = "experiment,device,kernel,median_ms,q1_ms,q3_ms,passed\n";
      for (const QByteArray& row : rows.split(' ')) text += "scan,cpu," + row + '\n';
      scratch_file(name, text);
    }
    return run_program("compare old.csv new.csv " + options);
  }

 private slots:
  void initTestCase() {
    scratch_file(
        "google.csv",
        "name,iterations,real_time,time_unit\nBM_a/8/k:1,9,1,us\nBM_a/64/k:1,9,2,us\nBM_a/512/k:1,9,3,us\n"
        "BM_a/8/k:2,9,4,us\n\"BM_b<int, 2>/8/k:1\",9,5,us\nBM_plain,9,6,us\n");
  }

  void the_files_that_users_saved_give_their_times() {
    SKIP_WITHOUT_REFERENCE_DATA();
    int cases = 0;
    const QJsonDocument expected =
        QJsonDocument::fromJson(contents_of(reference_path("files/expected.json").c_str()));
    for (const QJsonValue each : expected.array()) {
      if (each["arguments"][0] != "plot") continue;
      const std::string path = reference_path("files/" + each["arguments"][1].toString().toStdString());
      const Records rows =
          read_timing_csv(run_program(("plot --csv - \"" + path + '"').c_str()).out.toStdString(), path);
      QCOMPARE(std::ssize(rows), each["median_ms"].toArray().size());
      for (int i = 0; i < std::ssize(rows); ++i)
        QVERIFY(std::abs(rows[i]->timing.kernel.median_ms / each["median_ms"][i].toDouble() - 1) <
                each["tolerance"].toDouble());
      ++cases;
    }
    QVERIFY(cases >= 5);
  }

  void with_no_file_to_write_it_prints_a_table_and_opens_no_device() {
    const Finished plot = run_program("plot google.csv");
    VERIFY_CONTAINS(plot.out.simplified(), "BM_a host arg=64, k=1 2 µs");
    VERIFY_CONTAINS(plot.errors,
                    "google.csv: Google Benchmark CSV with 6 timings; the time is real_time, in us");

    bool opened = false;
    std::vector<std::string> words{"gpu-explorer", "plot", "h200", "--csv",
                                   scratch_path("h200.csv").toStdString()};
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    QCOMPARE(app::run_program(5, argv.data(), {{Backend::cpu, [&](Kernels&, Devices&) { opened = true; }}}),
             0);
    QVERIFY(!opened && contents_of(scratch_path("h200.csv")).contains("H200"));
  }

  void arguments_give_a_sweep_and_options_choose_another() {
    for (const char* part : {"time against arg", "BM_a on host, k=2", "5 of the 6 rows", "Mean time"})
      VERIFY_CONTAINS(picture_of("google.csv"), part);
    VERIFY_CONTAINS(picture_of("google.csv --against k"), "time against k");
    VERIFY_CONTAINS(picture_of("google.csv --against arg --against k"), "time over arg and k");
    VERIFY_CONTAINS(picture_of("google.csv --view kernels"), "BM_plain");
    VERIFY_CONTAINS(picture_of("google.csv --against n"), "choose arg or k");
    VERIFY_CONTAINS(picture_of("google.csv --metric throughput"), "no throughput");
    const Finished chosen =
        run_program("plot google.csv --csv - --kernel \"BM_b<int, 2>,BM_a\" --where arg=2^3");
    QCOMPARE(chosen.out.count('\n'), 4);
  }

  void shapes_are_set_against_the_library_as_a_list_or_a_grid() {
    const Finished bench =
        run_program("bench gemm --device cpu --cache hot --sweep m,n,k=8x4x2,1x9x3 --csv shapes.csv");
    QCOMPARE(bench.status, 0);
    const Records rows = read_timing_csv(contents_of(scratch_path("shapes.csv")).toStdString(), "");
    QCOMPARE(rows.size(), 4U);
    QCOMPARE(rows[3]->parameter("n") + rows[3]->kernel.name, "9naive");
    VERIFY_CONTAINS(bench.out, "type=f32, ours over openblas on cpu: mean ");
    for (const char* part : {"Rows: m×n×k", "8×4×2", "1×9×3"})
      VERIFY_CONTAINS(picture_of("shapes.csv"), part);
    VERIFY_CONTAINS(picture_of("shapes.csv --view versus-library --kernel naive"), "needs the library");
    VERIFY_CONTAINS(run_program("bench scan --sweep shapes").errors, "scan has no list of ordinary shapes");

    QByteArray grid = "experiment,device,kernel,library,param.m,param.n,median_ms\n";
    for (const QByteArray cell : {"1,1,2", "1,2,4", "2,1,8", "2,2,16"})
      grid += "gemm,cpu,theirs,true," + cell + "\ngemm,cpu,mine,false," + cell.left(4) + "4\n";
    scratch_file("grid.csv", grid);
    const QString picture = picture_of("grid.csv --view versus-library");
    for (const char* part : {"mean 1.41×, worst 0.50× at 1×1", "4.00×", "Rows of C, m"})
      VERIFY_CONTAINS(picture, part);
  }

  void the_cpus_threads_are_recorded_and_shown() {
    const Finished bench =
        run_program("bench scan --device cpu --cache hot --json --csv three.csv", {{"OMP_NUM_THREADS", "3"}});
    QCOMPARE(bench.json()["points"][0]["cpu_threads"].toInt(), 3);
    VERIFY_CONTAINS(picture_of("three.csv"), ", 3 threads, ");
  }

  void a_plot_takes_a_title_and_a_font_size_or_is_bare() {
    const QByteArray paper =
        picture_of("google.csv --plot-bare --plot-title \"Zeit & Größe\" --plot-font-size 18");
    for (const char* part : {"Zeit &amp; Größe</text>", "matrix(2,0,0,2,", "BM_a on host"})
      VERIFY_CONTAINS(paper, part);
    QVERIFY(!paper.contains("Recorded in") && !paper.contains("time against arg"));
  }

  void of_several_experiments_the_first_is_drawn_unless_one_is_named() {
    scratch_file("mine.csv", "experiment,device,kernel,median_ms\nblur,laptop,box,2\nedges,laptop,sobel,3\n");
    VERIFY_CONTAINS(run_program("plot mine.csv --plot mine.png").errors, "blur; --experiment chooses edges");
    const QByteArray picture = picture_of("mine.csv --experiment edges");
    QVERIFY(picture.contains("sobel on laptop") && !picture.contains("box on"));
    for (const char* unfounded : {"noisy", "±", "cache"}) QVERIFY2(!picture.contains(unfounded), unfounded);
    VERIFY_CONTAINS(picture_of("h200 --experiment gemm"), "gemm: time against size");
  }

  void two_cards_of_one_name_keep_their_own_lines() {
    const QByteArray rows =
        "experiment,device,device_name,kernel,param.n,median_ms\nx,cuda:0,Card,a,1,1\nx,cuda:0,Card,a,2,1\nx,"
        "cuda:1,Card,a,1,2\n";
    scratch_file("twins.csv", rows);
    scratch_file("twins-again.csv", rows);
    VERIFY_CONTAINS(picture_of("twins.csv twins-again.csv"), "device=cuda:1");
  }

  void compare_fails_only_for_a_regression_data() {
    QTest::addColumn<QByteArray>("after");
    QTest::addColumn<QString>("options");
    QTest::addColumn<int>("status");
    const auto add = [](const char* name, const char* after, const char* options, int status) {
      QTest::newRow(name) << QByteArray(after) << options << status;
    };
    add("slower", "a,110,109,111", "--fail-slower 5%", 1);
    add("no margin given", "a,200", "", 0);
    add("just the margin", "a,105", "--fail-slower 5%", 0);
    add("within its quartiles", "a,120,100,130", "--fail-slower 5%", 0);
    add("within three per cent", "a,102.5", "--fail-slower 0%", 0);
    add("faster", "a,50", "--fail-slower 5%", 0);
    add("a row in one file", "a,100 c,900", "--fail-slower 5%", 0);
    add("now wrong", "a,100 b,,,,false", "", 1);
    add("nothing in common", "c,100", "", 2);
    add("a bare number", "a,110", "--fail-slower 5", 2);
    add("a bare fraction", "a,110", "--fail-slower 0.5", 2);
    add("a negative margin", "a,110", "--fail-slower=-5%", 2);
  }
  void compare_fails_only_for_a_regression() {
    QFETCH(QByteArray, after);
    QFETCH(QString, options);
    QTEST(compare("a,100,99,101 b,7", after, options).status, "status");
  }

  void compare_prints_every_row() {
    const QJsonDocument json = compare("a,100 a,10 b,7", "c,1 a,100 a,15", "--json --fail-slower 20%").json();
    QStringList changes;
    for (const QJsonValue row : json["rows"].toArray()) changes << row["change"].toString();
    QCOMPARE(changes, (QStringList{"only-new", "within-noise", "slower", "only-old"}));
    QVERIFY(json["passed"] == false && json["margin"] == 0.2 && json["rows"][2]["ratio"] == 1.5);
    VERIFY_CONTAINS(compare("a,10", "a,15", "").out.simplified(), "10 ms 15 ms slower by 50%");
  }

  void another_tools_benchmark_that_now_ends_in_an_error_is_a_regression() {
    scratch_file("broken.json",
                 "{\"benchmarks\": [{\"name\": \"BM_plain\", \"real_time\": 6000, \"time_unit\": \"ns\"},"
                 "{\"name\": \"BM_a/8/k:2\", \"error_occurred\": true}]}");
    const Finished compared = run_program("compare google.csv broken.json");
    QCOMPARE(compared.status, 1);
    VERIFY_CONTAINS(compared.out, "1 within noise, 1 now failing, 4 only in the old");
  }
};

QTEST_GUILESS_MAIN(PlotAndCompareTest)
#include "plot_and_compare_test.moc"
