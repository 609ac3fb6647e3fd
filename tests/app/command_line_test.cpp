#include <sys/resource.h>

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <csignal>

#include "compute/backends/backends.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class CommandLineTest : public QObject {
  Q_OBJECT

  static QByteArray compact(const QJsonValue& value) {
    return QJsonDocument(value.toArray()).toJson(QJsonDocument::Compact);
  }
  static QJsonValue outputs_of(const QString& arguments) {
    return run_program("run " + arguments + " --json").json()["outputs"];
  }

  static QList<QMap<QString, QString>> csv_rows(const QString& text) {
    const QStringList lines = text.split("\r\n", Qt::SkipEmptyParts);
    const QRegularExpression comma_outside_quotes(R"(,(?=([^\x22]*\x22[^\x22]*\x22)*[^\x22]*$))");
    const QStringList header = lines.value(0).split(',');
    QList<QMap<QString, QString>> rows;
    for (const QString& line : lines.mid(1)) {
      const QStringList cells = line.split(comma_outside_quotes);
      auto& row = rows.emplaceBack();
      for (int i = 0; i < header.size(); ++i) row[header[i]] = cells.value(i);
    }
    return rows;
  }

 private slots:
  // First, since the system keeps only the highest peak of all children.
  void a_small_bench_takes_little_more_memory_than_a_copy_past_the_cache() {
    QCOMPARE(run_program("bench scan n=16 --device cpu").status, 0);
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    Machine machine(standard_backends());
    QVERIFY(usage.ru_maxrss * 1024 < 2 * machine.device("cpu").info().cache_flush_bytes + (200 << 20));
  }

  void an_error_curve_is_saved_with_those_that_it_overlays() {
    scratch_file("mine.csv", "SNR (dB),BLER\n1,0.5\n");
    const Finished saved = run_program(
        "run ldpc-receive tbs=3824 code_rate=0.9 iterations=3 overlay=@mine.csv --device cpu --output "
        "points=-");
    QCOMPARE(saved.status, 0);
    const auto rows = csv_rows(saved.out);
    QVERIFY(rows.size() > 5 &&
            rows.front()["bler"].toDouble() > 10 * rows[rows.size() - 2]["bler"].toDouble());
    QCOMPARE(rows.back()["curve"], "mine");

    const Finished own =
        run_program("run ldpc-receive mcs=0 prbs=1 llrs=1,-1 --device cpu --output points=-");
    QCOMPARE(own.status, 2);
    VERIFY_CONTAINS(own.errors, "though the allocation has room for 312");
    VERIFY_CONTAINS(own.errors, "A curve comes from the simulated link");
  }

  void help_and_version() {
    QVERIFY(run_program("--version").out.startsWith("gpu-explorer 0."));
    VERIFY_CONTAINS(run_program("--help").out, "report");
    const Finished help = run_program("bench --help");
    QCOMPARE(help.status, 0);
    VERIFY_CONTAINS(help.out, "--sweep");
  }

  void list_describes_the_declarations() {
    QCOMPARE(run_program("list --json").json().array().size(), std::ssize(all_experiments()));
    VERIFY_CONTAINS(run_program("list").out, "ldpc-encode");
    VERIFY_CONTAINS(run_program("list gemm").out, "layout_a");
    const QJsonValue zc = run_program("list ldpc-encode --json").json()["parameters"][1];
    QCOMPARE(zc["name"], "zc");
    QCOMPARE(zc["choices"].toArray().size(), 51);
  }

  void run_prints_one_json_object() {
    const Finished run = run_program("run scan values=1,2,3,4,5,6,7,8 --device cpu --kernel tuned --json");
    QCOMPARE(run.status, 0);
    const QJsonDocument json = run.json();
    QCOMPARE(json["experiment"], "scan");
    QCOMPARE(json["device"], "cpu");
    QCOMPARE(json["kernel"], "reduce-then-scan");
    QCOMPARE(json["parameters"]["n"], 8);
    QCOMPARE(json["check"]["passed"], true);
    QCOMPARE(json["check"]["max_error"], 0);
    QVERIFY(json["check"]["tolerance"].isDouble() && json["timing"]["median_ms"].toDouble() > 0);
    QCOMPARE(compact(json["outputs"]["result"]), "[0,1,3,6,10,15,21,28]");
  }

  void outputs_have_their_promised_shapes() {
    const QJsonValue gemm = outputs_of(R"(gemm "a=5 3 7; 6 0 5" "b=1 5 3 0; 1 5 2 9; 9 4 9 7")");
    QCOMPARE(compact(gemm["c"]), "[[71,68,84,76],[51,50,63,35]]");
    QCOMPARE(compact(gemm["memory"]), "[71,68,84,76,51,50,63,35]");
    QCOMPARE(gemm["call"]["a"], "B");
    QCOMPARE(gemm["call"]["lda"], 4);
    QCOMPARE(outputs_of("ldpc-encode bg=1 zc=2 message=4ca564508050")["codeword"],
             "ca5645080535848493afc6c09050ae1740");
    QCOMPARE(outputs_of("ldpc-receive tbs=8 llrs=1,-1,1,1")["crc_passed"], QJsonValue(false));
    QCOMPARE(compact(outputs_of("scan values=0.1,-inf,nan,1 op=min")["result"]),
             R"(["inf",0.1,"-inf","nan"])");
    QCOMPARE(compact(outputs_of("reduce n=0 op=argmax")["result"]), "[null]");
    QCOMPARE(outputs_of("scan n=65536")["result"].toArray().size(), 65536);
    QVERIFY(outputs_of("scan n=65537")["result"].isUndefined());
  }

  void written_outputs_read_back_as_data() {
    QCOMPARE(
        run_program(
            R"(run gemm "a=1 2; 3 4" "b=1 0; 0.5 1" layout_c=column --output c.csv --output c=c.npy --output memory=m.csv)")
            .status,
        0);
    QCOMPARE(contents_of(scratch_path("c.csv")), "2,2\r\n5,4\r\n");
    QCOMPARE(compact(outputs_of("gemm a=@c.csv b=@c.npy")["c"]), "[[14,12],[30,26]]");
    QCOMPARE(run_program("run reduce values=@m.csv --output -").out, "13\r\n");
  }

  void plots_need_no_display() {
    for (const char* file : {"p.png", "p.pdf", "p.svg"})
      QCOMPARE(run_program(QString("run gemm --device cpu --plot-size 800x500 --plot ") + file).status, 0);
    QCOMPARE(QImage(scratch_path("p.png")).size(), QSize(800, 500));
    const QByteArray pdf = contents_of(scratch_path("p.pdf"));
    QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Font") && !pdf.contains("/Subtype /Image"));

    QXmlStreamReader svg(contents_of(scratch_path("p.svg")));
    svg.readNextStartElement();
    const QString text = svg.readElementText(QXmlStreamReader::IncludeChildElements);
    QVERIFY(!svg.hasError());
    for (const char* part : {"2×3 by 3×4", "As written", "(CPU)"}) VERIFY_CONTAINS(text, part);
  }

  void bench_writes_a_row_for_each_point() {
    const Finished bench = run_program(
        "bench scan type=i32 --device cpu --kernel hillis-steele,tuned --sweep n=2^8..2^9:x2 --cache hot "
        "--csv - --plot sweep.svg");
    QCOMPARE(bench.status, 0);
    const auto rows = csv_rows(bench.out);
    QCOMPARE(rows.size(), 4);
    QCOMPARE(rows.first()["param.n"], "256");
    QCOMPARE(rows.last()["param.n"], "512");
    for (const auto& row : rows) {
      QVERIFY(row["passed"] == "true" && row["cache"] == "hot" && row["format_version"] == "1");
      QVERIFY(row["median_ms"].toDouble() > 0 && row["copy_gb_per_s"].toDouble() > 0);
    }
    VERIFY_CONTAINS(contents_of(scratch_path("sweep.svg")), "hillis-steele on cpu");
  }

  void bench_writes_samples_and_compares_with_a_file() {
    const QString bench = "bench scan n=4096 --device cpu --cache hot ";
    QCOMPARE(run_program(bench + "--csv before.csv --samples samples.csv").status, 0);
    auto row = csv_rows(contents_of(scratch_path("before.csv"))).first();
    std::vector<double> samples;
    for (const auto& sample : csv_rows(contents_of(scratch_path("samples.csv"))))
      samples.push_back(sample["time_ms"].toDouble());
    QCOMPARE(std::ssize(samples), row["samples"].toLongLong());
    QVERIFY(std::abs(summarise(samples).median_ms / row["median_ms"].toDouble() - 1) < 1e-6);

    for (const char* time : {"median_ms", "q1_ms", "q3_ms"}) row[time] = "60000";
    scratch_file("slow.csv", (row.keys().join('\t') + '\n' + row.values().join('\t')).toUtf8());
    const Finished compared = run_program(bench + "--compare slow.csv --plot compared.svg --theme print");
    VERIFY_CONTAINS(compared.out, "faster by");
    VERIFY_CONTAINS(contents_of(scratch_path("compared.svg")), "(CPU), recorded");
  }

  void bench_prints_one_json_object() {
    const Finished bench =
        run_program("bench scan --device cpu --cache hot --sweep n=8,2^36 --json --csv json.csv");
    QCOMPARE(bench.status, 0);
    const QJsonValue point = bench.json()["points"][0];
    QCOMPARE(point["parameters"]["n"], 8);
    QCOMPARE(point["check"]["passed"], true);
    const double median_ms = csv_rows(contents_of(scratch_path("json.csv"))).first()["median_ms"].toDouble();
    QVERIFY(std::abs(point["timing"]["median_ms"].toDouble() / median_ms - 1) < 1e-6);
    VERIFY_CONTAINS(bench.json()["skipped"][0]["reason"].toString(), "need");
  }

  void the_time_for_sampling_can_be_chosen() {
    const auto bench = [](const char* milliseconds) {
      return run_program("bench scan n=2^22 --device cpu --kernel hillis-steele --cache hot --csv -",
                         {{"GPU_EXPLORER_SAMPLING_MS", milliseconds}});
    };
    QCOMPARE(csv_rows(bench("1").out).first()["samples"], "3");
    VERIFY_CONTAINS(bench("2s").errors, "GPU_EXPLORER_SAMPLING_MS should be a whole number above 0, not 2s");
  }

  void ctrl_c_keeps_the_finished_points() {
    QProcess bench;
    bench.start(program_path(), {"bench", "scan", "--device", "cpu", "--sweep", "n=1..9999", "--csv",
                                 scratch_path("cut.csv")});
    QByteArray printed;
    while (printed.count("Exclusive") < 2 && bench.waitForReadyRead(120'000)) printed += bench.readAll();
    kill(static_cast<pid_t>(bench.processId()), SIGINT);
    QVERIFY(bench.waitForFinished(120'000));
    QCOMPARE(bench.exitCode(), 130);
    QCOMPARE(csv_rows(contents_of(scratch_path("cut.csv"))).size(),
             (printed + bench.readAll()).count("Exclusive"));
  }

  void a_price_beyond_the_bounds_gives_null_and_a_reason() {
    const QJsonValue outputs = outputs_of("implied-vol spot=120 strike=100 price=5");
    QCOMPARE(compact(outputs["volatility"]), "[null]");
    VERIFY_CONTAINS(outputs["reason"][0].toString(), "below the no-arbitrage bound of 24.877");
  }

  void report_covers_every_experiment() {
    const QDir folder(scratch_path("made/here"));
    folder.mkpath(".");
    scratch_file("made/here/report.html", "an earlier report");
    QCOMPARE(run_program("report made/here --quick").status, 0);
    QVERIFY(!folder.exists("unfinished-report"));
    const auto rows = csv_rows(contents_of(folder.filePath("timings.csv")));
    for (const Experiment& experiment : all_experiments()) {
      const QString name = QString::fromStdString(experiment.name);
      QVERIFY(std::ranges::any_of(
          rows, [&](const auto& row) { return row["experiment"] == name && row["passed"] == "true"; }));
      QVERIFY(folder.exists(name + "-kernels.pdf") && folder.entryList({name + "-*.png"}).size() >= 2);
    }
    const QByteArray page = contents_of(folder.filePath("report.html"));
    QCOMPARE(page.count("<img "), folder.entryList({"*.png"}).size());
    QCOMPARE(page.count(" src="), page.count(" src=\"data:"));
    for (const char* part : {"Measured copy", "<td>hillis-steele</td>"}) VERIFY_CONTAINS(page, part);
  }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
