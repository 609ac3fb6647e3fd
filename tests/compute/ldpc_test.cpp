#include "compute/io/csv.h"
#include "compute/ldpc/base_graph.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class LdpcTest : public BackendTest {
  Q_OBJECT

  static std::string codeword_of(const Result& result) {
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
      QCOMPARE(codeword_of(result), expected);
    }
  }

  void all_102_codes_equal_the_known_codewords() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("ldpc/codewords.csv");
    QCOMPARE(rows.size(), 2 * ldpc::lifting_sizes().size());
    for (const Row& row : rows) {
      for (const Result& result :
           run_all("ldpc-encode",
                   {{"bg", row.at("bg")}, {"zc", row.at("zc")}, {"message", row.at("message_hex")}})) {
        QCOMPARE(codeword_of(result), row.at("codeword_hex"));
        VERIFY_PASSED(result);
      }
    }
  }
};

QTEST_GUILESS_MAIN(LdpcTest)
#include "ldpc_test.moc"
