#include <cmath>

#include "compute/io/text/csv.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;
using ldpc::ReceiveProblem;

class LdpcReceiveTest : public BackendTest {
  Q_OBJECT

  /// A word, a sentence or hex.
  static std::string text_of(const Result& result, const std::string& name) {
    const std::vector<Output> outputs = result.outputs();
    const OutputValue value = std::ranges::find(outputs, name, &Output::name)->value();
    const auto* hex = std::get_if<Hex>(&value);
    return hex == nullptr ? std::get<std::string>(value)
                          : hex_text(hex->bytes.data<std::uint8_t>(), hex->bytes.size());
  }

  /// The receiver's settings for what ldpc-transport sends, with `zero` as the LLR of each 0 bit.
  Settings as_received(Settings settings, const std::string& zero, const std::string& one, Index erased = 0) {
    const Result sent = run("ldpc-transport", settings);
    const ldpc::Bits bits = ldpc::unpack(sent.arrays.back(), 0, true);
    std::string& llrs = settings["llrs"];
    for (Index i = 0; i < static_cast<Index>(output_of(sent, "g")[0]); ++i)
      llrs += (i < erased ? "0" : bits[i] == 0 ? zero : one) + " ";
    return settings;
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void receptions_give_the_known_payloads() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("ldpc/receptions.csv");
    QVERIFY(!rows.empty());
    for (const KnownAnswer& row : rows) {
      Settings settings{{"llrs", "@" + reference_path("ldpc/llrs/" + row.at("llrs"))}};
      for (const char* name : {"tbs", "code_rate", "modulation_order", "layers", "rv", "g"})
        settings[name] = row.at(name);
      for (const Result& result : run_all("ldpc-receive", settings)) {
        VERIFY_PASSED(result);
        QCOMPARE(text_of(result, "crc_passed"), row.at("decodes"));
        QCOMPARE(text_of(result, "payload") == row.at("payload"), row.at("decodes") == "true");
      }
    }
  }

  // Not every version decodes alone, so a weaker version 0 of ours follows. It cannot outvote a misplaced
  // LLR.
  void what_other_software_sent_from_a_limited_buffer_is_received() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("ldpc/limited_buffer.csv");
    QVERIFY(!rows.empty());
    for (const KnownAnswer& row : rows) {
      Settings settings{{"payload", row.at("payload_hex")}};
      for (const char* name : {"code_rate", "modulation_order", "layers", "g", "n_ref"})
        settings[name] = row.at(name);
      settings = as_received(settings, "1", "-1");
      std::string theirs;
      for (int i = 0; i < std::stoi(row.at("g")); ++i) {
        const int digit = std::stoi(row.at("output_hex").substr(i / 4, 1), nullptr, 16);
        theirs += (digit >> (3 - i % 4) & 1) == 0 ? "3 " : "-3 ";
      }
      settings["llrs"].insert(0, theirs + "; ");
      settings["rv"] = row.at("rv") + ",0";
      settings["tbs"] = row.at("tbs");
      settings.erase("payload");
      for (const Result& result : run_all("ldpc-receive", settings)) {
        VERIFY_PASSED(result);
        QCOMPARE(text_of(result, "crc_passed"), "true");
        QCOMPARE(text_of(result, "payload"), row.at("payload_hex"));
      }
    }
  }

  void llrs_may_have_any_scale_and_a_flipped_sign_is_named() {
    const Settings settings{{"payload", "text:Hello"},
                            {"code_rate", "0.3"},
                            {"n_ref", "300"},
                            {"rv", "3"},
                            {"modulation_order", "4"}};
    for (const std::string size : {"1e-9", "1", "30000", "inf"}) {
      const Result result = run("ldpc-receive", as_received(settings, size, "-" + size));
      VERIFY_PASSED(result);
      QCOMPARE(text_of(result, "payload"), "48656c6c6f");
      QCOMPARE(text_of(result, "crc_passed"), "true");
    }
    const Result flipped = run("ldpc-receive", as_received(settings, "-2", "2"));
    VERIFY_PASSED(flipped);
    QCOMPARE(text_of(flipped, "crc_passed"), "false");
    VERIFY_CONTAINS(text_of(flipped, "verdict").c_str(), "signs flipped");
  }

  // The CRC of zeros is zero, so a decoder that knows nothing must not answer with zeros.
  void each_code_block_has_its_verdict_and_silence_never_passes() {
    const Result half =
        run("ldpc-receive", as_received({{"tbs", "3840"}, {"code_rate", "0.25"}}, "1", "-1", 7680));
    VERIFY_PASSED(half);
    QCOMPARE(output_of(half, "code_blocks_passed"), (Numbers{0, 1}));
    QCOMPARE(text_of(half, "crc_passed"), "false");
    QCOMPARE(text_of(run("ldpc-receive", as_received({{"payload", "0x00000000"}}, "1", "-1")), "crc_passed"),
             "true");
    QCOMPARE(
        output_of(run("ldpc-receive", {{"rv", "2"}, {"code_rate", "0.9"}, {"snr", "40"}, {"blocks", "4"}}),
                  "bler"),
        Numbers{1});
  }

  void a_retransmission_rescues_blocks_alike_on_every_device() {
    const Settings settings{
        {"tbs", "104"}, {"code_rate", "0.7"}, {"modulation_order", "6"}, {"rv", "0,2"}, {"snr", "11"}};
    const Setup setup = setup_of("ldpc-receive", settings);
    const Result plain = executor().run(setup, executor().target(setup, "cpu", "layered"), {});
    for (const Result& result : run_all("ldpc-receive", settings)) {
      VERIFY_PASSED(result);
      QCOMPARE(output_of(result, "errors_after_1"), Numbers{32});
      QVERIFY(output_of(result, "bler")[0] < 0.2);
      QCOMPARE(output_of(result, "throughput")[0], (1 - output_of(result, "bler")[0]) * 104 / 25 / 2);
      for (const auto slot : {ReceiveProblem::llrs, ReceiveProblem::received})
        QCOMPARE(numbers_of(result.arrays[slot]), numbers_of(plain.arrays[slot]));
    }
  }

  // Both send 1,040 bits at rate 1/2, where Es/N0 is Eb/N0, and srsRAN loses half of them at 1.25 dB.
  void the_link_loses_as_many_blocks_as_the_bare_code() {
    const Result link =
        run("ldpc-receive",
            {{"tbs", "1024"}, {"g", "2080"}, {"snr", "1.25"}, {"iterations", "10"}, {"blocks", "200"}});
    VERIFY_PASSED(link);
    QVERIFY(std::abs(output_of(link, "bler")[0] - 0.5) < 0.15);
  }

  void a_receiver_that_errs_fails_the_check() {
    const Setup setup = setup_of("ldpc-receive", {{"tbs", "104"}, {"snr", "2"}});
    const Target target = executor().target(setup, backend(), {});
    for (const auto& [slot, fault] : {std::pair{ReceiveProblem::llrs, "not what its symbol gives"},
                                      {ReceiveProblem::soft, "combined LLRs are wrong"},
                                      {ReceiveProblem::received, "misjudged"},
                                      {ReceiveProblem::outcomes, "misjudged"}}) {
      const Kernel wrong = damaged(*target.kernel, Moment::after, slot,
                                   [](Array& array) { std::fill_n(array.writable<char>(), 4, 0); });
      VERIFY_CONTAINS(executor().run(setup, {target.device, &wrong}, {}).record.verdict.summary().c_str(),
                      fault);
    }
  }
};

QTEST_GUILESS_MAIN(LdpcReceiveTest)
#include "ldpc_receive_test.moc"
