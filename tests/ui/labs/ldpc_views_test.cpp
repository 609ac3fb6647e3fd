#include <QSignalSpy>

#include "compute/io/text/csv.h"
#include "compute/labs/ldpc/error_curve.h"
#include "tests/support/views.h"
#include "tests/support/window_driver.h"

using namespace gx;
using namespace gx::test;

class LdpcViewsTest : public ViewTest {
  Q_OBJECT

  static QStringList tips_with(ui::FigureWidget& widget, const QString& part) {
    const auto tips = tips_of(widget);
    return QStringList(tips.begin(), tips.end()).filter(part);
  }

 private slots:
  void a_clicked_bit_fails_the_checks_of_its_column() {
    const auto widget = show("ldpc-encode", {{"bg", "2"}, {"zc", "2"}, {"message", "000000"}}, "codeword");
    QVERIFY(tips_with(*widget, "fails").empty());
    QTest::mouseClick(widget.get(), Qt::LeftButton, {},
                      places_of(*widget, "Bit 29 is 0\nExtension parity, in column 14").at(0));
    QCOMPARE(
        tips_with(*widget, "fails"),
        QStringList{"Check 1 of row 4 fails\nXOR of bits 0, 3, 22, 29:\n0 ⊕ 0 ⊕ 0 ⊕ 1 = 1, and should be 0"});
    QTest::mouseClick(widget.get(), Qt::LeftButton, {},
                      places_of(*widget, "Bit 0 is 0\nPunctured, in column 0").at(0));
    QCOMPARE(tips_with(*widget, "fails").size(), 22);
  }

  void a_check_shows_the_xor_of_the_bits_that_it_names() {
    const Settings settings{{"bg", "2"}, {"zc", "2"}, {"message", "c0ffe0"}};
    const auto codeword = show("ldpc-encode", settings, "codeword");
    const QString bits = tips_with(*codeword, "Bit ").join('\n');
    const QStringList checks = tips_with(*codeword, "XOR");
    QCOMPARE(checks.size(), 84);
    for (const QString& check : checks) {
      QStringList values;
      for (const QString& position : check.section("bits", 1).section(':', 0, 0).split(','))
        values << (bits.contains("Bit " + position.trimmed() + " is 1") ? "1" : "0");
      QCOMPARE(check.section('\n', -1), values.join(" ⊕ ") + " = 0");
    }
    QVERIFY(!checks.filter("1 ⊕").empty());
    const QStringList in_graph = tips_with(*show("ldpc-encode", settings, "graph"), "XOR");
    QVERIFY(!in_graph.empty());
    for (const QString& tip : in_graph)
      QVERIFY2(checks.contains(tip.section("codeword:\n", 1)), qPrintable(tip));

    const auto decoding = show("ldpc-decode", {{"bg", "2"}, {"zc", "4"}}, "iterations");
    decoding->set_frame(0);
    QVERIFY(!tips_with(*decoding, "fails").empty());
    QCOMPARE(tips_with(*decoding, "fails"), tips_with(*decoding, "= 1, and should be 0"));
  }

  void hovering_over_a_check_rings_its_bits() {
    const auto widget = show("ldpc-encode", {{"bg", "2"}, {"zc", "2"}, {"message", "000000"}}, "codeword");
    const QPoint check = places_of(*widget, tips_with(*widget, "Check 1 of row 4 ").at(0)).at(0);
    const auto surroundings = [&](const char* bit) {
      const QPoint place = places_of(*widget, tips_with(*widget, bit).at(0)).at(0);
      return QRect(place - QPoint(10, 10), QSize(20, 20));
    };
    const QRect taken = surroundings("Bit 29 is");
    const QRect other = surroundings("Bit 40 is");
    const QImage before = widget->grab().toImage();
    hover(*widget, check);
    const QImage after = widget->grab().toImage();
    QVERIFY(after.copy(taken) != before.copy(taken) && after.copy(other) == before.copy(other));
  }

  void a_skipped_reversal_is_no_success() {
    const auto origin = [&](const char* reverse) {
      return show("ldpc-encode", {{"zc", "2"}, {"format", "oai"}, {"reverse", reverse}}, "bridge")
          ->figure()
          .origin;
    };
    VERIFY_CONTAINS(origin("true"), "passed its check");
    VERIFY_CONTAINS(origin("false"), "The reversal is skipped");
  }

  void a_block_of_the_graph_shows_its_shift() {
    QVERIFY(tips_of(*show("ldpc-encode", {}, "graph"))
                .contains("Row 0, column 0\nShift 307: check i takes bit (i + 307) mod 384"));
  }

  void the_bridge_shows_a_byte_and_its_mirror_image() {
    const auto widget = show("ldpc-encode", {{"zc", "2"}, {"message", "4ca564508050"}}, "bridge");
    QCOMPARE(places_of(*widget, "Byte 0: 01001100").size(), 1U);
    QCOMPARE(places_of(*widget, "Byte 0: 00110010").size(), 2U);
  }

  void the_buffer_wraps_and_skips_fillers() {
    const auto widget = show("ldpc-transport", {{"tbs", "552"}, {"code_rate", "0.12"}}, "buffer");
    QVERIFY(!tips_with(*widget, "Message, sent 2 times").empty() &&
            !tips_with(*widget, "parity, sent 1 time").empty());
    QVERIFY(!tips_with(*widget, "Filler").empty());
    QCOMPARE(tips_with(*widget, "Filler"), tips_with(*widget, "Filler, sent 0 times"));
  }

  void wilsons_interval_has_its_known_values() {
    const Range interval = ldpc::ErrorPoint{.errors = 10, .blocks = 100}.interval();
    QVERIFY(std::abs(interval.min - 0.0552) < 1e-4 && std::abs(interval.max - 0.1744) < 1e-4);
  }

  // A made-up decoder that gets one block in 64 wrong at any noise, so that only the limit ends the sweep.
  void a_curve_that_never_falls_takes_bounded_work_and_says_how_far_it_is() {
    const ui::View view = view_named("ldpc-decode", "curve");
    Result result{.setup = setup_of("ldpc-decode", {{"iterations", "1"}})};
    result.record.device.id = Backend::cpu;
    int blocks_sent = 0;
    while (auto batch = ldpc::next_batch(result)) {
      const int blocks = std::stoi(batch->changes.at("blocks"));
      blocks_sent += blocks;
      batch->changes.erase("overlay");
      Result outcome{.setup = setup_of("ldpc-decode", batch->changes)};
      outcome.record.verdict.passed = true;
      outcome.record.scalar_outputs = {{"block_errors", std::to_string(blocks / 64)}};
      result.variants.push_back({*batch, std::make_shared<const Result>(outcome)});
      if (result.variants.size() == 2) VERIFY_CONTAINS(view.progress(result), "0 of 48 blocks wrong");
    }
    QVERIFY(blocks_sent > 1000 && blocks_sent < 12000);
    VERIFY_CONTAINS(view.caption(result), "all the work allowed");
  }

  // Of 16 blocks, 8 are sent twice and 4 of those are lost. So 12 arrive in 24 transmissions.
  void throughput_counts_the_symbols_of_every_transmission() {
    Result result{.setup = setup_of("ldpc-receive", {{"tbs", "104"}, {"code_rate", "0.8"}, {"rv", "0,2"}})};
    Result batch{.setup = setup_of("ldpc-receive", {{"blocks", "16"}})};
    batch.record.verdict.passed = true;
    batch.record.scalar_outputs = {{"errors_after_1", "8"}, {"block_errors", "4"}};
    result.variants.push_back({{}, std::make_shared<const Result>(batch)});
    const ldpc::Curves curves = ldpc::measured_curves(result);
    QCOMPARE(curves.at(0).points.at(0).bler, 0.5);
    QCOMPARE(curves.at(1).points.at(0).bler, 0.25);
    QCOMPARE(curves.at(1).points.at(0).throughput, 1.6 * 12 / 24);
  }

  void a_rescued_block_shows_its_failure_and_then_its_success() {
    const QString text = text_of(
        show("ldpc-receive", {{"tbs", "104"}, {"rv", "0,2,3"}, {"snr", "-1"}, {"blocks", "1"}}, "rescue")
            ->figure());
    QCOMPARE(text.count("the CRC fails"), 1);
    VERIFY_CONTAINS(text.section("Adding rv 2", 0), "the CRC holds");
    QVERIFY(!text.contains("Adding rv 3"));
  }

  void fewer_parity_rows_leave_fewer_checks() {
    const auto widget = show("ldpc-encode", {{"bg", "2"}, {"zc", "2"}, {"parity_rows", "5"}}, "codeword");
    QCOMPARE(tips_with(*widget, "holds").size(), 10);
    QCOMPARE(tips_with(*widget, "Bit ").size(), 30);
  }

  void curves_are_read_from_a_users_table_and_from_ours() {
    const auto table_of = [](const std::string& overlay) {
      std::string table;
      const ldpc::Curves curves =
          ldpc::overlaid_curves(setup_of("ldpc-receive", {{"overlay", overlay}}).parameters);
      write_output_csv(ldpc::curves_sheet(curves, ldpc::NoiseAxis::snr),
                       [&](std::string_view piece) { table += piece; });
      return table;
    };
    const std::string table = table_of("My link\nSNR (dB);BLER (%)\n1,5;50\n2;2,5\n0;100\n");
    QCOMPARE(table,
             "curve,snr_db,ebn0_db,bler,block_errors,blocks,bits_per_symbol\r\n"
             "Your curve,1.5,,0.5,,,\r\nYour curve,2,,0.025,,,\r\nYour curve (2),0,,1,,,\r\n");
    QCOMPARE(table_of(table), table);
    QVERIFY(tips_of(*show("ldpc-receive",
                          {{"tbs", "104"}, {"code_rate", "0.8"}, {"iterations", "2"}, {"overlay", table}},
                          "curve"))
                .contains("Your curve\n2 dB: 0.025"));
  }

  void the_curve_is_drawn_as_it_runs() {
    WindowDriver driver("ldpc-decode");
    const QSignalSpy shown(&driver.worker(), &ui::RunService::previewed);
    driver.pick("preset", "Error curve at rate 1/2");
    WindowDriver::wait_until([&] {
      return !driver.window().result()->variants.empty() && !ldpc::next_batch(*driver.window().result());
    });
    const auto points = ldpc::error_points(*driver.window().result());
    QVERIFY(shown.size() > std::ssize(points));
    QVERIFY(points.front().errors / points.front().blocks > 0.5);
    QVERIFY(points.back().interval().max < 0.01);
  }
};

QTEST_MAIN(LdpcViewsTest)
#include "ldpc_views_test.moc"
