#include "ui/charts/counts_view.h"

#include <QRegularExpression>

#include "compute/backends/backends.h"
#include "tests/support/views.h"

using namespace gx;
using namespace gx::test;

namespace {

std::unique_ptr<ui::FigureWidget> widget_of(ui::Figure figure) {
  auto widget = std::make_unique<ui::FigureWidget>(ui::Framing::headed);
  widget->resize(800, 380);
  widget->set_figure(std::move(figure));
  return widget;
}

/// Line i of its file is "statement i", and loads i sectors.
Simulation made_up(int kernels, int lines_each) {
  Simulation simulation;
  for (int line = 1; line <= kernels * lines_each; ++line) {
    if ((line - 1) % lines_each == 0)
      simulation.launches.push_back({"kernel" + std::to_string(line), {1, 1, 1}, {32, 1, 1}});
    const Counts counts{
        .global_load_sectors = line, .fewest_global_load_sectors = line, .warp_instructions = 1};
    simulation.launches.back().lines[{"a.cu", line}] = counts;
    simulation.launches.back().total += counts;
    simulation.sources["a.cu"] += "statement " + std::to_string(line) + '\n';
  }
  return simulation;
}

std::set<int> lines_on(ui::FigureWidget& widget) {
  std::set<int> lines;
  static const QRegularExpression line(R"(^Line (\d+)\nstatement \1$)");
  for (const QString& tip : tips_of(widget)) {
    if (const auto match = line.match(tip); match.hasMatch()) lines.insert(match.captured(1).toInt());
  }
  return lines;
}

}  // namespace

class CountsViewTest : public QObject {
  Q_OBJECT

  Engine engine_{standard_backends()};

 private slots:
  // A warp moves a row of 32 floats, and there are 32 warps.
  void the_transposes_tell_their_story_data() {
    QTest::addColumn<QString>("kernel");
    QTest::addColumn<QString>("caption");
    QTest::addColumn<QString>("tip");
    QTest::newRow("naive")
        << "naive" << "takes 4.5× the fewest sectors (line 13)"
        << "Loads 128 sectors, where 128 could do\nStores 1,024 sectors, where 128 could do";
    QTest::newRow("tiled") << "tiled" << "has 992 bank conflicts (line 31)"
                           << "1,024 wavefronts: 1,024 to load and 0 to store\n992 bank conflicts";
    QTest::newRow("padded") << "conflict-free" << "Little is wasted"
                            << "32 wavefronts: 32 to load and 0 to store\n0 bank conflicts";
  }
  void the_transposes_tell_their_story() {
    QFETCH(const QString, kernel);
    QFETCH(const QString, caption);
    QFETCH(const QString, tip);
    const Run run{"transpose", {{"rows", "32"}, {"columns", "32"}}, "sim", kernel.toStdString()};
    const auto widget = widget_of(ui::counts_view().figure(engine_.ask<SharedResult>(run)));
    VERIFY_CONTAINS(widget->figure().caption, caption);
    QVERIFY(tips_of(*widget).contains(tip));
  }

  void waste_takes_its_share_of_a_bar() {
    Simulation simulation = made_up(1, 1);
    SimulatedLaunch& launch = simulation.launches.front();
    launch.total.global_load_sectors = launch.lines.begin()->second.global_load_sectors = 4;
    const auto widget = widget_of(ui::counts_figure("a.cu", simulation));
    const QImage image = widget->grab().toImage();
    std::map<QRgb, double> pixels;
    for (int y = 0; y < image.height() - 40; ++y) {  // above the key
      for (int x = 0; x < image.width(); ++x) ++pixels[image.pixel(x, y)];
    }
    const ui::Theme& theme = ui::light_theme();
    QVERIFY(std::abs(pixels[theme.series(1).rgb()] / pixels[theme.series(0).rgb()] - 3) < 0.15);
  }

  void too_many_lines_give_the_costliest_and_then_pages_of_all_data() {
    QTest::addColumn<int>("kernels");
    QTest::newRow("one kernel") << 1;
    QTest::newRow("many kernels") << 40;
  }
  void too_many_lines_give_the_costliest_and_then_pages_of_all() {
    QFETCH(const int, kernels);
    Simulation simulation = made_up(kernels, 40 / kernels);
    simulation.findings = {
        {.kind = Finding::Kind::race, .place = {"a.cu", 1}, .kernel = "kernel1", .message = "<b>Who</b>"}};
    const auto widget = widget_of(ui::counts_figure("a.cu", simulation));
    const std::set<int> first = lines_on(*widget);
    QVERIFY(first.contains(1) && first.contains(40) && first.contains(39) && !first.contains(2));
    QVERIFY(tips_of(*widget).contains("a.cu:1: error: race: <b>Who</b>"));

    std::vector<int> paged;
    for (bool more = true; more; more = widget->click_areas().size() == 2) {
      QTest::mouseClick(widget.get(), Qt::LeftButton, {}, widget->click_areas().back().center().toPoint());
      std::ranges::copy(lines_on(*widget), std::back_inserter(paged));
    }
    QVERIFY(paged.size() == 40 && std::ranges::adjacent_find(paged, std::greater_equal()) == paged.end());
  }

  void a_program_with_no_launch_says_so_and_keeps_its_findings() {
    QCOMPARE(ui::counts_figure("a.cu", {}).caption, "No kernel was launched.");
    QVERIFY(tips_of(*widget_of(ui::counts_figure("a.cu", {}))).empty());
    Simulation simulation = made_up(1, 3);
    simulation.launches.clear();
    simulation.findings = {{.kind = Finding::Kind::race, .place = {"a.cu", 3}, .other = Place{"a.cu", 1}},
                           {.kind = Finding::Kind::crash, .place = {"a.cu", 0}, .message = "Somewhere"}};
    const auto widget = widget_of(ui::counts_figure("a.cu", simulation));
    QCOMPARE(lines_on(*widget), (std::set{1, 3}));
    QVERIFY(tips_of(*widget).contains("a.cu: error: crash: Somewhere"));
  }
};

QTEST_MAIN(CountsViewTest)
#include "counts_view_test.moc"
