// Option tables and exchanges' chains.
#include "compute/io/text/dates.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/options_problem.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/saved_data.h"

using namespace gx;
using namespace gx::test;

class OptionTableTest : public BackendTest {
  Q_OBJECT

  /// Each option's spot, strike, years, rate, price, dividend and side, or its fault.
  static QString quotes(const QByteArray& bytes, const QString& more) {
    const Setup setup = setup_of("implied-vol", with_file("options", bytes, more));
    const auto& options = dynamic_cast<const options::ImpliedProblem&>(*setup.problem).options;
    QStringList rows;
    for (Index i = 0; i < options.count; ++i) {
      QStringList fields;
      for (std::size_t field = 0; field < options::quote_field_count; ++field)
        fields << QString::number(options.at(field, i));
      rows << (options.is_bad(i) ? options.fault(i).c_str() : fields.join(' '));
    }
    return rows.join("; ");
  }
  Result on_cpu(const char* experiment, const Settings& settings) {
    const Setup setup = setup_of(experiment, settings);
    return executor().run(setup, executor().target(setup, "cpu", {}), {});
  }

 private slots:
  void each_column_becomes_what_it_is_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("settings");
    QTest::addColumn<QString>("options");
    const auto row = [](const char* name, const char* bytes, const char* settings,
                        const char* options = "100 90 0.2 0.04 3 0 1") {
      QTest::newRow(name) << QByteArray(bytes) << settings << options;
    };
    row("a side under any title", "S,K,T,r,price,Art\n100,90,0.2,0.04,3,PUT\n", "");
    row("a side beside a trade's", "S,K,T,r,price,side,kind\n100,90,0.2,0.04,3,buy,PE\n", "");
    row("a symbol", "id,bid,ask\nAB    250315P00090000,2.5,3.5\n", "spot=100 rate=4% date=2025-01-01");
    row("an Indian symbol", "name,strike,ltp\nABC25MAR90PE,90,3\n", "spot=100 rate=4% years=73/365");
    row("units",
        "Stock price ($);Strike (K);Maturity [days];Rate, bp;P/C;Premium;Div. yld "
        "%\n$100;90;73;400;p;3;1,5\n",
        "", "100 90 0.2 0.04 3 0.015 1");
    row("remarks",
        "Underlying Spot Price,K,T,Rate (annual %),Dividend (q),price,name\n100,90,0.2,4,0,3,ABC Mar 15 90 "
        "Put\n",
        "");
    row("a row of units, and a total", "S,K,T,r,price,cp\n$,-,days,%,,\n100,90,73,4,3,P\nTotal,,,,3\n", "");
    row("a spreadsheet's dates", "date,expiry,K,cp,bid,ask,last\n45658,45731,90,P,2,4,#REF!\n",
        "spot=100 rate=0.04");
    row("a ticker as the underlying", "underlying,strike,dte,right,last\nABC,90,73,P,3\n",
        "spot=100 rate=0.04");
    row("dates in words", "as of,expires,K,type,mid\n\"Jan 1, 2025\",15-Mar-25,90,put,3\n",
        "spot=100 rate=0.04 date=2000-01-01");
    row("dates that one row settles", "date,expiry,K,type,mid\n01/01/2025,03/15/2025,90,put,3\n",
        "spot=100 rate=0.04");
    row("the last price without a bid", "K,bid,ask,last\n90,0,9,3\n",
        "spot=100 rate=0.04 years=0.2 side=put");
    row("halves under a preamble",
        "ABC,Last: 100\n\"Date: January 1, 2025 at 4:15 PM EST\"\nExpiration "
        "Date,Calls,Bid,Ask,Strike,Puts,Bid,Ask\n"
        "Sat Mar 15 2025,x,12,14,90,y,2,4\n",
        "rate=0.04", "100 90 0.2 0.04 13 0 0; 100 90 0.2 0.04 3 0 1");
    row("puts on the left", "PUTS,,CALLS\nLTP,STRIKE,LTP\n3,90,\"1,300.00\"\n",
        "spot=100 rate=0.04 years=0.2", "100 90 0.2 0.04 1300 0 0; 100 90 0.2 0.04 3 0 1");
    row("sides in the titles", "[STRIKE], [P_BID], [P_ASK], [C_BID], [C_ASK]\n90,2,4,12,14\n",
        "spot=100 rate=0.04 years=0.2", "100 90 0.2 0.04 13 0 0; 100 90 0.2 0.04 3 0 1");
    row("coin", "instrument_name,underlying_price,mark_price\nABC-15MAR25-90-P,100,0.03\n",
        "rate=0.04 date=2025-01-01");
    row("dollars for coin", "instrument_name,underlying_price,mark_price\nABC_USDC-15MAR25-90-P,100,0.03\n",
        "rate=0.04 date=2025-01-01", "100 90 0.2 0.04 0.03 0 1");
    row("thousandths",
        "date,exdate,cp_flag,strike_price,best_bid,best_offer\n20250101,20250315,P,90000,2,4\n",
        "spot=100 rate=0.04");
    row("a footer", "S,K,T,r,price,cp\n100,90,0.2,0.04,3,P\n\nDelayed; not advice\n", "");
    row("bad rows",
        "K,expiry,price\n90,2025-03-15,3\n90,2025-03-15,\nx,2025-03-15,3\n90,2024-03-15,3\n90,2025-03-15,3,"
        "7\n",
        "spot=100 rate=0.04 date=2025-01-01 side=put",
        "100 90 0.2 0.04 3 0 1; on line 3, column \"price\" has no value; on line 4, column \"K\": \"x\" is "
        "not a "
        "number such as 12.5; "
        "on line 5, it expired before the valuation date; on line 6, it has 4 values, but the header has 3");
  }
  void each_column_becomes_what_it_is() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, settings);
    QTEST(quotes(bytes, settings), "options");
  }

  void what_is_lacking_or_in_doubt_needs_a_setting_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("answer");
    const auto row = [](const char* answer, const char* bytes) {
      QTest::newRow(answer) << QByteArray(bytes) << answer;
    };
    row("rate=0.04", "S,K,T,price,cp\n100,90,0.2,3,P\n");
    row("date=2025-01-01", "S,K,expiry,r,price,cp\n100,90,2025-03-15,0.04,3,P\n");
    row("dates=month-first",
        "S,K,date,expiry,r,price,cp\n100,90,02/01/2025,04/15/2025,0.04,3,P\n100,90,13/01/2025,04/05/"
        "2025,0.04,3,P\n");
    row("time_unit=days", "S,K,tenor,r,price,cp\n100,90,73,0.04,3,P\n");
    row("strike_unit=thousandths", "S,strike_price,T,r,price,cp\n100,90000,0.2,0.04,3,P\n");
    row("side=put", "S,K,T,r,price,is_put\n100,90,0.2,0.04,3,1\n");
    row("dividend=0", "S,K,T,r,price,cp,Dividend ($)\n100,90,0.2,0.04,3,P,0.5\n");
    row("comments=false", "leg,S,K,T,r,price,cp\n# 1,100,90,0.2,0.04,3,P\n");
  }
  void what_is_lacking_or_in_doubt_needs_a_setting() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, answer);
    QCOMPARE(setting_asked_for("implied-vol", with_file("options", bytes)), answer.section('=', 0, 0));
    QCOMPARE(quotes(bytes, answer).section(';', 0, 0), "100 90 0.2 0.04 3 0 1");
  }

  void a_column_in_per_cent_is_not_half_read() {
    VERIFY_CONTAINS(refusal_of([] { quotes("K,r,price\n90,4.25,3\n90,0.9,3\n", "spot=100 years=1"); }),
                    "put (%) in the column's title");
  }

  void the_account_names_each_source() {
    const Setup setup = setup_of(
        "implied-vol", with_file("options", "K,Bid,Ask,OI,flag\n90,2,4,7,P\n", "spot=100 rate=0 years=1"));
    const QString account = account_of(setup.parameters.data("options").reading);
    for (const char* part :
         {"1 option as f64", "strike: \"K\"", R"(price: the mid of "Bid" and "Ask")", "side: \"flag\"",
          "spot: 100, as given", "dividend: 0, since no column has it", "skipped the column \"OI\""})
      VERIFY_CONTAINS(account, part);
  }

  void a_row_with_a_gap_has_no_prices_and_the_rest_do() {
    const Result result = on_cpu("black-scholes", with_file("options", "K,sigma\n100,N/A\n100,0.2\n",
                                                            "spot=100 rate=0.05 years=1 greeks=false"));
    VERIFY_PASSED(result);
    const auto calls = std::get<WithGaps>(result.outputs().front().value());
    QCOMPARE(calls.text_at(0), "");
    QVERIFY(std::abs(calls.numbers.at(1) - 10.450583572185565) < 1e-11);
    const auto table = std::get<Sheet>(result.outputs().back().value());
    QCOMPARE(table.cell(0, table.header.size() - 1), "on line 2, column \"sigma\" has no value");
  }

  void a_kernel_without_doubles_rounds_a_table_and_says_so() {
    Executor executor(altered_backends([](Kernel kernel) {
      kernel.info.limit = [](const Problem& problem) {
        return problem.buffers()[0].type == ElementType::f64 ? "takes f32" : "";
      };
      return kernel;
    }));
    const auto run = [&](const char* more) {
      const Setup setup =
          setup_of("black-scholes", with_file("options", "S,K,T,r,sigma\n100,100,1,0.05,0.2\n", more));
      const Target target = executor.target(setup, "cpu", "scalar");
      return executor.run(target.suited(setup), target, {});
    };
    const QString account = account_of(run("").setup.parameters.data("options").reading);
    VERIFY_CONTAINS(account, "1 option as f32");
    VERIFY_CONTAINS(account, "rounded to f32, since scalar takes f32");
    VERIFY_CONTAINS(refusal_of([&] { run("type=f64"); }), "takes f32");
  }

  void dates_as_they_are_written() {
    for (const char* text :
         {"2025-04-07", "2025/4/7", "20250407", "2025-04-07 14:11:05+00:00", "2025-04-07T00:00:00", "7APR25",
          "07-Apr-2025", "Mon Apr 07 2025", "April 7, 2025, 4:20 PM EDT", "07.04.2025", "7/4/25"})
      QCOMPARE(date_text(parse_date(text).value_or(0)), "2025-04-07");
    for (const char* text : {"", "2025", "1.2025", "30/365", "2025-02-30", "09:30:00", "12345678"})
      QVERIFY2(!parse_date(text), text);
  }
};

QTEST_GUILESS_MAIN(OptionTableTest)
#include "option_table_test.moc"
