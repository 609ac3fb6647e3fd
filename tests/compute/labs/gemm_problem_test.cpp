// What the GEMM lab works out without a device.
#include <cmath>

#include "compute/core/sources.h"
#include "compute/labs/gemm/precision.h"
#include "compute/labs/gemm/warp_load.h"
#include "tests/support/gemm_example.h"

using namespace gx;
using namespace gx::gemm;
using namespace gx::test;

class GemmProblemTest : public QObject {
  Q_OBJECT

 private slots:
  void a_refusal_names_its_cause_data() {
    QTest::addColumn<Settings>("changes");
    QTest::addColumn<QString>("message");
    const auto add = [](const Settings& changes, const char* message) {
      QTest::newRow(changes.begin()->first.c_str()) << changes << message;
    };
    add({{"b", "1 2; 3 4"}}, "a is 2×3 and b is 2×2");
    add({{"trans_a", "true"}}, "a is 2×3 (3×2 once transposed) and b is 3×4");
    add({{"c", "1 2; 3 4"}}, "b is 3×4 and c is 2×2");
    add({{"k", "5"}}, "k=5 disagrees with a (2×3)");
    add({{"lda", "2"}}, "A is 2×3 and row-major, so its rows lie at least 3 apart");
    add({{"mistake", "wrong-ld"}}, "BLAS would reject it, since ldb must be at least k = 3");
    add({{"call_transa", "t"}, {"call_lda", "2"}}, "lda must be at least k = 3");
    add({{"call_ldc", "3"}}, "ldc must be at least m = 4");
    add({{"call_ldb", "4"}}, "would leave the buffer of A, which has 6 elements");
    add({{"layout_a", "row"}, {"mistake", "m-n-exchanged"}}, "would leave the buffer");
    add({{"layout_c", "row"}, {"route", "op-t"}}, "leaves C column-major");
    add({{"route", "transpose-first"}, {"type", "f16"}}, "16-bit");
    add({{"call_k", "2"}, {"route", "transpose-first"}}, "takes no mistake");
    add({{"a", "1 2 3; 4 65520 6"}, {"type", "f16"}}, "row 2, column 2, which is too large for f16");
  }
  void a_refusal_names_its_cause() {
    QFETCH(Settings, changes);
    QFETCH(QString, message);
    VERIFY_CONTAINS(refusal_of([&] { setup_of("gemm", gemm_example(changes)); }), message);
  }

  void narrow_types_round_to_nearest_even() {
    QCOMPARE(rounded(0.1, Precision::f16), 0.0999755859375);
    QCOMPARE(rounded(0.1, Precision::bf16), 0.10009765625);
    QCOMPARE(rounded(2049, Precision::tf32), 2048.0);
    QCOMPARE(rounded(2051, Precision::f16), 2052.0);
    QCOMPARE(rounded(65519, Precision::f16), 65504.0);
    QCOMPARE(rounded(-65520, Precision::f16), -HUGE_VAL);
    QCOMPARE(rounded(0x1.8p-24, Precision::f16), 0x1p-23);
    QCOMPARE(rounded(0x1p-26, Precision::f16), 0.0);
  }

  void every_16_bit_number_is_stored_as_itself() {
    QCOMPARE(float{Half{0x3C00}}, 1.0F);
    QCOMPARE(float{Half{0x0001}}, 0x1p-24F);
    QCOMPARE(float{BFloat16{0xC040}}, -3.0F);
    for (const Precision precision : {Precision::f16, Precision::bf16}) {
      Array memory(ElementType::u8, {4});
      for (int bits = 0; bits < 1 << 16; ++bits) {
        memory.writable<std::uint16_t>()[0] = bits;
        store(memory, precision, 1, load(memory, precision, 0));
        QVERIFY(std::isnan(load(memory, precision, 0))
                    ? std::isnan(load(memory, precision, 1))
                    : memory.data<std::uint16_t>()[1] == memory.data<std::uint16_t>()[0]);
      }
    }
  }

  // The CUDA rungs are held to theirs when they are compiled.
  void the_opencl_rungs_have_the_tilings_that_are_drawn() {
    for (const auto& [file, tiling] : {std::pair{"naive.cl", naive_tiling},
                                       {"coalesced.cl", coalesced_tiling},
                                       {"shared_tiles.cl", shared_tiling},
                                       {"register_tiles.cl", register_tiling}}) {
      const std::string_view source = embedded_sources().at(std::string("compute/labs/gemm/opencl/") + file);
      const auto defined = [&](const std::string& name) {
        const std::string start = "#define " + name + " ";
        const auto place = source.find(start);
        return place == std::string_view::npos ? 1
                                               : std::stoi(std::string(source.substr(place + start.size())));
      };
      QCOMPARE(defined("TILE_ROWS"), tiling.rows.per_block());
      QCOMPARE(defined("TILE_COLUMNS"), tiling.columns.per_block());
      QCOMPARE(defined("TILE_DEPTH"), tiling.depth);
      QCOMPARE(defined("PATCH"), tiling.rows.per_thread());
      QCOMPARE(defined("PATCH"), tiling.columns.per_thread());
    }
  }

  void a_warps_load_counts_its_sectors() {
    const Matrix rows{256, 256, Layout::row};
    const auto sectors = [](const Tiling& tiling, Factor factor, const Matrix& matrix) {
      return std::ssize(first_load(tiling, factor, matrix, 4));
    };
    QCOMPARE(sectors(naive_tiling, Factor::a, rows), 32);
    QCOMPARE(sectors(naive_tiling, Factor::b, rows), 1);
    QCOMPARE(sectors(naive_tiling, Factor::a, rows.transposed()), 4);
    QCOMPARE(sectors(naive_tiling, Factor::a, {2, 3, Layout::row}), 1);
    QCOMPARE(sectors(coalesced_tiling, Factor::a, rows), 1);
    QCOMPARE(sectors(coalesced_tiling, Factor::b, rows), 4);
    QCOMPARE(sectors(shared_tiling, Factor::a, rows), 4);
    QCOMPARE(sectors(shared_tiling, Factor::b, {256, 256, Layout::row, 257}), 5);
    QCOMPARE(sectors(pipelined_tiling, Factor::b, rows), 16);
  }
};

QTEST_GUILESS_MAIN(GemmProblemTest)
#include "gemm_problem_test.moc"
