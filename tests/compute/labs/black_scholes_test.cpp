#include "compute/labs/options/plain/black_scholes.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/random.h"
#include "compute/io/text/csv.h"
#include "compute/labs/options/option.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class BlackScholesTest : public BackendTest {
  Q_OBJECT

  static double number(const KnownAnswer& row, const std::string& column) {
    return QString::fromStdString(row.at(column)).toDouble();
  }
  static bool near(double actual, double expected, double tolerance) {
    return std::abs(actual - expected) <= tolerance;
  }

  static constexpr std::size_t book_size = 500;
  using Book = std::vector<options::Option>;

  /// Seeded options over wider ranges than `n` draws, with dividends and negative rates.
  static Book random_book() {
    constexpr std::array<Range, 6> ranges{
        {{50, 150}, {50, 150}, {0.05, 5}, {-0.03, 0.1}, {0.05, 0.8}, {0, 0.06}}};
    Book book(book_size);
    for (std::size_t field = 0; field < ranges.size(); ++field) {
      const Random random(7, static_cast<Index>(field));
      for (Index i = 0; i < std::ssize(book); ++i)
        book[i].at(field) = std::lerp(ranges.at(field).min, ranges.at(field).max, random.unit(i));
    }
    return book;
  }
  static std::string table_of(const Book& book, const char* fifth = "volatility") {
    std::string text = fmt::format("spot strike years rate {} dividend", fifth);
    for (const auto& option : book) text += fmt::format(";{}", fmt::join(option, " "));
    return text;
  }
  Result price(Book book, std::size_t field = 0, double shift = 0, const char* type = "f64") {
    for (auto& option : book) option.at(field) += shift;
    return run("black-scholes", {{"options", table_of(book)}, {"type", type}});
  }
  static std::string table_output(const Result& result) {
    std::string text;
    write_output_csv(result.outputs().back().value(), [&](std::string_view piece) { text += piece; });
    return text;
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

  void every_kernel_agrees_with_the_plain_formula() {
    using options::plain::Values;
    const Book book = random_book();
    for (const auto& [type, accuracy] : {std::pair{"f32", 5e-6}, {"f64", 1e-12}}) {
      for (const Result& result : run_all("black-scholes", {{"options", table_of(book)}, {"type", type}})) {
        VERIFY_PASSED(result);
        // No spot or strike is above 150, and rho is at most 5 times that.
        const double tolerance = 750 * (accuracy + result.record.kernel.approximation);
        for (const auto& [name, member] : {std::pair{"call", &Values::call},
                                           {"put", &Values::put},
                                           {"call_delta", &Values::call_delta},
                                           {"put_delta", &Values::put_delta},
                                           {"gamma", &Values::gamma},
                                           {"vega", &Values::vega},
                                           {"call_theta", &Values::call_theta},
                                           {"put_theta", &Values::put_theta},
                                           {"call_rho", &Values::call_rho},
                                           {"put_rho", &Values::put_rho}}) {
          const Numbers values = output_of(result, name);
          for (std::size_t i = 0; i < book_size; ++i)
            QVERIFY2(
                near(values.at(i), std::apply(options::plain::black_scholes, book[i]).*member, tolerance),
                name);
        }
      }
    }
  }

  void no_time_or_no_volatility_gives_the_limit() {
    QCOMPARE(output_of(run("black-scholes", {{"years", "0"}}), "put"), Numbers{0});
    for (const Result& result : run_all("black-scholes", {{"spot", "120"}, {"years", "0"}})) {
      VERIFY_PASSED(result);
      QCOMPARE(output_of(result, "call"), Numbers{20});
      QCOMPARE(output_of(result, "gamma"), Numbers{0});
    }
    for (const Result& result : run_all("black-scholes", {{"volatility", "0"}})) {
      VERIFY_PASSED(result);
      QVERIFY(near(output_of(result, "call").at(0), 100 - 100 * std::exp(-0.05), 1e-4));
    }
  }

  void no_price_is_negative() {
    for (const Result& result : run_all("black-scholes", {{"n", "200001"}})) {
      VERIFY_PASSED(result);
      for (const char* side : {"call", "put"}) QCOMPARE(std::ranges::min(output_of(result, side)), 0.0);
    }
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

  void quantlibs_greeks_agree_to_nine_digits() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("options/prices.csv");
    const Result result =
        run("black-scholes", {{"options", "@" + reference_path("options/prices.csv")}, {"type", "f64"}});
    for (const char* greek :
         {"call_delta", "put_delta", "gamma", "vega", "call_theta", "put_theta", "call_rho", "put_rho"}) {
      const Numbers values = output_of(result, greek);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const double expected = number(rows[i], greek);
        QVERIFY2(near(values.at(i), expected, 1e-9 * std::max(1e-4, std::abs(expected))),
                 fmt::format("{} of row {}", greek, i + 1).c_str());
      }
    }
  }

  void puts_and_calls_keep_their_parity() {
    const Book book = random_book();
    for (const auto& [type, accuracy] : {std::pair{"f32", 1e-3}, {"f64", 1e-10}}) {
      const Result result = price(book, 0, 0, type);
      const Numbers calls = output_of(result, "call");
      const Numbers puts = output_of(result, "put");
      for (std::size_t i = 0; i < book_size; ++i) {
        const auto [spot, strike, years, rate, volatility, dividend] = book[i];
        QVERIFY(near(calls[i] - puts[i],
                     spot * std::exp(-dividend * years) - strike * std::exp(-rate * years), accuracy));
      }
    }
  }

  void prices_move_the_right_way() {
    using namespace options;
    const Book book = random_book();
    const Result before = price(book);
    for (const auto& [field, call_sign, put_sign] :
         {std::tuple{spot, 1, -1}, {strike, -1, 1}, {rate, 1, -1}, {dividend, -1, 1}, {volatility, 1, 1}}) {
      const Result after = price(book, field, 0.01);
      for (const auto& [side, sign] : {std::pair{"call", call_sign}, {"put", put_sign}}) {
        const Numbers from = output_of(before, side);
        const Numbers to = output_of(after, side);
        for (std::size_t i = 0; i < book_size; ++i)
          QVERIFY(sign * (to[i] - from[i]) > (from[i] > 0.01 && field != volatility ? 0 : -1e-11));
      }
    }
  }

  void greeks_are_the_slopes_of_prices() {
    using namespace options;
    const Book book = random_book();
    const Result middle = price(book);
    for (const auto& [greek, of, field, sign] : {std::tuple{"call_delta", "call", spot, 1},
                                                 {"put_delta", "put", spot, 1},
                                                 {"gamma", "call_delta", spot, 1},
                                                 {"vega", "put", volatility, 1},
                                                 {"call_theta", "call", years, -1},
                                                 {"put_theta", "put", years, -1},
                                                 {"call_rho", "call", rate, 1},
                                                 {"put_rho", "put", rate, 1}}) {
      constexpr double step = 1e-5;
      const Numbers above = output_of(price(book, field, step), of);
      const Numbers below = output_of(price(book, field, -step), of);
      const Numbers values = output_of(middle, greek);
      for (std::size_t i = 0; i < book_size; ++i)
        QVERIFY2(
            near(values[i], sign * (above[i] - below[i]) / (2 * step), 1e-6 * (0.1 + std::abs(values[i]))),
            greek);
    }
  }

  void a_volatility_comes_back_wherever_vega_allows() {
    const Book book = random_book();
    const Result priced = price(book);
    const Numbers vegas = output_of(priced, "vega");
    for (const auto& [type, price_error] : {std::pair{"f32", 2e-4}, {"f64", 1e-11}}) {
      for (const char* side : {"call", "put"}) {
        Book quotes = book;
        const Numbers prices = output_of(priced, side);
        for (std::size_t i = 0; i < book_size; ++i) quotes[i][options::volatility] = prices[i];
        const Result result =
            run("implied-vol", {{"options", table_of(quotes, "price")}, {"side", side}, {"type", type}});
        VERIFY_PASSED(result);
        const Array found = std::get<WithGaps>(result.outputs().front().value()).numbers;
        std::size_t tested = 0;
        for (Index i = 0; i < found.size(); ++i) {
          if (price_error / vegas[i] > 1e-3) continue;
          ++tested;
          QVERIFY(near(found.at(i), book[i][options::volatility], price_error / vegas[i]));
        }
        QVERIFY(tested > 0.9 * book_size);
      }
    }
  }

  void a_price_beyond_the_bounds_gets_a_reason_and_no_number() {
    const std::string table =
        table_output(run("implied-vol", {{"options",
                                          "spot strike years rate price side; 120 100 1 0 19 call; 120 100 1 "
                                          "0 101 put; 100 100 0 0 1 call"}}));
    for (const char* end : {",,the price is below the no-arbitrage bound of 20\r",
                            ",,the price is above the no-arbitrage bound of 100\r", ",,at expiry"})
      VERIFY_CONTAINS(table.c_str(), end);
  }

  void each_rung_errs_by_no_more_than_it_states() {
    const Settings many{{"n", "20000"}, {"greeks", "false"}, {"type", "f64"}};
    const Numbers exact = output_of(run("black-scholes", many, "scalar"), "call");
    for (const Result& result : run_all("black-scholes", many)) {
      VERIFY_PASSED(result);
      const Numbers calls = output_of(result, "call");
      double worst = 0;
      for (std::size_t i = 0; i < calls.size(); ++i)
        worst = std::max(worst, std::abs(calls[i] - exact[i]) / 100);
      QVERIFY(worst <= result.record.kernel.approximation + 1e-12);
      QCOMPARE(worst > 1e-9, result.record.kernel.name == "polynomial");
    }
  }

  void a_saved_table_keeps_the_users_columns_as_text() {
    const QString file =
        scratch_file("book.csv", "Note;K;S;T;r;sigma;call\n=1+1;100;120;0;5%;0,2;\"a, b\"\n");
    const std::string table =
        table_output(run("black-scholes", {{"options", "@" + file.toStdString()}, {"greeks", "false"}}));
    QCOMPARE(table,
             "Note,K,S,T,r,sigma,call,dividend,call_2,put\r\n'=1+1,100,120,0,5%,0.2,\"a, b\",0,20,0\r\n");
  }

  void a_bad_cell_is_named_by_row_and_column() {
    const auto refusal = [](const std::string& row) {
      return refusal_of([&] {
        setup_of("black-scholes", {{"options", "spot strike years rate volatility; 1 1 1 0 1;" + row}});
      });
    };
    VERIFY_CONTAINS(refusal("-5 1 1 0 1"), "row 2 (line 3), column spot is -5");
    VERIFY_CONTAINS(refusal("5 1 1 5 1"),
                    "row 2 (line 3), column rate is 5, which looks like a percentage; write 0.05 or 5%");
    VERIFY_CONTAINS(refusal_of([] { setup_of("black-scholes", {{"volatility", "20"}}); }),
                    "write 0.2 or 20%");
  }

  void a_device_without_doubles_says_so() {
    DeviceInfo single = device().info();
    single.has_doubles = false;
    for (const char* experiment : {"black-scholes", "price-surface", "implied-vol", "pricing-job"}) {
      const auto refusal = [&](const char* type) {
        return refusal_of([&] {
          require_capacity(*setup_of(experiment, {{"type", type}}).problem, single, single.memory_bytes);
        });
      };
      VERIFY_CONTAINS(refusal("f64"), "has no double precision; choose type=f32");
      QCOMPARE(refusal("f32"), "");
    }
  }

  void only_amds_inputs_have_spot_equal_to_strike() {
    for (const std::string distribution : {"amd-sample", "uniform"}) {
      const Numbers inputs =
          numbers_of(run("black-scholes", {{"n", "100"}, {"distribution", distribution}}).arrays[0]);
      QCOMPARE(std::equal(inputs.begin(), inputs.begin() + 100, inputs.begin() + 100),
               distribution == "amd-sample");
    }
  }

  void every_job_has_a_timeline_in_order() {
    for (const Result& result : run_all("pricing-job", {{"n", "40000"}, {"chunks", "4"}})) {
      VERIFY_PASSED(result);
      QCOMPARE(std::ranges::count(result.timeline, Activity::Kind::kernel, &Activity::kind),
               result.record.kernel.name == "pipelined" ? 4 : 1);
      for (const Activity& kernel : result.timeline) {
        QVERIFY(kernel.end_ms >= kernel.start_ms);
        for (const Activity& copy : result.timeline) {
          if (kernel.kind != Activity::Kind::kernel || copy.chunk != kernel.chunk) continue;
          if (copy.kind == Activity::Kind::upload) QVERIFY(copy.end_ms <= kernel.start_ms + 0.01);
          if (copy.kind == Activity::Kind::download) QVERIFY(copy.start_ms >= kernel.end_ms - 0.01);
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
