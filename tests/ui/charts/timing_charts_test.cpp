#include <QWheelEvent>
#include <QXmlStreamReader>

#include "app/cli/report_page.h"
#include "compute/io/settings.h"
#include "tests/support/records.h"
#include "tests/support/views.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/sweep_lines.h"
#include "ui/charts/timing_sheets.h"
#include "ui/files/export.h"

using namespace gx;
using namespace gx::test;

class TimingChartsTest : public QObject {
  Q_OBJECT

  static const ParameterSpec& spec(const char* name) {
    return find_parameter(*setup_of("scan", {}).experiment, name);
  }

  /// The CPU takes n µs, and the GPU 100 µs and 9.9 ms more for its transfers.
  static Records race() {
    Records records;
    for (const Index n : {1, 10, 1000, 100'000, 1'000'000}) {
      records.push_back(shared(made_up("cpu", "loop", n, static_cast<double>(n) / 1000)));
      Record gpu = made_up("cuda:0", "cub", n, 0.1);
      gpu.timing.upload_ms = 9.9;
      records.push_back(shared(gpu));
    }
    return records;
  }

  static QString text_of(const ui::Figure& figure, const ui::Viewpoint& viewpoint = {}) {
    QXmlStreamReader svg(ui::encode_figure(figure, "svg", {.viewpoint = viewpoint}));
    svg.readNextStartElement();
    const QString text = svg.readElementText(QXmlStreamReader::IncludeChildElements);
    return svg.hasError() ? svg.errorString() : text;
  }

 private slots:
  void the_gpu_overtakes_later_with_its_transfers() {
    const auto crossovers = ui::find_crossovers(race(), spec("n"));
    QCOMPARE(crossovers.size(), 1U);
    QCOMPARE(crossovers[0].alone, 100.0);
    QCOMPARE(crossovers[0].with_transfers, 10'000.0);
    VERIFY_CONTAINS(text_of(ui::sweep_chart(race(), spec("n"), {})),
                    "from n ≈ 100; with transfers, from n ≈ 10,000");
    Records small = race();
    small.resize(6);
    QCOMPARE(ui::find_crossovers(small, spec("n")).at(0).with_transfers, HUGE_VAL);
  }

  void each_metric_has_its_value() {
    const auto last = [](ui::Metric metric, bool with_transfers) {
      return ui::SweepLines(race(), {&spec("n")}, {.metric = metric, .with_transfers = with_transfers})
          .lines.at(1)
          .points.back()
          .value;
    };
    QCOMPARE(last(ui::Metric::time, true), 10.0);
    QCOMPARE(last(ui::Metric::throughput, false), 8e10);
    QCOMPARE(last(ui::Metric::speed_up, false), 10'000.0);
    QCOMPARE(last(ui::Metric::speed_up, true), 100.0);
  }

  void runs_with_other_settings_get_a_line_of_their_own() {
    Record doubles = made_up("cpu", "loop", 77, 1);
    doubles.parameters[1].second = "f64";
    Records records = race();
    records.push_back(shared(doubles));
    const ui::SweepLines data(records, {&spec("n")}, {});
    QCOMPARE(data.lines.size(), 3U);
    QCOMPARE(data.lines.back().name, "loop on cpu, type=f64");
  }

  void a_fixed_size_is_named_but_one_that_follows_the_sweep_is_not() {
    Records records;
    for (const Index n : {100, 400, 200, 800}) {
      Record record = made_up("cpu", "loop", n, 1);
      record.parameters[2].second = records.size() < 2 ? "32" : "64";
      record.parameters.emplace_back("twice", std::to_string(2 * n));
      records.push_back(shared(record));
    }
    QCOMPARE(ui::distinguishing(records, {"n"}), std::vector<std::string>{"block_size"});
  }

  void a_parameter_that_a_record_leaves_out_tells_it_apart() {
    Record without = made_up("cpu", "loop", 8, 1);
    without.parameters.pop_back();
    QCOMPARE(ui::distinguishing({shared(made_up("cpu", "loop", 8, 1)), shared(without)}),
             std::vector<std::string>{"block_size"});
  }

  void a_recording_with_other_settings_brings_a_warning() {
    Record recorded = made_up("cuda:0", "cub", 9, 1);
    recorded.recording = "old.csv";
    recorded.parameters[2].second = "64";
    const Records records{shared(made_up("cpu", "loop", 8, 1)), shared(recorded)};
    VERIFY_CONTAINS(text_of(ui::sweep_chart(records, spec("n"), {})),
                    "Here: block_size=256. In old.csv: block_size=64.");
  }

  void two_recordings_of_one_device_both_show() {
    Records records;
    for (const char* file : {"before.csv", "after.csv"}) {
      Record record = made_up("cpu", "loop", 8, 1);
      record.recording = file;
      records.push_back(shared(record));
    }
    QCOMPARE(ui::SweepLines(records, {&spec("n")}, {}).lines.at(1).name,
             "loop on Chip (CPU), recorded, file=after.csv");
  }

  void a_bar_has_its_ratio_to_the_library_of_its_own_device() {
    const QString text = text_of(
        ui::kernel_chart({shared(made_up("cuda:0", "cub", 8, 3)), shared(made_up("cuda:0", "ours", 8, 2)),
                          shared(made_up("cpu", "loop", 8, 1))}));
    VERIFY_CONTAINS(text, "1.50× cub");
    QCOMPARE(text.count("× cub"), 1);
  }

  void a_heat_map_marks_its_best_right_cell_and_stays_vector() {
    Records records;
    for (const Index n : {100, 200}) {
      for (const int block : {32, 64, 128}) {
        Record record = made_up("cpu", "loop", n, 1000.0 / block);
        record.parameters[2].second = std::to_string(block);
        record.verdict.passed = block != 128;
        records.push_back(shared(record));
      }
    }
    const ui::Figure map =
        ui::heat_map(records, spec("n"), spec("block_size"), {.metric = ui::Metric::throughput});
    VERIFY_CONTAINS(text_of(map), "best 102 kB/s at n=200, block_size=64");
    QCOMPARE(text_of(map).count("✗ wrong"), 2);
    QCOMPARE(ui::encode_figure(map, "svg", {}).count("<image"), 1);  // the key's gradient
  }

  void the_roofline_says_what_bounds_a_kernel() {
    Record record = made_up("cpu", "loop", 1'000'000, 10);
    VERIFY_CONTAINS(ui::what_bounds(record), "bound by memory: it reaches 80% of the copy bandwidth, 1 GB/s");
    record.cost.flops = 9e7;
    VERIFY_CONTAINS(ui::what_bounds(record), "bound by arithmetic: it reaches 90%");
    VERIFY_CONTAINS(ui::what_bounds(made_up("cpu", "loop", 1'000'000, 100)), "reaches 8.0%");
    VERIFY_CONTAINS(ui::what_bounds(made_up("cuda:0", "cub", 8, 0.004)), "time that it takes to start");
  }

  void a_kernel_that_uses_other_units_has_a_roof_of_its_own() {
    Record tensor = made_up("cuda:0", "split", 1'000'000, 1);
    const auto text = [&] {
      return text_of(
          ui::roofline_chart({shared(made_up("cuda:0", "plain", 1'000'000, 10)), shared(tensor)}, {}), {});
    };
    QCOMPARE(text().count("1 GB/s, "), 1);
    tensor.peak_flops = 3e10;
    VERIFY_CONTAINS(text(), "f32: 1 GB/s, 10 GFLOP/s");
    VERIFY_CONTAINS(text(), "f32, split: 1 GB/s, 30 GFLOP/s");
  }

  void the_legend_hides_a_series_and_the_wheel_zooms() {
    ui::FigureWidget widget(ui::Framing::bare);
    widget.resize(800, 400);
    Records records = race();
    std::erase_if(records, [](const SharedRecord& record) { return record->device.is_gpu; });
    records.push_back(shared(made_up("cpu", "other", 10, 5)));
    widget.set_figure(ui::sweep_chart(records, spec("n"), {}));
    QCOMPARE(tips_of(widget).size(), 6U);
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {60, 16});
    QCOMPARE(tips_of(widget).size(), 1U);
    QVERIFY(!text_of(widget.figure(), widget.exported_viewpoint()).contains("loop on"));
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {60, 16});
    widget.grab();
    QWheelEvent wheel({400, 200}, {400, 200}, {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&widget, &wheel);
    QCOMPARE(tips_of(widget).size(), 1U);
  }

  void no_two_kernels_look_alike() {
    std::set<std::pair<QRgb, int>> looks;
    for (const char* device : {"cuda:0", "opencl:0", "cpu"}) {
      for (Record record = made_up(device, "", 1, 1); record.rung < 9; ++record.rung) {
        const ui::Series look = ui::kernel_style(ui::light_theme(), record);
        QVERIFY(looks.emplace(look.colour.rgb(), look.marker.value_or(0) % 5).second);
      }
    }
  }

  void a_recording_is_named_as_one_and_its_text_stays_text() {
    Record record = made_up("cuda:0", "<i>&amp;", 8, 1);
    record.title = record.device.name = "<script>";
    record.recording = "file.csv";
    const Records records{shared(record)};
    for (const ui::Figure& figure :
         {ui::kernel_chart(records), ui::sweep_chart(records, spec("n"), {}), ui::samples_chart(records),
          ui::roofline_chart(records, {}), ui::heat_map(records, spec("n"), spec("type"), {})})
      VERIFY_CONTAINS(text_of(figure), "<i>&amp; on <script> (CUDA), recorded");
    app::ReportPage page;
    page.add_heading(record.title);
    page.add_picture({}, "\"><script>");
    page.add_table(ui::timing_sheet(records), record.title);
    QVERIFY(page.html().find("<script") == std::string::npos);
    VERIFY_CONTAINS(page.html().c_str(), "<td>&lt;i&gt;&amp;amp;</td>");
  }
};

QTEST_MAIN(TimingChartsTest)
#include "timing_charts_test.moc"
