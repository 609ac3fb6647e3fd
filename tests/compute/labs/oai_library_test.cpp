// libldpc_gx.so, as OpenAirInterface loads and calls it.
#include <unistd.h>

#include <QTemporaryFile>

#include <future>

#include "compute/core/installation.h"
#include "compute/labs/ldpc/parity_check.h"
#include "tests/compute/labs/oai_caller.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class OaiLibraryTest : public BackendTest {
  Q_OBJECT

  struct Outcome {
    int result;
    bool has_aborted;
    Bytes message;
  };

  static const OaiLibrary& library() {
    static const OaiLibrary loaded(library_folder() / "libldpc_gx.so");
    return loaded;
  }

  static ldpc::Bits bits_of(const Bytes& message, int count) {
    ldpc::Bits bits(count);
    for (int i = 0; i < count; ++i) bits[i] = message[i / 8] >> (7 - i % 8) & 1;
    return bits;
  }

  static QString complaint_of(const std::function<void()>& action) {
    QTemporaryFile file;
    file.open();
    const int kept = dup(STDERR_FILENO);
    dup2(file.handle(), STDERR_FILENO);
    action();
    dup2(kept, STDERR_FILENO);
    close(kept);
    file.seek(0);
    return file.readAll();
  }

  void use(const std::string& device) {
    library().shutdown();
    qputenv("GPU_EXPLORER_LDPC_DEVICE", device.c_str());
    device_ = device;
  }

  static Outcome decode(const OaiCode& code, const Llrs& llrs, OaiDecoding how = {}, OaiAbort abort = {}) {
    Bytes message(how.output_mode == 0 ? (code.message_bits() + 7) / 8 : code.message_bits());
    const int result = library().decode(code, how, llrs.data(), message.data(), abort);
    return {result, abort.failed, message};
  }

  Llrs sent(const OaiCode& code, const Bytes& message, double ebn0) {
    return code.received(library().codeword_of(code, message), ebn0, random_);
  }

  std::string device_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): every run gets the same noise

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() {
    SKIP_MISSING_BACKEND();
    if (device_ != backend()) use(backend());
    QCOMPARE(library().init(), 0);
  }
  void cleanupTestCase() { QCOMPARE(library().shutdown(), 0); }

  void every_code_encodes_and_decodes() {
    const std::array<OaiCode, 6> rates{
        {{1, 0, 13, 68}, {1, 0, 23, 35}, {1, 0, 89, 27}, {2, 0, 15, 52}, {2, 0, 13, 32}, {2, 0, 23, 17}}};
    for (int count = 0; const int zc : ldpc::lifting_sizes()) {
      for (OaiCode code : {rates[count % 3], rates[3 + count % 3]}) {
        code.zc = zc;
        const Bytes message = code.random_message(random_);
        const Bytes codeword = library().codeword_of(code, message);
        QCOMPARE(ldpc::count_faults({code.bg, zc}, bits_of(message, code.message_bits()), codeword), 0);
        const Outcome outcome =
            decode(code, code.received(codeword, 9, random_), {.iterations = 8, .checks_crc = zc > 3});
        QVERIFY(outcome.result >= 1 && outcome.result <= 8 && !outcome.has_aborted);
        QCOMPARE(outcome.message, message);
      }
      ++count;
    }
  }

  void an_encoder_call_touches_only_its_own_segments() {
    const OaiCode code{2, 24};
    Bytes message = code.random_message(random_);
    Bytes codeword(code.codeword_bits());
    std::array<std::uint8_t*, 9> input{};
    std::array<std::uint8_t*, 9> output{};
    input[8] = message.data();
    output[8] = codeword.data();
    QCOMPARE(library().encode(code, 240, input.data(), output.data(), 1, 8), 0);
    QCOMPARE(codeword, Bytes(code.codeword_bits()));
    QCOMPARE(library().encode(code, 240, input.data(), output.data(), 1, 9), 0);
    QCOMPARE(codeword, library().codeword_of(code, message));
  }

  void a_short_message_has_its_parity_straight_after_it() {
    for (const auto& [code, bits, length] :
         {std::tuple(OaiCode{1, 384}, 8000, 24000), {{2, 104}, 1003, 5015}}) {
      Bytes message((bits + 7) / 8, 0xFF);
      Bytes output(length + 1, 9);
      std::array pointers{message.data(), output.data()};
      QCOMPARE(library().encode(code, bits, pointers.data(), &pointers[1], 0, 1), 0);

      message.back() <<= -bits & 7;
      message.resize(code.message_bits() / 8);
      Bytes expected = library().codeword_of(code, message);
      expected.erase(expected.begin() + bits - 2L * code.zc,
                     expected.begin() + code.message_bits() - 2L * code.zc);
      expected.resize(length);
      expected.push_back(9);
      QCOMPARE(output, expected);
    }
  }

  void the_last_iteration_can_succeed_and_one_fewer_fails() {
    const OaiCode code{2, 104, 13, 32};
    const Bytes message = code.random_message(random_);
    const Llrs llrs = sent(code, message, 2.5);
    const int needed = decode(code, llrs, {.iterations = 20, .checks_crc = false}).result;
    QVERIFY(needed > 2 && needed < 20);
    const Outcome enough = decode(code, llrs, {.iterations = needed, .checks_crc = false, .output_mode = 1});
    QVERIFY(enough.result == needed && !enough.has_aborted);
    QCOMPARE(enough.message, bits_of(message, code.message_bits()));
    const Outcome too_few = decode(code, llrs, {.iterations = needed - 1, .checks_crc = false});
    QVERIFY(too_few.result == needed && too_few.has_aborted);
    QCOMPARE(decode(code, llrs, {.iterations = 20}, {.failed = true}).result, 22);
  }

  void the_crc_has_the_last_word() {
    const OaiCode code{2, 104, 13, 32};
    Bytes message = code.random_message(random_);
    // No message from a check can outweigh this parity bit, so its check never passes.
    Llrs llrs = sent(code, message, 6);
    llrs.back() = static_cast<std::int8_t>(llrs.back() < 0 ? 127 : -128);
    QCOMPARE(decode(code, llrs, {.checks_crc = false}).result, 6);
    QVERIFY(decode(code, llrs).result <= 5);

    message[0] ^= 1;
    llrs = sent(code, message, 6);
    QVERIFY(decode(code, llrs, {.checks_crc = false}).result <= 5);
    QCOMPARE(decode(code, llrs).result, 6);
  }

  void zeros_pass_only_if_they_were_sent() {
    const OaiCode code{1, 32};
    QVERIFY(decode(code, sent(code, Bytes(88), 6)).result <= 5);
    // A retransmission on its own may hold nothing but late parity bits.
    Llrs llrs = sent(code, code.random_message(random_), 6);
    std::fill_n(llrs.begin(), 50 * code.zc, 0);
    const Outcome outcome = decode(code, llrs);
    QCOMPARE(outcome.message, Bytes(88));
    QCOMPARE(outcome.result, 6);
  }

  void bits_that_were_not_sent_do_no_harm() {
    const OaiCode code{1, 64};
    const Bytes message = code.random_message(random_);
    Llrs llrs = sent(code, message, 6);
    std::fill(llrs.begin() + 40L * code.zc + 9, llrs.end(), 0);
    const Outcome outcome = decode(code, llrs, {.iterations = 8, .checks_crc = false});
    QVERIFY(outcome.result <= 8);
    QCOMPARE(outcome.message, message);
  }

  void threads_call_at_once() {
    std::vector<std::future<bool>> threads;
    for (const OaiCode& code : {OaiCode{1, 36}, {2, 72, 15, 52}, {1, 52, 23, 35}}) {
      const auto work = [code, random = std::mt19937(random_())]() mutable {
        for (int round = 0; round < 50; ++round) {
          const Bytes message = code.random_message(random);
          const Llrs llrs = code.received(library().codeword_of(code, message), 7, random);
          if (decode(code, llrs).message != message) return false;
        }
        return true;
      };
      threads.push_back(std::async(std::launch::async, work));
    }
    for (std::future<bool>& thread : threads) QVERIFY(thread.get());
  }

  void bad_parameters_fail_and_say_why() {
    const auto refusal = [&](const OaiCode& code, OaiDecoding how) {
      Outcome outcome{};
      const QString text = complaint_of([&] { outcome = decode(code, Llrs(2000, 1), how); });
      return outcome.result == how.iterations + 1 && outcome.has_aborted ? text : "it did not fail";
    };
    VERIFY_CONTAINS(refusal({1, 17}, {}), "16 and 18");
    VERIFY_CONTAINS(refusal({1, 16, 15}, {}), "R is 15");
    VERIFY_CONTAINS(refusal({1, 16}, {.output_mode = 2}), "outMode is 2");
    VERIFY_CONTAINS(refusal({1, 16}, {.iterations = 0}), "iterations is 0");
    VERIFY_CONTAINS(complaint_of([&] { QVERIFY(library().codeword_of({3, 16}, Bytes(44)).empty()); }),
                    "1 or 2");
    use("tpu");
    VERIFY_CONTAINS(complaint_of([&] { QVERIFY(library().init() != 0); }), "GPU_EXPLORER_LDPC_DEVICE is tpu");
  }
};

QTEST_GUILESS_MAIN(OaiLibraryTest)
#include "oai_library_test.moc"
