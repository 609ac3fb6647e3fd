#include <cmath>

#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class PrimitivesTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void known_answers_data() {
    QTest::addColumn<std::string>("experiment");
    QTest::addColumn<Settings>("settings");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char* row, const std::string& experiment, const Settings& settings,
                        const QString& expected) {
      QTest::newRow(row) << experiment << settings << expected;
    };
    const std::string eight = "1,2,3,4,5,6,7,8";
    add("exclusive sum", "scan", {{"values", eight}}, "0 1 3 6 10 15 21 28");
    add("inclusive sum", "scan", {{"values", eight}, {"mode", "inclusive"}, {"type", "i32"}},
        "1 3 6 10 15 21 28 36");
    add("exclusive min starts at infinity", "scan", {{"values", "4,2,3"}, {"op", "min"}}, "inf 4 2");
    add("nan spreads", "scan", {{"values", "1,nan,5"}, {"op", "max"}, {"mode", "inclusive"}}, "1 nan nan");
    add("empty scan", "scan", {{"n", "0"}}, "");
    add("sum", "reduce", {{"values", eight}}, "36");
    add("product", "reduce", {{"values", eight}, {"op", "product"}, {"type", "i32"}}, "40320");
    add("i32 wraps", "reduce", {{"values", "2147483647,1"}, {"type", "i32"}}, "-2147483648");
    add("i64 keeps every digit", "reduce", {{"values", "9007199254740993,2"}, {"type", "i64"}},
        "9007199254740995");
    add("first maximum", "reduce", {{"values", "3,9,2,9"}, {"op", "argmax"}}, "1");
    add("empty product", "reduce", {{"n", "0"}, {"op", "product"}}, "1");
    add("overflow", "reduce", {{"values", "3e38,3e38"}}, "inf");
  }
  void known_answers() {
    QFETCH(std::string, experiment);
    QFETCH(Settings, settings);
    QFETCH(QString, expected);
    for (const Result& result : run_all(experiment, settings)) {
      QStringList actual;
      for (Index i = 0; i < result.arrays[1].size(); ++i) actual << result.arrays[1].text_at(i).c_str();
      QCOMPARE(actual.join(' '), expected);
      VERIFY_PASSED(result);
    }
  }

  // Their rounding errors pile up instead of cancelling, and a sound kernel must still pass.
  void structured_floats_pass() {
    for (const char* experiment : {"reduce", "scan"}) {
      for (const char* distribution : {"ramp", "ones", "digits", "normal"}) {
        for (const Result& result : run_all(experiment, {{"n", "3000001"}, {"distribution", distribution}}))
          VERIFY_PASSED(result);
      }
    }
  }

  void a_trace_holds_the_state_after_each_pass() {
    const Result result = run("scan", {{"values", "1,2,3,4,5"}}, "hillis-steele");
    QCOMPARE(result.trace.size(), 4U);
    QCOMPARE(numbers_of(result.trace[0].state), (Numbers{1, 3, 5, 7, 9}));
    QCOMPARE(numbers_of(result.trace[1].state), (Numbers{1, 3, 6, 10, 14}));
    QCOMPARE(numbers_of(result.trace[2].state), (Numbers{1, 3, 6, 10, 15}));
    QCOMPARE(numbers_of(result.trace[3].state), (Numbers{0, 1, 3, 6, 10}));
    QVERIFY(run("scan", {{"n", "65"}}, "hillis-steele").trace.empty());
  }
};

QTEST_GUILESS_MAIN(PrimitivesTest)
#include "primitives_test.moc"
