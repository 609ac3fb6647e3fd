// Every view, on a problem small enough to work out by hand, must have the right numbers under the pointer.
// Its export must not speak of the mouse.
#include <QRegularExpression>

#include "compute/labs/experiments.h"
#include "tests/support/views.h"
#include "ui/labs/views.h"

using namespace gx;
using namespace gx::test;

namespace {

struct Example {
  std::string experiment;
  Settings settings;
  /// By view, words that one of its tips must have. A # is any digit.
  std::map<std::string, QString> tips;
};

const std::vector<Example>& examples() {
  static const Settings digits{{"values", "3,1,4,1,5"}, {"type", "f32"}};
  static const QString cub = "The shortest call that solves this problem";
  // The textbook option, whose call is worth 10.450584 and its put 5.573526.
  static const Settings option{
      {"spot", "100"}, {"strike", "100"}, {"years", "1"}, {"rate", "0.05"}, {"volatility", "0.2"}};
  static const std::vector<Example> all{
      {"reduce",
       digits,
       {{"array", "Input[2] = 4"}, {"steps", "[0] = 14"}, {"drift", "compensated sum"}, {"cub", cub}}},
      {"scan",
       digits,
       {{"array", "Output[4] = 9"}, {"steps", "[4] = 14"}, {"drift", "Output − exact[4] = 0"}, {"cub", cub}}},
      {"sort", digits, {{"array", "Output[2] = 3"}, {"steps", "[2] = 3"}, {"cub", cub}}},
      {"histogram",
       {{"values", "3,1,4,1,5"}, {"bins", "2"}, {"lower", "0"}, {"upper", "6"}},
       {{"bins", "Bin 1 holds 3 values\n3 ≤ value < 6"}, {"cub", cub}}},
      {"gemm",
       {{"a", "1 2 3; 4 5 6"}, {"b", "7 8; 9 10; 11 12"}},
       {{"layout", "C[1][0] = 139"},
        {"order", "A[0][2] = 3\nrow-major offset 2, column-major offset 4"},
        {"swap", "C[0][1] = 64"},
        {"call", "ldb = 3"},
        {"mistake", "C[1][1] = 154"},
        {"routes", "C[1][0] = 139"},
        {"tiles", "C[13][6]: thread 205, which is lane 13 of warp 6"},
        {"result", "C[0][1] = 64"}}},
      {"transpose",
       {{"a", "1 2 3; 4 5 6"}},
       {{"matrix", "Aᵀ[2][0] = 3, at offset 4"}, {"banks", "bank = (2 × 33 + 28) mod 32 = 30"}}},
      {"ldpc-encode",
       {{"bg", "2"}, {"zc", "4"}, {"message", "c0ffee0102"}},
       {{"codeword", "Bit 38 is 1\nMessage, in column 9"},
        {"graph", "Row 0, column 0\nShift 1:"},  // the standard's 9, modulo 4
        {"bridge", "Byte 2: 01110111"},          // ee, reversed
        {"stages", "encoding only\nMatches the message and all 168 parity checks"}}},
      // 552 bits and a 16-bit CRC take base graph 2 with Zc = 64, whose first two columns are not sent.
      {"ldpc-transport",
       {{"tbs", "552"}},
       {{"chain", "Message: 440 bits"},
        {"buffer", "Bit 5## of the buffer\nCore parity, sent 1 time"},
        {"codeword", "Bit 332 is #\nMessage, in column 5"}}},
      {"ldpc-decode",
       {{"bg", "2"}, {"zc", "4"}},
       {{"iterations", "Bit 0 was sent as 1\nBelief −"},
        {"curve", "112 of 144 blocks wrong\n95% interval: 0.7 to 0.84"},
        {"points", "0.77778"}}},
      // 104 bits take Zc = 20, so 40 are punctured and 80 more are sent before the fillers. Two iterations
      // cannot recover them, so the sweep is short.
      {"ldpc-receive",
       {{"tbs", "104"}, {"code_rate", "0.8"}, {"rv", "0,0"}, {"iterations", "2"}},
       {{"rescue", "Bit 1## is a filler, known to be 0"},
        {"filling", "Bit 4# of the buffer\nMessage, sent 2 times"},
        {"constellation", "The point −1, 1\nof QPSK"},
        {"curve", "16 of 16 blocks wrong\n95% interval: 0.81 to 1"},
        {"throughput", "QPSK, 104 bits in 130, 2 iterations, rv 0 0\n#.# dB: 0 bits a symbol"},
        {"points", "QPSK, 104 bits in 130, 2 iterations, rv 0"}}},
      {"black-scholes",
       option,
       {{"prices", "Put 5.5735##\nspot 100"},
        {"curves", "At a spot of 10#.#: call 1#.##,  put 5.###"},
        {"table", "0.636830##"},
        {"smile", "(strike 100, 1 year)\nVolatility 20%"},
        {"vectors", "262,144 options in f32\nMatches"},
        {"precision", "Largest error #.#e−8"},
        {"accuracy", "Largest error #.#e−16\nStated tolerance 1e−12"}}},
      {"price-surface",
       {{"resolution", "3"}},
       {{"surface", "Call price 10.4506 at spot 100, years 1"},
        {"map", "Call price 50 at spot 150, years 0"}}},
      {"implied-vol",
       {{"options", "spot strike years rate price; 100 100 1 0.05 10.450584"}},
       {{"smile", "(call, strike 100, 1 year)\nVolatility 20%"}, {"table", "0.2000000#"}}},
      {"pricing-job",
       {{"n", "1000"}},
       {{"timeline", "1,000 options in f32, from the host and back\nMatches"}}},
      {"transfer",
       {{"bytes", "8"}},
       {{"bytes", "Byte 0 is 195"}, {"methods", "Download of 8 B\nMatches the source"}}}};
  return all;
}

}  // namespace

class TipsTest : public ViewTest {
  Q_OBJECT

 private slots:
  void a_view_says_what_is_under_the_pointer_data() {
    QTest::addColumn<int>("example");
    QTest::addColumn<std::string>("view");
    QCOMPARE(examples().size(), all_experiments().size());
    for (int i = 0; i < std::ssize(examples()); ++i) {
      for (const ui::View& view : ui::views_of(examples()[i].experiment))
        QTest::addRow("%s %s", examples()[i].experiment.c_str(), view.name.c_str()) << i << view.name;
    }
  }
  void a_view_says_what_is_under_the_pointer() {
    QFETCH(int, example);
    QFETCH(std::string, view);
    const auto& [experiment, settings, wanted] = examples()[example];
    QVERIFY2(wanted.contains(view), "this view needs a line in examples()");
    const auto widget = show(experiment, settings, view);
    QCOMPARE(mouse_advice_in(widget->figure()), "");
    const auto tips = tips_of(*widget);
    const QStringList all(tips.begin(), tips.end());
    // A last digit must end its number, so that 14 does not pass for 140.
    const QRegularExpression words(QRegularExpression::escape(wanted.at(view)).replace("\\#", "\\d") +
                                   (wanted.at(view).back().isDigit() ? "(?![\\d.])" : ""));
    QVERIFY2(!all.filter(words).empty(), qPrintable(all.mid(0, 20).join(" | ")));
  }
};

QTEST_MAIN(TipsTest)
#include "tips_test.moc"
