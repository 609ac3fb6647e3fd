#include <cmath>

#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class BlackScholesTest : public BackendTest {
  Q_OBJECT

  static double number(const Row& row, const std::string& column) {
    return QString::fromStdString(row.at(column)).toDouble();
  }
  static bool near(double actual, double expected, double tolerance) {
    return std::abs(actual - expected) <= tolerance;
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void the_textbook_option() {
    for (const Result& result : run_all(
             "black-scholes",
             {{"spot", "100"}, {"strike", "100"}, {"years", "1"}, {"rate", "0.05"}, {"volatility", "0.2"}})) {
      QVERIFY(near(output_of(result, "call").at(0), 10.4506, 1e-4));
      QVERIFY(near(output_of(result, "put").at(0), 5.5735, 1e-4));
    }
  }

  void no_time_or_no_volatility_gives_the_limit() {
    QCOMPARE(output_of(run("black-scholes", {{"spot", "120"}, {"years", "0"}}), "call"), Numbers{20});
    QCOMPARE(output_of(run("black-scholes", {{"years", "0"}}), "put"), Numbers{0});
    QVERIFY(near(output_of(run("black-scholes", {{"volatility", "0"}}), "call").at(0),
                 100 - 100 * std::exp(-0.05), 1e-4));
  }

  void no_price_is_negative() {
    const Result result = run("black-scholes", {{"n", "200000"}});
    for (const char* side : {"call", "put"}) QCOMPARE(std::ranges::min(output_of(result, side)), 0.0);
  }

  void haugs_prices() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("options/haug.csv");
    QCOMPARE(rows.size(), 43U);
    for (const char* type : {"f32", "f64"}) {
      for (const Result& result : run_all(
               "black-scholes", {{"options", "@" + reference_path("options/haug.csv")}, {"type", type}})) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
          QVERIFY(near(output_of(result, rows[i].at("type")).at(i), number(rows[i], "value"),
                       number(rows[i], "tolerance")));
        }
      }
    }
  }

  void quantlibs_prices() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("options/prices.csv");
    QCOMPARE(rows.size(), 300U);
    for (const auto& [type, accuracy] : {std::pair{"f32", 5e-6}, {"f64", 1e-12}}) {
      const Result result =
          run("black-scholes", {{"options", "@" + reference_path("options/prices.csv")}, {"type", type}});
      VERIFY_PASSED(result);
      for (const char* side : {"call", "put"}) {
        const Numbers prices = output_of(result, side);
        for (std::size_t i = 0; i < rows.size(); ++i) {
          QVERIFY(near(prices.at(i), number(rows[i], side),
                       accuracy * std::max(number(rows[i], "spot"), number(rows[i], "strike"))));
        }
      }
    }
  }

  void a_surface_has_x_along_its_rows_and_y_rising() {
    const Settings grid{
        {"resolution", "3"}, {"x_min", "50"}, {"x_max", "150"}, {"y_min", "0"}, {"y_max", "2"}};
    const Numbers surface = output_of(run("price-surface", grid), "surface");
    QCOMPARE(Numbers(surface.begin(), surface.begin() + 3), (Numbers{0, 0, 50}));
    QVERIFY(near(surface.at(4), 10.4506, 1e-4));
  }
};

QTEST_GUILESS_MAIN(BlackScholesTest)
#include "black_scholes_test.moc"
