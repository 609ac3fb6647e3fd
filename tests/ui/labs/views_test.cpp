#include "ui/labs/views.h"

#include <QRegularExpression>
#include <QWheelEvent>

#include "compute/labs/experiments.h"
#include "tests/support/views.h"
#include "ui/files/export.h"

using namespace gx;
using namespace gx::test;

class ViewsTest : public ViewTest {
  Q_OBJECT

 private slots:
  void every_view_draws_awkward_results_and_explains_them() {
    for (const Experiment& experiment : all_experiments()) {
      // A spread of the cases that `verify` runs, which include NaN, infinities and single elements.
      for (std::size_t i = 1; i < experiment.verification.size();
           i += 1 + experiment.verification.size() / 12) {
        for (const ui::View& view : ui::views_of(experiment.name)) {
          if (view.extras.measured ? i > 1 : !view.extras.plan.empty()) continue;
          const auto widget = show(experiment.name, experiment.verification[i], view.name);
          const bool may_be_a_notice = view.needs_trace || view.name == "drift" ||
                                       widget->figure().title.endsWith(" only") ||
                                       widget->figure().title.contains(" of 0 ");
          std::set<QString> texts = tips_of(*widget);
          QVERIFY2(!texts.empty() || may_be_a_notice, qPrintable(widget->figure().title));
          QVERIFY(!widget->figure().caption.isEmpty());
          texts.insert(widget->figure().caption);
          static const QRegularExpression unfilled(R"(%\d|\{\})");
          for (const QString& text : texts) QVERIFY2(!text.contains(unfilled), qPrintable(text));
        }
      }
    }
  }

  void hovering_over_an_output_lights_the_inputs_that_fed_it() {
    const auto widget =
        show("scan", {{"values", "101,102,103,104,105,106,107,108"}, {"type", "i32"}}, "steps");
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
    hover(*widget, output);
    const QImage image = widget->grab().toImage();
    for (int i = 0; i < 8; ++i) {
      QCOMPARE(image.pixelColor(cell(QString("[%1] = %2").arg(i).arg(101 + i), false)) ==
                   ui::light_theme().series(2),
               i < 3);
    }
  }

  void the_steps_say_whose_they_are_and_why() {
    const auto drawing = [&](const char* experiment) {
      return ui::encode_figure(show(experiment, {{"n", "4"}}, "steps")->figure(), "svg", {});
    };
    VERIFY_CONTAINS(drawing("reduce"), "Kernel: tree. No other records its steps");
    VERIFY_CONTAINS(drawing("scan"), "Kernel: hillis-steele. Only hillis-steele and blelloch record");
  }

  void a_surface_turns_with_the_mouse_and_exports_as_polygons() {
    const auto widget = show("price-surface", {}, "surface");
    const QByteArray before = ui::encode_figure(widget->figure(), "svg", {});
    widget->grab();
    QTest::mousePress(widget.get(), Qt::LeftButton, {}, {400, 200});
    QMouseEvent drag(QEvent::MouseMove, QPointF(500, 220), QPointF(500, 220), Qt::NoButton, Qt::LeftButton,
                     {});
    QCoreApplication::sendEvent(widget.get(), &drag);
    const QByteArray after =
        ui::encode_figure(widget->figure(), "svg", {.viewpoint = widget->exported_viewpoint()});
    QVERIFY(after != before && after.count("<path") > 3000 && !after.contains("<image"));
    VERIFY_CONTAINS(after, "Time to expiry (years)");
  }

  void a_track_names_each_elements_block_and_warp() {
    const auto tips = tips_of(*show(
        "scan", {{"n", "100"}, {"distribution", "ones"}, {"scope", "warp"}, {"block_size", "64"}}, "array"));
    QVERIFY(tips.contains("Output[98] = 2\nblock 1, warp 1, lane 2"));
  }

  void a_large_scan_zooms_down_to_single_values() {
    const auto widget = show("scan", {{"n", "2^20"}, {"distribution", "ones"}}, "array");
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
