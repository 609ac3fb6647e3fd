// Users' own files in the window.
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "tests/support/saved_data.h"
#include "tests/support/views.h"
#include "tests/support/window_driver.h"
#include "ui/files/export.h"

using namespace gx;
using namespace gx::test;

class DroppedDataTest : public ViewTest {
  Q_OBJECT

  static void wait_for_question(WindowDriver& driver, const char* parameter) {
    WindowDriver::wait_until([&] { return driver.control<QLabel>(parameter, "message").isVisible(); });
  }

  /// At a rate of 5% and a volatility of 20%, with no quote for the last put.
  static constexpr const char* chain =
      "\nTest Index,Last: 100,Change: 0\n\"Date: January 1, 2025 at 4:15 PM EST\",Bid: 99.9\n"
      "Expiration Date,Calls,Last Sale,Bid,Ask,IV,Strike,Puts,Last Sale,Bid,Ask,IV\n"
      "Thu Jan 01 2026,T260101C00100000,0,10.4,10.5,0.2,100,T260101P00100000,0,5.5,5.65,0.2\n"
      "Thu Jan 01 2026,T260101C00110000,0,6,6.08,0.2,110,T260101P00110000,0,10.6,10.75,0.2\n"
      "Sat Mar 15 2025,T250315C00100000,4.07,0,9,0.2,100,T250315P00100000,0,0,0,0.2\n";

 private slots:
  void a_chain_becomes_an_exported_smile_with_only_the_rate_typed() {
    WindowDriver driver("gemm");
    driver.drop(scratch_file("quotedata.csv", chain));
    wait_for_question(driver, "rate");
    QCOMPARE(driver.control<QLineEdit>("rate").text(), "");
    driver.type("rate", "5%");
    WindowDriver::wait_until([&] { return driver.window().result() && driver.shown("n") == "6"; });
    const Array found = std::get<WithGaps>(driver.window().result()->outputs().front().value()).numbers;
    for (Index i = 0; i < 5; ++i) QVERIFY(std::abs(found.at(i) - 0.2) < 1e-3);
    QVERIFY(std::isnan(found.at(5)));
    VERIFY_CONTAINS(driver.control<QLabel>("options", "reading").text(), "spot: 100, from above the header");
    driver.export_to("export_picture", scratch_path("smile.svg"));
    for (const char* part : {"Calls", "Puts", "73 days", "1 year", "neither a bid"})
      VERIFY_CONTAINS(contents_of(scratch_path("smile.svg")), part);

    // The table has the strikes, so moving that slider leaves it for one option.
    driver.type("strike", "95");
    WindowDriver::wait_until([&] { return driver.shown("options").empty(); });
  }

  void a_slider_leaves_a_priced_table_for_one_option() {
    WindowDriver driver("black-scholes");
    driver.drop(scratch_file("book.csv", "S,K,T,r,sigma\n1,1,1,0,1\n2,2,2,0,2\n"));
    WindowDriver::wait_until([&] { return driver.shown("n") == "2"; });
    driver.type("spot", "120");
    WindowDriver::wait_until([&] { return driver.shown("spot") == "120"; });
    QCOMPARE(output_of(*driver.window().result(), "call").size(), 1U);
  }

  void a_doubt_is_settled_with_a_click_and_forgotten_with_its_file() {
    WindowDriver driver("reduce");
    driver.drop(scratch_file("counted.txt", "3\n0.5\n1\n2\n"));
    wait_for_question(driver, "header");
    for (auto* button : driver.find<QWidget>("header").findChildren<QPushButton*>()) {
      if (button->text() == "true") button->click();
    }
    WindowDriver::wait_until([&] { return driver.shown("n") == "3"; });
    QCOMPARE(output_of(*driver.window().result(), "result"), Numbers{3.5});
    VERIFY_CONTAINS(driver.control<QLabel>("values", "reading").text(), "line 1, the size");
    driver.drop(scratch_file("plain.txt", "7\n9\n"));
    WindowDriver::wait_until([&] { return driver.shown("n") != "3"; });
    QCOMPARE(output_of(*driver.window().result(), "result"), Numbers{16});
  }

  void two_matrices_become_a_and_b() {
    WindowDriver driver("gemm");
    driver.drop(scratch_file("a.csv", "5,7\n"));
    driver.drop(scratch_file("b.csv", "10\n100\n"));
    WindowDriver::wait_until([&] { return driver.shown("n") == "1"; });
    QCOMPARE(output_of(*driver.window().result(), "c"), Numbers{750});
  }

  void a_smile_has_a_line_for_each_expiry_and_side() {
    const auto widget = show("implied-vol", with_file("options", chain, "rate=0.05"), "smile");
    const auto lines = [&](const std::set<QString>& hidden) {
      const QByteArray svg = ui::encode_figure(widget->figure(), "svg", {.viewpoint = {.hidden = hidden}});
      // A line of two points that is neither level nor upright.
      static const QRegularExpression slanted(
          R"re(<polyline[^>]* points="([\d.]+),([\d.]+) (?!\1,)[\d.]+,(?!\2 )[\d.]+ ")re");
      return QString(svg).count(slanted);
    };
    QCOMPARE(lines({}), 2);
    QCOMPARE(lines({"Puts"}), 1);
    QCOMPARE(lines({"1 year"}), 0);
  }

  void the_curves_give_d1_d2_and_each_greek_with_its_unit() {
    const QByteArray svg = ui::encode_figure(show("black-scholes", {}, "curves")->figure(), "svg", {});
    VERIFY_CONTAINS(svg, R"(font-family="Inter, sans-serif")");
    for (const char* part :
         {"d₁ 0.35,  d₂ 0.15", "call 10.45,  put 5.574", "call 0.6368", "currency per year", "Payoff"})
      VERIFY_CONTAINS(svg, part);
  }
};

QTEST_MAIN(DroppedDataTest)
#include "dropped_data_test.moc"
