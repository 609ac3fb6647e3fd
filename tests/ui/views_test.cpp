#include "ui/views.h"

#include <QWheelEvent>

#include <set>

#include "compute/backends/backends.h"
#include "compute/experiments.h"
#include "tests/support/rig.h"
#include "ui/shell/figure_widget.h"

using namespace gx;
using namespace gx::test;

class ViewsTest : public QObject {
  Q_OBJECT

  app::Engine engine_{standard_backends()};

  std::unique_ptr<ui::FigureWidget> show(const std::string& experiment, const Settings& settings,
                                         std::size_t view, QSize size = {800, 380}) {
    const Setup setup = setup_of(experiment, settings);
    const ui::View chosen = ui::views_of(experiment).at(view);
    const app::Target target =
        chosen.needs_trace ? engine_.tracing_target(setup, "cpu") : engine_.target(setup, "cpu", {});
    auto widget = std::make_unique<ui::FigureWidget>(ui::Framing::headed);
    widget->resize(size);
    widget->set_figure(
        chosen.figure(std::make_shared<const Result>(engine_.run(setup, target, {.for_views = true}))));
    return widget;
  }

  static std::set<QString> tips_of(ui::FigureWidget& widget) {
    widget.grab();
    std::set<QString> tips;
    for (int y = 0; y < widget.height(); y += 5) {
      for (int x = 0; x < widget.width(); x += 5) tips.insert(widget.tip_at(QPointF(x, y)));
    }
    tips.erase(QString());
    return tips;
  }

 private slots:
  void every_view_draws_awkward_results_and_explains_them() {
    for (const Experiment& experiment : all_experiments()) {
      // A spread of the cases that `verify` runs, which include NaN, infinities and single elements.
      for (std::size_t i = 1; i < experiment.verification.size();
           i += 1 + experiment.verification.size() / 12) {
        for (std::size_t view = 0; view < ui::views_of(experiment.name).size(); ++view) {
          const auto widget = show(experiment.name, experiment.verification[i], view);
          const bool may_be_a_notice = ui::views_of(experiment.name)[view].needs_trace ||
                                       ui::views_of(experiment.name)[view].name == "drift" ||
                                       widget->figure().title.contains(" of 0 ");
          QVERIFY2(!tips_of(*widget).empty() || may_be_a_notice, qPrintable(widget->figure().title));
          QVERIFY(!widget->figure().caption.isEmpty());
        }
      }
    }
  }

  void the_layout_view_gives_each_cells_offset() {
    const auto tips = tips_of(*show(
        "gemm", {{"a", "5 3 7; 6 0 5"}, {"b", "1 5 3 0; 1 5 2 9; 9 4 9 7"}, {"layout_c", "column"}}, 0));
    QVERIFY(tips.contains("A[1][2] = 5\noffset = 1 × 3 + 2 = 5"));
    QVERIFY(tips.contains("C[0][3] = 76\noffset = 3 × 2 + 0 = 6"));
    QCOMPARE(tips.size(), 6U + 12 + 8 + 1);
  }

  void hovering_over_an_output_lights_the_inputs_that_fed_it() {
    const auto widget = show("scan", {{"values", "101,102,103,104,105,106,107,108"}, {"type", "i32"}}, 1);
    widget->grab();
    // A point in the highest or lowest cell with this tip, clear of its digits.
    const auto cell = [&](const QString& tip, bool lowest) {
      QPoint found;
      for (int y = 0; y < widget->height() && (lowest || found.isNull()); y += 2) {
        for (int x = widget->width(); x > 0; x -= 2)
          found = widget->tip_at(QPointF(x, y)) == tip ? QPoint(x + 6, y + (lowest ? -6 : 6)) : found;
      }
      return found;
    };
    const QPointF output = cell("[3] = 306", true);
    QMouseEvent move(QEvent::MouseMove, output, output, Qt::NoButton, Qt::NoButton, {});
    QCoreApplication::sendEvent(widget.get(), &move);
    const QImage image = widget->grab().toImage();
    for (int i = 0; i < 8; ++i) {
      QCOMPARE(image.pixelColor(cell(QString("[%1] = %2").arg(i).arg(101 + i), false)) ==
                   ui::light_theme().series(2),
               i < 3);
    }
  }

  void a_track_names_each_elements_block_and_warp() {
    const auto tips = tips_of(
        *show("scan", {{"n", "100"}, {"distribution", "ones"}, {"scope", "warp"}, {"block_size", "64"}}, 0));
    QVERIFY(tips.contains("Output[98] = 2\nblock 1, warp 1, lane 2"));
  }

  void a_large_scan_zooms_down_to_single_values() {
    const auto widget = show("scan", {{"n", "2^20"}, {"distribution", "ones"}}, 0);
    widget->grab();
    const QPointF point(400, 290);
    for (int notch = 0; notch < 40; ++notch) {
      QWheelEvent event(point, point, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
      QCoreApplication::sendEvent(widget.get(), &event);
    }
    QCOMPARE(tips_of(*widget).size(), 12U);
    const QString tip = widget->tip_at(point);
    QCOMPARE(tip.section('[', 1).section(']', 0, 0).remove(','), tip.section(' ', -1));
    QTest::mouseDClick(widget.get(), Qt::LeftButton);
    QVERIFY(widget->viewpoint().zoom.empty());
  }
};

QTEST_MAIN(ViewsTest)
#include "views_test.moc"
