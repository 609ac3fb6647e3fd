#include "compute/gemm/problem.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class GemmTest : public BackendTest {
  Q_OBJECT

  static Settings example() { return {{"a", "5 3 7; 6 0 5"}, {"b", "1 5 3 0; 1 5 2 9; 9 4 9 7"}}; }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void row_major_operands_are_swapped_and_not_copied() {
    const Result result = run("gemm", example());
    QVERIFY(result.record.kernel.is_library);
    QCOMPARE(output_of(result, "memory"), (Numbers{71, 68, 84, 76, 51, 50, 63, 35}));
    QCOMPARE(numbers_of(result.arrays[0]), (Numbers{5, 3, 7, 6, 0, 5}));
    const gemm::BlasCall& call = result.problem<gemm::GemmProblem>().call;
    QVERIFY(call.swapped && !call.transpose_first && !call.transpose_second);
    QCOMPARE((std::vector{call.m, call.n, call.k, call.lda, call.ldb, call.ldc}),
             (std::vector<Index>{4, 2, 3, 4, 3, 4}));
  }

  void every_mix_of_layouts_gives_the_same_matrix() {
    for (int mix = 0; mix < 8; ++mix) {
      const auto layout = [mix](int bit) { return (mix & bit) != 0 ? "column" : "row"; };
      Settings settings = example();
      settings.insert({{"layout_a", layout(1)}, {"layout_b", layout(2)}, {"layout_c", layout(4)}});
      for (const Result& result : run_all("gemm", settings)) {
        QCOMPARE(output_of(result, "c"), (Numbers{71, 68, 84, 76, 51, 50, 63, 35}));
        if (mix >= 4) QCOMPARE(output_of(result, "memory"), (Numbers{71, 51, 68, 50, 84, 63, 76, 35}));
      }
    }
  }

  void a_product_cut_into_slices_is_whole() {
    const bool gpu = device().info().is_gpu;
    for (const char* layout : {"row", "column"}) {
      const Result result = run("gemm", {{"m", gpu ? "8300" : "2200"},
                                         {"n", gpu ? "8200" : "2050"},
                                         {"k", gpu ? "8199" : "4001"},
                                         {"layout_a", layout}});
      const gemm::BlasCall& call = result.problem<gemm::GemmProblem>().call;
      QVERIFY(Steps::slice_size(device().info(), call.flops_per_column()) < call.n);
      VERIFY_PASSED(result);
      VERIFY_CONTAINS(result.record.verdict.summary().c_str(), "sampled");
    }
  }
};

QTEST_GUILESS_MAIN(GemmTest)
#include "gemm_test.moc"
