#include "compute/io/text/csv.h"
#include "compute/labs/ldpc/parity_check.h"
#include "compute/labs/ldpc/plain/encode.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class LdpcTest : public BackendTest {
  Q_OBJECT

  static std::string hex_of(const Result& result) {
    const Array bytes = std::get<Hex>(result.outputs().front().value()).bytes;
    return hex_text(bytes.data<std::uint8_t>(), bytes.size());
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  // The codeword is srsRAN Project's.
  void a_batch_keeps_its_blocks_apart() {
    const std::string codeword = "ca5645080535848493afc6c09050ae1740";
    const std::string expected = codeword + std::string(codeword.size(), '0') + codeword;
    for (const Result& result :
         run_all("ldpc-encode",
                 {{"bg", "1"}, {"zc", "2"}, {"message", "4ca564508050 000000000000 0x4CA564508050"}})) {
      QCOMPARE(hex_of(result), expected);
    }
  }

  void all_102_codes_equal_the_known_codewords() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("ldpc/codewords.csv");
    QCOMPARE(rows.size(), 2 * ldpc::lifting_sizes().size());
    for (const KnownAnswer& row : rows) {
      for (const char* format : {"packed", "oai"}) {
        for (const Result& result : run_all("ldpc-encode", {{"bg", row.at("bg")},
                                                            {"zc", row.at("zc")},
                                                            {"message", row.at("message_hex")},
                                                            {"format", format}})) {
          QCOMPARE(hex_of(result), row.at("codeword_hex"));
          VERIFY_PASSED(result);
        }
      }
    }
  }

  // 37 blocks leave every kernel's last work-group partly empty.
  void every_kernel_agrees_with_the_plain_encoder() {
    for (const int bg : {1, 2}) {
      for (const int zc : {2, 7, 32, 36, 104, 208, 384}) {
        const ldpc::Code code(bg, zc);
        for (const Result& result : run_all(
                 "ldpc-encode", {{"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}, {"blocks", "37"}})) {
          VERIFY_PASSED(result);
          for (Index block = 0; block < 37; ++block) {
            const ldpc::Bits message = ldpc::unpack(result.arrays[0], block);
            const ldpc::Bits sent = ldpc::unpack(result.arrays[1], block);
            QCOMPARE(
                std::vector<int>(sent.begin(), sent.begin() + code.codeword_bits()),
                ldpc::plain::encode(code.rows, zc, {message.begin(), message.begin() + code.message_bits()}));
          }
        }
      }
    }
  }

  void the_oai_format_has_a_byte_for_each_bit_and_needs_the_reversal() {
    Settings settings{{"bg", "1"}, {"zc", "2"}, {"message", "4ca564508050"}, {"format", "oai"}};
    for (const Result& result : run_all("ldpc-encode", settings)) {
      QCOMPARE(numbers_of(result.arrays[0]), (Numbers{0x4c, 0xa5, 0x64, 0x50, 0x80, 0x50}));
      const Numbers bits = output_of(result, "bits");
      QCOMPARE(Numbers(bits.begin(), bits.begin() + 8), (Numbers{1, 1, 0, 0, 1, 0, 1, 0}));
    }
    settings["reverse"] = "false";
    const std::string mirrored =
        hex_of(run("ldpc-encode", {{"bg", "1"}, {"zc", "2"}, {"message", "32a5260a0100"}}));
    for (const Result& result : run_all("ldpc-encode", settings)) {
      QCOMPARE(hex_of(result), mirrored);
      VERIFY_PASSED(result);
    }
  }

  void transport_blocks_equal_the_known_ones() {
    SKIP_WITHOUT_REFERENCE_DATA();
    auto rows = reference_rows("ldpc/transport_blocks.csv");
    QCOMPARE(rows.size(), 24U);
    std::ranges::move(reference_rows("ldpc/limited_buffer.csv"), std::back_inserter(rows));
    QVERIFY(rows.back().contains("n_ref"));
    for (const KnownAnswer& row : rows) {
      Settings settings{{"payload", row.at("payload_hex")}};
      for (const char* name : {"code_rate", "rv", "modulation_order", "layers", "g"})
        settings[name] = row.at(name);
      if (row.contains("n_ref")) settings["n_ref"] = row.at("n_ref");
      for (const Result& result : run_all("ldpc-transport", settings)) {
        for (const char* name : {"bg", "zc", "code_blocks", "fillers"})
          QCOMPARE(output_of(result, name), Numbers{std::stod(row.at(name))});
        QCOMPARE(hex_of(result), row.at("output_hex"));
        VERIFY_PASSED(result);
      }
    }
  }

  void allocations_give_the_known_sizes() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("ldpc/tbs.csv");
    QVERIFY(!rows.empty());
    for (const KnownAnswer& row : rows) {
      Settings settings;
      for (const char* name : {"mcs_table", "mcs", "prbs", "symbols", "dmrs_per_prb", "overhead", "layers"})
        settings[name] = row.at(name);
      const Result sent = run("ldpc-transport", settings);
      VERIFY_PASSED(sent);
      const Setup receiver = setup_of("ldpc-receive", settings);
      for (const char* name : {"modulation_order", "code_rate", "tbs", "g"}) {
        if (row.at(name).empty()) continue;
        QCOMPARE(output_of(sent, name), Numbers{std::stod(row.at(name))});
        QCOMPARE(receiver.parameters.word(name), row.at(name));
      }
    }
  }

  // This allocation could carry 7,000 bits. Less 24, that lies halfway between 6,912 and 7,040.
  void a_tie_between_two_sizes_goes_to_the_larger() {
    const Settings tie{{"prbs", "125"}, {"symbols", "5"}, {"dmrs_per_prb", "4"}, {"code_rate", "0.5"}};
    QCOMPARE(output_of(run("ldpc-transport", tie), "tbs"), Numbers{7040});
  }

  void a_codeword_may_keep_its_punctured_bits_or_have_fewer_rows() {
    for (const char* format : {"packed", "oai"}) {
      Settings settings{
          {"bg", "2"}, {"zc", "2"}, {"message", "4ca560"}, {"format", format}, {"punctured", "keep"}};
      QCOMPARE(hex_of(run("ldpc-encode", settings)), "4ca5685a1342ff75c77b6b6fad");
      settings["parity_rows"] = "4";
      QCOMPARE(hex_of(run("ldpc-encode", settings)), "4ca56850");
      settings.erase("punctured");
      QCOMPARE(hex_of(run("ldpc-encode", settings)), "ca5685");
    }
  }

  void a_payload_may_be_text_or_any_file() {
    const std::string expected = hex_of(run("ldpc-transport", {{"payload", "4869c3a9"}}));
    QCOMPARE(hex_of(run("ldpc-transport", {{"payload", "text:Hié"}})), expected);
    QCOMPARE(
        hex_of(run("ldpc-transport", {{"payload", "file:" + scratch_file("note", "Hié").toStdString()}})),
        expected);
    const Result padded = run("ldpc-transport", {{"payload", "text:" + std::string(5000, 'x')}});
    VERIFY_PASSED(padded);
    VERIFY_CONTAINS(padded.record.title.c_str(), "padded with zeros to 40,016 bits");
  }

  void bad_input_says_what_would_be_right() {
    const auto refusal = [](const char* experiment, const Settings& settings) {
      return refusal_of([&] { setup_of(experiment, settings); });
    };
    VERIFY_CONTAINS(refusal("ldpc-decode", {{"zc", "100"}}), "96 and 104");
    VERIFY_CONTAINS(refusal("ldpc-decode", {{"bg", "2"}, {"parity_rows", "43"}}), "base graph 2 has 42");
    VERIFY_CONTAINS(refusal("ldpc-encode", {{"zc", "4"}, {"message", "abcd"}, {"format", "oai"}}),
                    "takes 22 (88 bits)");
    VERIFY_CONTAINS(refusal("ldpc-encode", {{"stage", "pad"}}), "needs format=oai");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"g", "1001"}, {"layers", "2"}}), "such as 1000 or 1004");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"tbs", "16896"}, {"g", "4"}}), "need at least 6");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"tbs", "40000"}}), "39976 and 40016");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"mcs", "28"}, {"mcs_table", "2"}}), "reserved");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"mcs", "10"}, {"modulation_order", "2"}}),
                    "makes modulation_order=4");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"symbols", "7"}}), "needs prbs");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"prbs", "1"}, {"symbols", "1"}}), "has only 12");
    VERIFY_CONTAINS(refusal("ldpc-transport", {{"prbs", "1"}, {"mcs", "0"}, {"payload", "text:Hello"}}),
                    "allocation takes 1 to 32");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"rv", "0,4"}}), "0, 1, 2 or 3");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"llrs", "1 -1"}}), "give tbs");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"tbs", "8"}, {"llrs", "1 -1; 2 -2"}}),
                    "rv names 1 transmission");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"tbs", "8"}, {"llrs", "1 -1"}, {"g", "4"}}),
                    "2 values for each");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"tbs", "8"}, {"llrs", "1 -1"}, {"mcs", "10"}}),
                    "llrs has 2 values for each transmission, which is no whole number of symbols");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"tbs", "8"}, {"llrs", "1 nan"}}),
                    "value 2 of transmission 1 is NaN");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"overlay", "ebn0 bler; 1 0.5"}}), "one column snr_db");
    VERIFY_CONTAINS(refusal("ldpc-receive", {{"overlay", "snr bler; 1 50"}}), "a rate from 0 to 1");
  }
};

QTEST_GUILESS_MAIN(LdpcTest)
#include "ldpc_test.moc"
