#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>

#include "tests/support/gemm_example.h"
#include "tests/support/views.h"
#include "tests/support/window_driver.h"

using namespace gx;
using namespace gx::test;

class GemmViewsTest : public ViewTest {
  Q_OBJECT

  /// Whether the cell at each place keeps its colour while the pointer is at `pointer`. Others fade.
  static std::vector<bool> lit(ui::FigureWidget& widget, QPoint pointer, const std::vector<QPoint>& places) {
    hover(widget, {});
    const QImage before = widget.grab().toImage();
    hover(widget, pointer);
    const QImage after = widget.grab().toImage();
    std::vector<bool> kept(places.size());
    const QPoint beside_the_digits(0, 9);
    for (std::size_t i = 0; i < places.size(); ++i)
      kept[i] = before.pixel(places[i] + beside_the_digits) == after.pixel(places[i] + beside_the_digits);
    return kept;
  }

  static void type_at(ui::FigureWidget& picture, QPoint place, const QString& text,
                      Qt::Key last = Qt::Key_Return) {
    QTest::mouseClick(&picture, Qt::LeftButton, {}, place);
    auto* field = picture.findChildren<QLineEdit*>().back();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, last);
  }

 private slots:
  void a_cell_lights_up_in_all_three_pictures() {
    const auto widget = show("gemm", gemm_example({{"layout_c", "column"}}), "layout");
    const auto places = places_of(*widget, "A[1][2] = 5");
    const std::vector all(3, true);
    const std::vector none(3, false);
    for (const QPoint place : places) QCOMPARE(lit(*widget, place, places), all);
    QCOMPARE(lit(*widget, places.at(0), places_of(*widget, "A[0][0] = 5")), none);

    const QPoint result = places_of(*widget, "C[1][3] = 35").at(0);
    QCOMPARE(lit(*widget, result, places), all);
    QCOMPARE(lit(*widget, result, places_of(*widget, "B[2][3] = 7")), all);
    QCOMPARE(lit(*widget, result, places_of(*widget, "A[0][2] = 7")), none);
    QCOMPARE(lit(*widget, result, places_of(*widget, "B[2][1] = 4")), none);
  }

  void padding_is_drawn_in_memory() {
    QVERIFY(
        tips_of(*show("gemm", gemm_example({{"ldc", "5"}}), "layout")).contains("Padding of C, holding -1"));
  }

  void the_swap_ends_with_b_on_the_left() {
    const auto widget = show("gemm", gemm_example(), "swap");
    const auto place = [&](const char* tip) { return places_of(*widget, tip).at(0); };
    widget->set_frame(0);
    QVERIFY(place("A[0][1] = 3").x() < place("B[0][1] = 5").x());
    QCOMPARE(place("A[0][1] = 3").y(), place("A[0][2] = 7").y());
    widget->set_frame(widget->figure().frames);
    QVERIFY(place("A[0][1] = 3").x() > place("B[0][1] = 5").x());
    QCOMPARE(place("A[0][1] = 3").x(), place("A[0][2] = 7").x());
  }

  void the_tiles_view_shows_what_tiling_saves() {
    const auto tips = tips_of(*show("gemm", {{"size", "64"}}, "tiles"));
    QVERIFY(tips.contains("coalesced fetches each element 64 times, on average"));
    QVERIFY(tips.contains("shared-tiles fetches each element 4 times, on average"));
  }

  void the_tiles_view_names_each_elements_thread() {
    QVERIFY(tips_of(*show("gemm", {{"size", "64"}}, "tiles"))
                .contains("C[3][2]: thread 67, which is lane 3 of warp 2"));
  }

  void a_footer_names_the_kernels_that_are_drawn() {
    const auto origin = [&](const char* experiment, const char* view) {
      return show(experiment, {}, view)->figure().origin;
    };
    VERIFY_CONTAINS(origin("gemm", "layout"), "kernel openblas");
    for (const QString& text : {origin("gemm", "tiles"), origin("transpose", "banks")})
      QVERIFY2(text.contains("our GPU kernels") && !text.contains("openblas"), qPrintable(text));
    VERIFY_CONTAINS(origin("black-scholes", "vectors"), "kernels scalar and vector");
    VERIFY_CONTAINS(show("gemm", {}, "tiles")->figure().caption, "not the one that ran");
  }

  void a_wrong_call_gets_no_tick_in_any_view() {
    WindowDriver driver("gemm");
    const auto verdict = [&] {
      driver.wait_until_idle();
      return driver.find<QLabel>("verdict").text();
    };
    VERIFY_CONTAINS(verdict(), "✓ Matches");
    driver.pick("preset", "Mistake: operands");
    VERIFY_CONTAINS(verdict(), "✗ Wrong call");
    VERIFY_CONTAINS(driver.find<ui::FigureWidget>("picture").figure().origin, "Wrong call");
    driver.find<QTabBar>("views").setCurrentIndex(1);
    VERIFY_CONTAINS(verdict(), "✗ Wrong call");
    QCOMPARE(driver.find<QLabel>("verdict").property("role"), "bad");
  }

  void a_further_run_that_fails_takes_the_tick_away() {
    const Result wrong{.record = {.kernel = {.name = "naive"}, .verdict = {.fault = "element 3"}}};
    const Result result{.record = {.verdict = {.passed = true}},
                        .variants = {{.result = std::make_shared<const Result>(wrong)}}};
    QCOMPARE(ui::objection_to(result, {}), "naive: Wrong result: element 3");
  }

  void the_banks_view_queues_a_column_on_one_bank_or_on_all() {
    const auto tips = tips_of(*show("transpose", {}, "banks"));
    QVERIFY(tips.contains("Bank 5 serves 32 threads") && tips.contains("Bank 6 serves 0 threads"));
    QVERIFY(tips.contains("Bank 6 serves 1 thread"));
  }

  void cells_and_arguments_are_edited_in_place() {
    WindowDriver driver("gemm");
    auto& picture = driver.find<ui::FigureWidget>("picture");
    const auto c = [&] {
      driver.wait_until_idle();
      return output_of(*driver.window().result(), "c");
    };
    type_at(picture, places_of(picture, "A[1][1] = 0").at(1), "9", Qt::Key_Escape);
    type_at(picture, places_of(picture, "A[0][1] = 3").at(2), "4");
    QCOMPARE(c(), (Numbers{72, 73, 86, 85, 51, 50, 63, 35}));

    driver.find<QTabBar>("views").setCurrentIndex(3);
    type_at(picture, {75, places_of(picture, "k = 3").at(0).y()}, "1");
    QCOMPARE(c(), (Numbers{5, 25, 15, 0, 6, 30, 18, 0}));
    picture.grab();
    for (int y = 0; y < places_of(picture, "transa = N").at(0).y() - 20; y += 10)
      QTest::mouseClick(&picture, Qt::LeftButton, {}, {300, y});
    VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "// k: Should be 3.");
  }

  void opening_a_view_runs_what_it_needs() {
    WindowDriver driver("gemm");
    driver.pick("preset", "Mistake: operands");
    WindowDriver::wait_until([&] { return driver.window().result()->variants.size() == 1; });
    QCOMPARE(output_of(*driver.window().result()->variants[0].result, "c"), example_product());

    driver.find<QTabBar>("views").setCurrentIndex(5);
    WindowDriver::wait_until([&] { return driver.window().result()->variants.size() == 3; });
    for (const Variant& route : driver.window().result()->variants) {
      QVERIFY(route.result->record.timing.measured);
      QCOMPARE(output_of(*route.result, "c"), example_product());
    }
  }
};

QTEST_MAIN(GemmViewsTest)
#include "gemm_views_test.moc"
