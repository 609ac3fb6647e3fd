#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class TransposeTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void rows_become_columns() {
    for (const Result& result : run_all("transpose", {{"a", "1 2 3; 4 5 6"}})) {
      QCOMPARE(output_of(result, "result"), (Numbers{1, 4, 2, 5, 3, 6}));
      QCOMPARE(result.arrays[1].shape(), (Shape{3, 2}));
    }
  }

  void every_size_round_a_tile_is_right() {
    for (int rows = 30; rows < 140; rows += 17) {
      for (const int columns : {1, 32, 63, 65, 129}) {
        for (const Result& result :
             run_all("transpose", {{"rows", std::to_string(rows)}, {"columns", std::to_string(columns)}}))
          VERIFY_PASSED(result);
      }
    }
  }
};

QTEST_GUILESS_MAIN(TransposeTest)
#include "transpose_test.moc"
