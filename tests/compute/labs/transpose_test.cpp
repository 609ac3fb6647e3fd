#include "compute/labs/transpose/plain/transpose.h"

#include "compute/core/sources.h"
#include "compute/labs/transpose/tile_shape.h"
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

  void every_kernel_agrees_with_the_plain_loops() {
    for (const char* type : {"f32", "f64"}) {
      for (const Result& result :
           run_all("transpose", {{"rows", "67"}, {"columns", "131"}, {"type", type}})) {
        const Numbers input = numbers_of(result.arrays[0]);
        Numbers output(input.size());
        plain::transpose(input.data(), output.data(), 67, 131);
        QVERIFY2(output_of(result, "result") == output, result.record.kernel.name.c_str());
      }
    }
  }

  void the_rungs_declare_the_tiles_that_are_drawn() {
    for (const auto& [rung, shape] : {std::pair{"tiled", transpose::plain_tile},
                                      {"conflict_free", transpose::padded_tile},
                                      {"large_tiles", transpose::large_tile}}) {
      const auto source_of = [](const QString& path) {
        return QString::fromUtf8(embedded_sources().at("compute/labs/transpose/" + path.toStdString()));
      };
      const QString cuda = source_of(QString("cuda/%1.cu").arg(rung));
      const QString opencl = source_of(QString("opencl/%1.cl").arg(rung));
      const QString padding = shape.pitch == shape.side ? "" : QString(" + %1").arg(shape.pitch - shape.side);
      VERIFY_CONTAINS(cuda, QString("int side = %1;").arg(shape.side));
      VERIFY_CONTAINS(cuda, "tile[side][side" + padding + "];");
      VERIFY_CONTAINS(opencl, QString("#define SIDE %1 ").arg(shape.side));
      VERIFY_CONTAINS(opencl, "tile[SIDE][SIDE" + padding + "];");
    }
  }
};

QTEST_GUILESS_MAIN(TransposeTest)
#include "transpose_test.moc"
