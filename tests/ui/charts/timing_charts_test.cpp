#include <QWheelEvent>

#include "app/cli/report_page.h"
#include "compute/backends/backends.h"
#include "compute/io/settings.h"
#include "tests/support/records.h"
#include "tests/support/views.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/sweep_lines.h"
#include "ui/charts/timing_sheets.h"
#include "ui/session/recordings.h"

using namespace gx;
using namespace gx::test;

namespace {

using Triple = std::array<double, 3>;
using Sight = std::array<Triple, 3>;

/// Normal sight, then Machado, Oliveira and Fernandes's protanopia, deuteranopia and tritanopia.
constexpr std::array<Sight, 4> sights{
    {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
     {{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
     {{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
     {{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}}}};

/// In CIELAB, where about 2 is the least difference that can be seen.
Triple as_seen(const QColor& colour, const Sight& sight) {
  const auto times = [](const Sight& matrix, const Triple& vector) {
    Triple product{};
    std::ranges::transform(matrix, product.begin(), [&](const Triple& row) {
      return std::clamp(row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2], 0.0, 1.0);
    });
    return product;
  };
  Triple light{colour.redF(), colour.greenF(), colour.blueF()};
  for (double& part : light) part = part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
  // NOLINTNEXTLINE(modernize-use-std-numbers): 0.434 is no logarithm
  constexpr Sight to_xyz{{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}}};
  Triple xyz = times(to_xyz, times(sight, light));
  for (double& part : xyz) part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16.0 / 116;
  return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

double least_difference(const QColor& first, const QColor& second) {
  double least = HUGE_VAL;
  for (const Sight& sight : sights) {
    const Triple a = as_seen(first, sight);
    const Triple b = as_seen(second, sight);
    least = std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
  }
  return least;
}

}  // namespace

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

  static SharedRecord recorded(Record record) {
    record.recording = "card.csv";
    return shared(std::move(record));
  }

  /// The most pixels of a colour that lie side by side.
  static int longest_run(const ui::Figure& figure, const QColor& colour,
                         const ui::Viewpoint& viewpoint = {}) {
    const QImage image = ui::render_figure(figure, {.size = {800, 300}, .viewpoint = viewpoint});
    int longest = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0, run = 0; x < image.width(); ++x)
        longest = std::max(longest, run = image.pixel(x, y) == colour.rgb() ? run + 1 : 0);
    }
    return longest;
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

  void ratios_have_a_geometric_mean_and_own_up_to_what_it_leaves_out() {
    Records records;
    for (const auto& [n, ours_ms] : {std::pair{1, 4.0}, {2, 0.125}, {3, 0.25}}) {
      records.push_back(shared(made_up("cuda:0", "cub", n, 1)));
      records.push_back(shared(made_up("cuda:0", "blelloch", n, 5)));
      records.push_back(shared(made_up("cuda:0", "look-back", n, ours_ms)));
      records.push_back(shared(made_up("cpu", "loop", n, 0.001)));
    }
    const auto text = [&] { return text_of(ui::library_chart(records, {&spec("n")})); };
    for (const char* part :
         {"type=f32, ours over cub on cuda:0", "mean 2.00×, worst 0.25× at 1", "8.00×", "look-back"})
      VERIFY_CONTAINS(text(), part);
    QVERIFY(!text().contains("loop") && !text().contains("blelloch"));

    Record wrong = made_up("cuda:0", "look-back", 2, 0.001);
    wrong.verdict.passed = false;
    records.insert(records.end(), {shared(wrong), shared(made_up("cuda:0", "cub", 4, 1))});
    for (const char* part : {"mean 1.00× over 2 of 4", "✗ wrong", "not run"}) VERIFY_CONTAINS(text(), part);
  }

  void of_too_many_ratios_the_losses_stay() {
    Records records;
    for (Index n = 1; n <= 200; ++n) {
      records.push_back(shared(made_up("cuda:0", "cub", n, 1)));
      records.push_back(
          shared(made_up("cuda:0", n == 190 ? "blelloch" : "look-back", n, n == 190 ? 2 : 0.5)));
    }
    for (const char* part : {"blelloch", "of 200 are shown"})
      VERIFY_CONTAINS(text_of(ui::library_chart(records, {&spec("n")})), part);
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
          ui::roofline_chart({shared(made_up("cuda:0", "plain", 1'000'000, 10)), shared(tensor)}, {}));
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
    QVERIFY(!text_of(widget.figure(), {.viewpoint = widget.exported_viewpoint()}).contains("loop on"));
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {60, 16});
    widget.grab();
    QWheelEvent wheel({400, 200}, {400, 200}, {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&widget, &wheel);
    QCOMPARE(tips_of(widget).size(), 1U);
  }

  // If this fails for a new kernel, give it a place in resources/kernel-looks.txt.
  void no_two_kernels_look_alike_to_any_viewer() {
    std::map<std::string, std::map<std::string, KernelInfo>> experiments;
    for (const KernelInfo& kernel : Engine(standard_backends()).ask<Inventory>(FindDevices()).kernels)
      experiments[kernel.experiment][kernel.name] = kernel;
    std::map<QString, QSet<QString>> gemm_types;
    for (const SharedRecord& record : ui::open_recording(ui::shipped_recording)) {
      experiments[record->experiment][record->kernel.name] = record->kernel;
      if (record->experiment == "gemm")
        gemm_types[ui::qt(record->kernel.name)] << ui::qt(record->parameter("type"));
    }
    // Only kernels that never meet on a problem may share one look.
    const auto may_share = [&](const ui::Series& one, const ui::Series& other) {
      return one.marker == other.marker && one.colour == other.colour && gemm_types.contains(one.name) &&
             gemm_types.contains(other.name) && !gemm_types[one.name].intersects(gemm_types[other.name]);
    };
    for (const ui::NamedTheme& theme : ui::named_themes()) {
      for (const auto& [experiment, kernels] : experiments) {
        std::vector<ui::Series> looks;
        for (const auto& [name, kernel] : kernels) {
          ui::Series look = ui::kernel_style(*theme.second, {.experiment = experiment, .kernel = kernel});
          look.name = ui::qt(name);
          for (const ui::Series& other : looks) {
            if (experiment == "gemm" && may_share(look, other)) continue;
            const bool both_grey = look.colour == other.colour && look.colour.hsvSaturation() < 40;
            QVERIFY2(look.marker != other.marker &&
                         (both_grey || least_difference(look.colour, other.colour) > 12),
                     qPrintable(ui::qt(theme.first + ", " + experiment + ": ") + look.name + " and " +
                                other.name));
          }
          looks.push_back(look);
        }
      }
    }
  }

  void a_kernel_keeps_its_colour_on_every_device_and_in_any_company() {
    const QColor colour = ui::kernel_style(ui::light_theme(), "scan", "blelloch").colour;
    for (int rung = 0; const char* device : {"cuda:0", "opencl:1", "cpu"}) {
      Record record = made_up(device, "blelloch", 8, 1);
      record.rung = rung++;
      for (const Records& records :
           {Records{shared(record)}, {shared(made_up(device, "cub", 8, 2)), shared(record)}}) {
        QVERIFY(longest_run(ui::kernel_chart(records), colour) > 100);
        QVERIFY(longest_run(ui::sweep_chart(records, spec("n"), {}), colour) > 5);
      }
    }
  }

  void one_kernel_on_several_devices_differs_in_dashes_and_fill() {
    ui::ChartStyles styles(ui::light_theme());
    std::set<Qt::PenStyle> dashes;
    std::set<ui::Fill> fills;
    for (const SharedRecord& record :
         {shared(made_up("cuda:0", "blelloch", 8, 1)), shared(made_up("cuda:1", "blelloch", 8, 1)),
          shared(made_up("opencl:0", "blelloch", 8, 1)), shared(made_up("cpu", "blelloch", 8, 1)),
          recorded(made_up("cuda:0", "blelloch", 8, 1))}) {
      const ui::Series look = styles.named(*record, ui::series_name(*record, {}));
      QCOMPARE(look.colour, ui::kernel_style(ui::light_theme(), "scan", "blelloch").colour);
      QVERIFY(dashes.insert(look.line).second && fills.insert(look.fill).second);
    }
    QCOMPARE(styles.named(made_up("cuda:0", "cub", 8, 1), "cub on cuda:0").line, Qt::SolidLine);
    const auto mine = [&](const char* name) {
      return styles.named(made_up("cuda:0", name, 8, 1), QString(name) + " on cuda:0");
    };
    QVERIFY(mine("first.cu").line != mine("second.cu").line);
  }

  void a_bar_is_drawn_only_from_zero() {
    const QColor colour = ui::kernel_style(ui::light_theme(), "scan", "blelloch").colour;
    const auto chart = [](double other_ms) {
      return ui::kernel_chart(
          {shared(made_up("cpu", "blelloch", 8, 10)), shared(made_up("cpu", "look-back", 8, other_ms))});
    };
    QVERIFY(longest_run(chart(5), colour) > 300);
    VERIFY_CONTAINS(text_of(chart(0.01)), "log scale");
    const ui::Viewpoint zoomed{.zoom = {{0, {0.5, 0, 0.5, 1}}}};
    for (const int run : {longest_run(chart(0.01), colour), longest_run(chart(5), colour, zoomed)})
      QVERIFY2(run > 10 && run < 20, qPrintable(QString::number(run)));
  }

  void a_sweep_says_which_points_the_recording_lacks() {
    Records card;
    for (const Index n : {10, 1000}) card.push_back(recorded(made_up("cuda:0", "cub", n, 1)));
    const auto text = [](const Records& records, const std::vector<Value>& asked = {}) {
      return text_of(ui::sweep_chart(records, spec("n"), {}, asked));
    };
    QVERIFY(!text(card, {Index{10}, Index{1000}}).contains("lacks"));
    VERIFY_CONTAINS(text(card, {Index{10}, Index{100}, Index{5000}}),
                    "The recording lacks n = 100 and 5,000.");
    Records all = race();
    all.insert(all.end(), card.begin(), card.end());
    VERIFY_CONTAINS(text(all), "The recording lacks n = 1, 100,000 and 1,000,000.");
    card.push_back(recorded(made_up("cuda:0", "blelloch", 10, 1)));
    VERIFY_CONTAINS(text(card, {Index{10}, Index{1000}}), "lacks n = 1,000 for blelloch on Chip (CUDA).");
    card.push_back(recorded(made_up("cuda:0", "look-back", 1000, 1)));  // as `tuned` would take over
    QVERIFY(!text(card, {Index{10}, Index{1000}}).contains("lacks"));
  }

  void kernels_that_take_turns_make_one_unbroken_line() {
    Records records{shared(made_up("cuda:0", "blelloch", 10, 1)),
                    shared(made_up("cuda:0", "look-back", 1000, 1))};
    const auto drawn_length = [&] {
      return longest_run(ui::sweep_chart(records, spec("n"), {}),
                         ui::kernel_style(ui::light_theme(), "scan", "blelloch").colour);
    };
    QVERIFY(drawn_length() > 200);
    records.push_back(shared(made_up("cuda:0", "look-back", 10, 2)));  // now they are rivals
    QVERIFY(drawn_length() < 50);
  }

  void a_speed_up_says_that_it_leaves_out_a_point_with_no_match() {
    Records records = race();
    const auto text = [&] {
      return text_of(ui::sweep_chart(records, spec("n"), {.metric = ui::Metric::speed_up}));
    };
    QVERIFY(!text().contains("left out"));
    records.erase(records.begin());
    VERIFY_CONTAINS(text(), "have no speed-up, and are left out");
  }

  void an_export_takes_a_font_size_and_a_title_or_is_bare() {
    const ui::Figure chart = ui::sweep_chart(race(), spec("n"), {});
    QCOMPARE(mouse_advice_in(chart), "");
    // Twice the font size is the picture of half the size, enlarged.
    QCOMPARE(ui::render_figure(chart, {.size = {1200, 800}, .font_points = 18}),
             ui::render_figure(chart, {.size = {600, 400}, .scale = 2}));
    const auto drawn = [](const ui::Figure& figure, const ui::ExportOptions& options) {
      return QString(ui::encode_figure(figure, "svg", options)).section("<defs>", 1);
    };
    const QString titled = drawn(chart, {.title = "<b>Mine</b> %1"});
    QVERIFY(titled.contains("&lt;b&gt;Mine&lt;/b&gt; %1") && !titled.contains(chart.title));
    for (const char* part : {"time against n", "Median time", ">Chip<"})
      QVERIFY2(drawn(chart, {}).contains(part) && !drawn(chart, {.bare = true}).contains(part), part);
    VERIFY_CONTAINS(drawn(chart, {.bare = true}), "cub on cuda:0");
    VERIFY_CONTAINS(drawn({.title = "Scan", .warning = "Wrong result"}, {.bare = true}), "Wrong result");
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
