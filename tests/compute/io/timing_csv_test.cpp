#include "compute/io/timings/timing_csv.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QRegularExpression>
#include <QScopeGuard>

#include <fstream>
#include <locale>

#include "compute/io/text/cells.h"
#include "compute/io/text/csv.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "ui/session/recordings.h"

using namespace gx;
using namespace gx::test;

class TimingCsvTest : public QObject {
  Q_OBJECT

  static std::string awkward_file() {
    Record odd = made_up("cuda:0", "=cmd|' /C calc'!A0", 1000, 1.0 / 3e5);
    odd.device.name = "<b>Ü</b>; \"x\",\ny";
    odd.parameters.emplace_back("alpha", "1e-09");
    odd.parameters.emplace_back("pairs", "true");
    odd.scalar_outputs = {{"result", "-0.125"}};
    odd.footprints = {{"scan_tiles", 256, 40, 16, 8192, 0.1875}};
    odd.timing.clock_share = 0.7;
    odd.timing.throttled = true;
    odd.other_cells = {{"My note", "-fast"}};
    odd.time = std::chrono::system_clock::from_time_t(1'800'000'000);
    Record wrong = made_up("cpu", "'+quoted", 8, 2);
    wrong.verdict.passed = false;
    return timing_csv({shared(odd), shared(wrong), shared(made_up("opencl:0", "cub", 1 << 30, 1234.56789))});
  }

  static std::string again(const std::string& file) { return timing_csv(read_timing_csv(file, "t.csv")); }

  static std::vector<Row> rows_of(const std::string& file) {
    const Cells cells = split_saved(file);
    std::vector<Row> rows;
    for (Index i = 0; i < cells.size(); ++i) rows.push_back(cells.row(i));
    return rows;
  }

  /// With semicolons, decimal commas, capitals, German words and a byte-order mark.
  static std::string as_a_german_spreadsheet_saves(const std::string& file) {
    QString saved(QChar::ByteOrderMark);
    for (const Row& row : rows_of(file)) {
      for (const std::string& cell : row.cells) {
        QString text = QString::fromStdString((looks_like_formula(cell) ? "'" : "") + cell);
        if (QRegularExpression("^-?[0-9]+\\.?[0-9]*(e[-+][0-9]+)?$").match(text).hasMatch())
          text = text.toUpper().replace('.', ',');
        if (text == "true" || text == "false") text = text == "true" ? "WAHR" : "FALSCH";
        saved +=
            (text.contains(QRegularExpression("[;\"\n]")) ? '"' + text.replace("\"", "\"\"") + '"' : text) +
            ';';
      }
      saved.back() = '\n';
    }
    return saved.toStdString();
  }

 private slots:
  void every_cell_of_format_1_is_kept() {
    const std::string frozen = contents_of(QFINDTESTDATA("fixtures/timings-1.csv")).toStdString();
    const Records records = read_timing_csv(frozen, "t.csv");
    QCOMPARE(records.front()->timing.kernel.median_ms, 1.04448);
    QVERIFY(records.front()->other_cells.empty());
    const auto cells_of = [](const std::string& file) {
      const auto rows = rows_of(file);
      std::map<std::string, std::string> cells;
      for (std::size_t row = 1; row < rows.size(); ++row) {
        for (std::size_t i = 0; i < rows[row].cells.size(); ++i)
          cells[rows[0].cells[i] + " " + std::to_string(row)] = rows[row].cells[i];
      }
      return cells;
    };
    auto kept = cells_of(timing_csv(records));
    for (const auto& [place, cell] : cells_of(frozen)) {
      // Rates are worked out again from the rounded time.
      if (place.find("_per_s") == std::string::npos)
        QVERIFY2(kept[place] == cell, (place + ": " + kept[place]).c_str());
    }
  }

  void a_timing_csv_has_one_header_over_all_experiments() {
    Record first{.experiment = "scan",
                 .parameters = {{"n", "8"}},
                 .device = {.id = "cpu", .name = "Big, \"fast\""},
                 .verdict = {.passed = true},
                 .cost = {.bytes = 3e6}};
    first.timing.kernel = summarise({1.5});
    const Record second{
        .experiment = "gemm", .parameters = {{"m", "2"}, {"n", "4"}}, .scalar_outputs = {{"c", "7"}}};
    const QStringList lines =
        QString::fromStdString(timing_csv({shared(first), shared(second)})).split("\r\n");
    QCOMPARE(lines.size(), 4);
    VERIFY_CONTAINS(lines[0],
                    "experiment,device,device_name,kernel,param.n,param.m,out.c,passed,samples,median_ms,q1_"
                    "ms,q3_ms,min_ms,upload_ms,download_ms,gb_per_s,gflop_per_s,items_per_s,");
    VERIFY_CONTAINS(lines[1], "scan,cpu,\"Big, \"\"fast\"\"\",,8,,,true,1,1.5,1.5,1.5,1.5,0,0,2,,,");
    VERIFY_CONTAINS(lines[2], "gemm,,,,4,2,7,false,");
  }

  void a_file_survives_reading_and_writing() {
    QCOMPARE(again(awkward_file()), awkward_file());
    const Record first = *read_timing_csv(awkward_file(), "t.csv").front();
    QCOMPARE(first.kernel.name, "=cmd|' /C calc'!A0");
    QCOMPARE(first.recording, "t.csv");
    VERIFY_CONTAINS(awkward_file().c_str(), ",\"'=cmd");
    VERIFY_CONTAINS(awkward_file().c_str(), ",-0.125,");
  }

  void also_under_a_german_locale() {
    struct German : std::numpunct<char> {
     protected:
      [[nodiscard]] char do_decimal_point() const override { return ','; }
      [[nodiscard]] char do_thousands_sep() const override { return '.'; }
      [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    const std::string file = awkward_file();
    const std::locale before = std::locale::global(std::locale(std::locale(), new German));
    QLocale::setDefault(QLocale::German);
    const std::string written = awkward_file();
    const std::string copy = again(file);
    std::locale::global(before);
    QLocale::setDefault(QLocale::c());
    QCOMPARE(written, file);
    QCOMPARE(copy, file);
  }

  void also_after_a_spreadsheet_has_saved_it() {
    const std::string saved = as_a_german_spreadsheet_saves(awkward_file());
    VERIFY_CONTAINS(saved.c_str(), ";WAHR;20;3,333333E-06;");
    QCOMPARE(again(saved), awkward_file());
  }

  void a_few_columns_are_enough() {
    const Record record =
        *read_timing_csv("My runs\nKernel,Experiment,Device,Median_ms,GB_per_s\nmine,scan,cuda:1,2,500\n", "")
             .front();
    QVERIFY(record.verdict.passed && record.device.is_gpu);
    QCOMPARE(record.cost.bytes, 1e9);
    QCOMPARE(record.timing.kernel.q3_ms, 2.0);
  }

  void a_time_with_an_offset_becomes_utc() {
    VERIFY_CONTAINS(
        again("experiment,device,kernel,median_ms,time\nscan,cpu,a,1,2026-03-01 01:00:00.5+05:30").c_str(),
        "2026-02-28T19:30:00Z");
  }

  void a_bad_file_is_refused_with_the_place() {
    const auto refusal = [](const std::string& file) {
      return refusal_of([&] { read_timing_csv(file, "t.csv"); });
    };
    const std::string header = "experiment;device;kernel;median_ms;q1_ms;format_version\n";
    VERIFY_CONTAINS(refusal("1,2\n3,4"), "t.csv: it is not a timing CSV");
    VERIFY_CONTAINS(refusal(header), "no timings");
    VERIFY_CONTAINS(refusal("device,median_ms\ncpu,1"), "no column named experiment");
    VERIFY_CONTAINS(refusal(header + "scan;cpu;a;fast;;1"), "line 2, column median_ms");
    VERIFY_CONTAINS(refusal(header + "scan;cpu;a;-1;;1"), "line 2, column median_ms");
    VERIFY_CONTAINS(refusal(header + "scan;cpu;a;1;2;1"), "column q1_ms");
    VERIFY_CONTAINS(refusal(header + "scan;cpu;a;1.234;0,5;1"), "column median_ms: \"1.234\" is not clear");
    QCOMPARE(read_timing_csv("experiment;device;kernel;median_ms;bytes\nscan;cpu;a;0,5;8.192", "t.csv")
                 .at(0)
                 ->cost.bytes,
             8192);
    VERIFY_CONTAINS(refusal(header + "scan;cpu;a;1;1;2"), "format version 2");
    VERIFY_CONTAINS(refusal(header + "scan;cpu;a;1;1;1\nscan;cpu;a;1"), "line 3 has 4 cells");
  }

  void records_take_a_few_times_their_rows() {
    const std::string file = timing_csv(ui::open_recording(ui::shipped_recording));
    const std::size_t before = mallinfo2().uordblks;
    const Records records = read_timing_csv(file, "t.csv");
    QVERIFY(mallinfo2().uordblks - before < 6 * file.size());
    QCOMPARE(timing_csv(records), file);
  }

  void a_file_that_will_not_fit_is_refused() {
    const std::string file =
        "experiment,device,kernel,median_ms\n" + QByteArray("scan,cpu,a,1\n").repeated(500'000).toStdString();
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    rlimit before{};
    getrlimit(RLIMIT_AS, &before);
    const rlimit small{pages * sysconf(_SC_PAGESIZE) + (300 << 20), before.rlim_max};
    setrlimit(RLIMIT_AS, &small);
    const QScopeGuard restore([&] { setrlimit(RLIMIT_AS, &before); });
    VERIFY_CONTAINS(refusal_of([&] { read_timing_csv(file, "t.csv"); }),
                    "t.csv: its 500,000 timings need more");
  }

  void the_shipped_recording_has_a_problem_of_each_experiment_that_can_be_run_again() {
    const Records records = ui::open_recording(ui::shipped_recording);
    for (const Experiment& experiment : all_experiments()) {
      const auto first = std::ranges::find(records, experiment.name, &Record::experiment);
      QVERIFY2(first != records.end() && (*first)->device.name == "NVIDIA H200", experiment.name.c_str());
      QCOMPARE(setup_of(experiment.name, ui::settings_of(experiment, **first)).key(),
               setup_of(experiment.name, experiment.report.cpu).key());
    }
    QVERIFY(std::ranges::all_of(records, [](const SharedRecord& record) { return record->verdict.passed; }));
  }
};

QTEST_GUILESS_MAIN(TimingCsvTest)
#include "timing_csv_test.moc"
