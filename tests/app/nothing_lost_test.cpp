// Whatever ends a command or fails in it, finished work and earlier files stay.
#include <sys/resource.h>
#include <unistd.h>

#include <QDir>
#include <QProcess>
#include <QXmlStreamReader>

#include <csignal>

#include "app/cli/growing_csv.h"
#include "app/cli/report_page.h"
#include "compute/io/timings/timing_csv.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class NothingLostTest : public QObject {
  Q_OBJECT

  static constexpr int patience_ms = 300'000;
  static constexpr const char* long_sweep = "bench scan --device cpu --cache hot --sweep n=1..9999 ";

  /// `prepare` runs in the new process, before the program does.
  static void start(QProcess& process, const QString& command, const std::function<void()>& prepare = [] {}) {
    process.setWorkingDirectory(scratch_path({}));
    process.setChildProcessModifier(prepare);
    process.start(program_path(), QProcess::splitCommand(command));
  }

  static void read_until(QProcess& process, QByteArray& printed, const char* word, int times) {
    while (printed.count(word) < times && process.waitForReadyRead(patience_ms)) printed += process.readAll();
  }

  static void send(const QProcess& process, int signal) {
    kill(static_cast<pid_t>(process.processId()), signal);
  }

  static Records rows_in(const QString& name) {
    const QByteArray bytes = contents_of(scratch_path(name));
    return bytes.isEmpty() ? Records() : read_timing_csv(bytes.toStdString(), "");
  }

  /// A limit on the size of files stands in for a full disk, which only a mount could make.
  static Finished run_with_little_room(const QString& command, rlim_t bytes) {
    QProcess process;
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("POCL_CACHE_DIR", scratch_path("pocl"));
    process.setProcessEnvironment(variables);
    start(process, command, [bytes] {
      const rlimit limit{bytes, bytes};
      setrlimit(RLIMIT_FSIZE, &limit);
      std::signal(SIGXFSZ, SIG_IGN);
    });
    process.waitForFinished(patience_ms);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
  }

  static void close_the_reader() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) _exit(99);
    dup2(ends[1], STDOUT_FILENO);
    close(ends[0]);
  }

 private slots:
  void a_signal_keeps_the_finished_points_data() {
    QTest::addColumn<int>("signal");
    QTest::newRow("hang-up") << SIGHUP;
    QTest::newRow("kill") << SIGKILL;
  }
  void a_signal_keeps_the_finished_points() {
    QFETCH(int, signal);
    const QString name = QTest::currentDataTag();
    QProcess bench;
    start(bench, long_sweep + QString("--csv %1.csv --samples %1-samples.csv").arg(name));
    QByteArray printed;
    read_until(bench, printed, "Exclusive", 3);
    send(bench, signal);
    QVERIFY(bench.waitForFinished(patience_ms));
    const Records rows = rows_in(name + ".csv");
    QVERIFY(std::ssize(rows) >= (printed + bench.readAll()).count("Exclusive"));
    QCOMPARE(rows.at(2)->parameter("n"), "3");
    QVERIFY(contents_of(scratch_path(name + "-samples.csv")).count('\n') > 9);
    if (signal == SIGHUP) QCOMPARE(bench.exitCode(), 130);
  }

  void under_nohup_a_hang_up_stops_nothing() {
    QProcess bench;
    start(bench, "bench scan --device cpu --cache hot --sweep n=1..8 --csv nohup.csv",
          [] { std::signal(SIGHUP, SIG_IGN); });
    QByteArray printed;
    read_until(bench, printed, "Exclusive", 1);
    send(bench, SIGHUP);
    QVERIFY(bench.waitForFinished(patience_ms));
    QCOMPARE(rows_in("nohup.csv").size(), 8U);
  }

  void a_closed_pipe_loses_no_file() {
    QProcess program;
    start(program, long_sweep + QString("--csv piped.csv --plot piped.svg"), close_the_reader);
    QVERIFY(program.waitForFinished(patience_ms));
    QVERIFY(!rows_in("piped.csv").empty() && QFile::exists(scratch_path("piped.svg")));
    start(program, "run scan n=60000 --device cpu --json --output sums.csv", close_the_reader);
    QVERIFY(program.waitForFinished(patience_ms));
    QCOMPARE(contents_of(scratch_path("sums.csv")).count('\n'), 60000);
  }

  void a_growing_file_equals_one_written_at_once_and_costs_no_more() {
    static std::size_t rows_formatted = 0;
    const QString path = scratch_file("growing.csv", "precious");
    app::GrowingCsv file(path.toStdString(), [](const Records& records) {
      rows_formatted += records.size();
      return timing_csv(records);
    });
    file.finish();
    QCOMPARE(contents_of(path), "precious");
    Records records;
    for (Index n = 1; n <= 200; ++n) {
      Record record = made_up("cpu", "loop", n, 1);
      if (n == 50) record.scalar_outputs = {{"result", "7"}};
      file.add(records.emplace_back(shared(record)));
      if (n % 50 < 2) QCOMPARE(contents_of(path).toStdString(), timing_csv(records));
    }
    QVERIFY(rows_formatted < 4 * records.size());
  }

  void one_output_that_fails_stops_no_other() {
    const Finished bench =
        run_program("bench scan n=8 --device cpu --csv /dev/full --samples s.csv --plot b.svg --json");
    QCOMPARE(bench.status, 2);
    QVERIFY(QFile::exists(scratch_path("s.csv")) && QFile::exists(scratch_path("b.svg")) &&
            bench.json().isObject());
  }

  void one_output_of_a_run_that_fails_stops_no_other() {
    const Finished run =
        run_program("run reduce values=1,2 --device cpu --output /dev/full --output r.csv --plot r.svg");
    QCOMPARE(run.status, 2);
    QCOMPARE(contents_of(scratch_path("r.csv")), "3\r\n");
    QVERIFY(QFile::exists(scratch_path("r.svg")));
    VERIFY_CONTAINS(run.errors, "the disk is full");
  }

  void two_paths_to_one_file_are_refused() {
    const QByteArray timings = "experiment,device,kernel,median_ms\nscan,cpu,mine,1\n";
    const QString path = scratch_file("a.csv", timings);
    QVERIFY(QFile::link(path, scratch_path("soft.csv")) &&
            QFile::link("new.csv", scratch_path("dangling.csv")));
    QVERIFY(link(qPrintable(path), qPrintable(scratch_path("hard.csv"))) == 0);
    for (const char* command :
         {"bench scan --csv new.csv --samples ./new.csv", "bench scan --csv a.csv --samples soft.csv",
          "bench scan --csv a.csv --samples hard.csv", "bench scan --csv new.csv --samples dangling.csv",
          "run scan --json --output /dev/stdout", "plot a.csv --csv soft.csv"}) {
      const Finished refused = run_program(command + QString(" --device cpu"));
      VERIFY_CONTAINS(refused.errors, "its own file");
      QCOMPARE(refused.status, 2);
    }
    QCOMPARE(contents_of(path), timings);
  }

  void a_run_may_renew_its_own_input() {
    const QString values = scratch_file("sorted.csv", "9\n4\n");
    QCOMPARE(run_program("run sort values=@sorted.csv --output sorted.csv --device cpu").status, 0);
    QCOMPARE(contents_of(values), "4\r\n9\r\n");
    const QString baseline =
        scratch_file("baseline.csv", "experiment,device,kernel,median_ms\nscan,cpu,mine,1\n");
    QCOMPARE(run_program("bench scan n=8 --compare baseline.csv --csv baseline.csv --device cpu").status, 0);
    VERIFY_CONTAINS(contents_of(baseline), "format_version");
  }

  // Not even root can make a file beside this one, which anyone may write.
  void a_folder_that_takes_no_file_is_found_before_the_sweep() {
    const Finished bench = run_program("bench scan n=8 --device cpu --csv /proc/self/comm");
    QCOMPARE(bench.status, 2);
    QCOMPARE(bench.out, "");
  }

  void a_write_that_runs_out_of_room_names_the_cause() {
    for (const rlim_t room : {100, 20'000}) {
      const Finished run =
          run_with_little_room("run scan n=9999 --device cpu --output long.csv --plot long.png", room);
      QCOMPARE(run.status, 2);
      VERIFY_CONTAINS(run.errors, "cannot write long.csv: File too large");
      VERIFY_CONTAINS(run.errors, "cannot write long.png: File too large");
    }
  }

  void no_room_for_pocl_is_a_failed_device() {
    if (!run_program("devices --json").out.contains("Portable Computing Language")) QSKIP("there is no PoCL");
    const Finished bench = run_with_little_room("bench scan n=8 --device all --csv kept.csv", 65536);
    QCOMPARE(bench.status, 3);
    VERIFY_CONTAINS(bench.errors, "PoCL's cache");
    QCOMPARE(rows_in("kept.csv").back()->device.id, "cpu");
  }

  void an_interrupted_report_leaves_the_earlier_one_data() {
    QTest::addColumn<int>("signal");
    QTest::newRow("ctrl-c") << SIGINT;
    QTest::newRow("killed") << SIGKILL;
  }
  void an_interrupted_report_leaves_the_earlier_one() {
    QFETCH(int, signal);
    const QString folder = QTest::currentDataTag();
    QDir().mkpath(scratch_path(folder));
    const QStringList names{folder + "/timings.csv", folder + "/report.html", folder + "/reduce-kernels.png"};
    for (const QString& name : names) scratch_file(name, "precious");
    QProcess report;
    start(report, "report --quick --device cpu " + folder);
    QByteArray printed;
    read_until(report, printed, "hillis-steele", 1);
    send(report, signal);
    QVERIFY(report.waitForFinished(patience_ms));
    for (const QString& name : names) QCOMPARE(contents_of(scratch_path(name)), "precious");
    QCOMPARE(rows_in(folder + "/unfinished-report/timings.csv").back()->experiment, "scan");
  }

  void control_characters_stay_out_of_pictures_pages_and_the_terminal() {
    scratch_file(
        "odd.csv",
        "experiment,device,kernel,median_ms,swept,param.n\nscan,cpu,a\x1b[2J\x01<b>\xef\xbf\xbe,1,n,1\n");
    QCOMPARE(run_program("bench scan --sweep n=1,2 --device cpu --compare odd.csv --plot odd.svg").status, 0);
    QXmlStreamReader svg(contents_of(scratch_path("odd.svg")));
    svg.readNextStartElement();
    VERIFY_CONTAINS(svg.readElementText(QXmlStreamReader::IncludeChildElements), "a�[2J�<b>�");
    QVERIFY(!svg.hasError());
    VERIFY_CONTAINS(run_program("plot odd.csv").out, "a�[2J�<b>�");
    VERIFY_CONTAINS(run_program("run scan values=@\x1b[2J").errors, "cannot read �[2J");
    app::ReportPage page;
    page.add_paragraph("a\x01<b>");
    VERIFY_CONTAINS(page.html().c_str(), "a�&lt;b&gt;");
  }
};

QTEST_GUILESS_MAIN(NothingLostTest)
#include "nothing_lost_test.moc"
