#include "compute/io/data/npy.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/text/csv.h"
#include "compute/io/text/numbers.h"
#include "compute/labs/experiments.h"
#include "compute/labs/shapes.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class IoTest : public QObject {
  Q_OBJECT

  static Array read(const char* experiment, const char* parameter, const QByteArray& bytes) {
    const ParameterSpec& spec = find_parameter(find_experiment(all_experiments(), experiment), parameter);
    return std::get<Data>(parse_value(spec, "@" + scratch_file("data", bytes).toStdString())).numbers;
  }

  static Numbers first_option(const QByteArray& bytes) {
    const Array table = read("black-scholes", "options", bytes).transposed();
    return {table.data<double>(), table.data<double>() + table.columns()};
  }

  static QByteArray npy(const QByteArray& dictionary, const QByteArray& hex_body) {
    return QByteArray("\x93NUMPY\x01\x00", 8) + static_cast<char>(dictionary.size()) + '\0' + dictionary +
           QByteArray::fromHex(hex_body);
  }

  static QString swept(const char* experiment, const char* text) {
    QStringList values;
    for (const Value& value : parse_sweep(find_experiment(all_experiments(), experiment), text).values)
      values << to_text(value).c_str();
    return values.join(' ');
  }

 private slots:
  void sizes_as_people_write_them() {
    QCOMPARE(parse_integer("2^20"), 1048576);
    QCOMPARE(parse_integer("2^10-1"), 1023);
    QCOMPARE(parse_integer("1e6"), 1000000);
    for (const char* text : {"", "2^", "2^64", "2^-1", "1.5", "12x", "1e30", "nan", "9223372036854775808"})
      QVERIFY2(!parse_integer(text), text);
  }

  void a_matrix_as_it_is_saved_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("commas") << QByteArray("1.5,2,3\n4,5,-6\n");
    QTest::newRow("tabs, CRLF and a BOM") << QByteArray(
        "\xEF\xBB\xBF"
        "1.5\t2\t3\r\n4\t5\t-6\r\n");
    QTest::newRow("padded with spaces") << QByteArray("# a comment\n  1.5   2  3\n\n  4     5 -6");
    QTest::newRow("decimal commas") << QByteArray("1,5;2;3\n4;5;-6\n");
    QTest::newRow("title and header") << QByteArray("Matrix A,,\nx,y,z\n\"1.5\",2,3\n4,5,-6\n,,\n");
    QTest::newRow("pandas") << QByteArray(",0,1,2\n0,1.5,2,3\n1,4,5,-6\n");
    QTest::newRow("one line") << QByteArray("1.5 2 3; 4 5 -6\n");
    QTest::newRow("NumPy's printout") << QByteArray("[[ 1.5  2.\n   3. ]\n [ 4.   5.  -6. ]]\n");
    QTest::newRow("NumPy's repr") << QByteArray("array([[ 1.5, 2., 3.],\n  [4., 5., -6.]], dtype=float32)\n");
    QTest::newRow("MATLAB's assignment") << QByteArray("A = [1.5 2 3; 4 5 -6];");
    QTest::newRow("Excel's first line") << QByteArray("sep=;\n1,5;2;3\n4;5;-6\n");
    QTest::newRow("spaces and decimal commas") << QByteArray("1,5 2,0 3,0\n4,0 5,0 -6,0\n");
    QTest::newRow("a named index") << QByteArray("Row,x,y,z\n1,1.5,2,3\n2,4,5,-6\n");
    QTest::newRow("Windows-1252") << QByteArray(
        "Gr\xF6\xDF"
        "e in \x80\n\n1,5;2;3\n4;5;-6\n");
    QTest::newRow("half .npy") << npy("{'descr': '<f2', 'fortran_order': False, 'shape': (2, 3), }\n",
                                      "003e 0040 0042 0044 0045 00c6");
    QTest::newRow("MATLAB's rows") << QByteArray("1.5 2 3;\n4 5 -6;\n");
    QTest::newRow("typeset") << QByteArray("Änderung,数值,z\n150%,2,3\n4,5,−6\n");
    QTest::newRow("UTF-16") << QByteArray("\xFF\xFE") +
                                   QByteArray(reinterpret_cast<const char*>(u"1.5,2,3\n4,5,-6"), 28);
    QTest::newRow("big-endian Fortran .npy")
        << npy("{'descr': '>f4', 'fortran_order': True, 'shape': (2, 3), }\n",
               "3fc00000 40800000 40000000 40a00000 40400000 c0c00000");
    const Array array = Array::of<double>({1.5, 2, 3, 4, 5, -6}).reshaped({2, 3});
    QTest::newRow("our own .npy") << QByteArray::fromStdString(npy_header(array)) +
                                         QByteArray(array.data<char>(), array.bytes());
  }
  void a_matrix_as_it_is_saved() {
    QFETCH(QByteArray, bytes);
    const Array matrix = read("gemm", "a", bytes);
    QCOMPARE(matrix.shape(), (Shape{2, 3}));
    QCOMPARE(numbers_of(matrix), (Numbers{1.5, 2, 3, 4, 5, -6}));
  }

  void thousands_are_read_once_the_decimal_mark_is_clear() {
    for (const char* text : {R"("1,234,567.5","-2,000")", "1.234.567,5;-2.000\n",
                             "1\u202F234\u202F567,5\t-2 000\n", "1'234'567.5;-2'000\n"})
      QCOMPARE(numbers_of(read("gemm", "a", text)), (Numbers{1234567.5, -2000}));
  }

  void every_whole_type_of_numpy_is_read() {
    for (const auto& [type, bytes, number] :
         std::vector<std::tuple<QByteArray, const char*, double>>{{"|b1", "01", 1},
                                                                  {"|i1", "fe", -2},
                                                                  {">i2", "fffe", -2},
                                                                  {"<u2", "feff", 65534},
                                                                  {">u8", "0000000100000000", 0x1p32}})
      QCOMPARE(
          numbers_of(read("gemm", "a",
                          npy("{'descr': '" + type + "', 'fortran_order': False, 'shape': (1,), }", bytes))),
          Numbers{number});
  }

  void a_paste_is_read_as_its_file_would_be() {
    const ParameterSpec& spec = find_parameter(find_experiment(all_experiments(), "gemm"), "a");
    QCOMPARE(to_text(parse_value(spec, "\tx\ty\r\n0\t1,5\t2\r\n1\t3\t4\r\n")),
             to_text(parse_value(spec, "1.5 2; 3 4")));
  }

  void a_file_past_the_limit_is_refused_unread() {
    QFile file(scratch_file("long.csv", "1\n"));
    QVERIFY(file.resize(Index{1} << 36));
    VERIFY_CONTAINS(refusal_of([&] { setup_of("scan", {{"values", "@" + file.fileName().toStdString()}}); }),
                    "longer than 256 MiB");
    VERIFY_CONTAINS(refusal_of([&] { setup_of("scan", {{"values", "@/dev/zero"}}); }), "longer than 256 MiB");
  }

  void an_unclear_file_is_refused_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("message");
    QTest::newRow("empty") << QByteArray() << "is empty";
    QTest::newRow("ragged") << QByteArray("1,2\n\n3\n4,5\n") << "line 3 has 1 value, but line 1 has 2";
    QTest::newRow("a gap") << QByteArray("1,,2\n") << "line 1, column 2: an empty cell";
    QTest::newRow("a typo in the first row") << QByteArray("l,2\n3,4\n") << "line 1, column 1: \"l\"";
    QTest::newRow("thousands or decimals") << QByteArray("1,234;5\n6;7\n") << "\"1,234\" could have";
    QTest::newRow("a point among semicolons") << QByteArray("1.234;5\n6;7\n") << "\"1.234\" could have";
    QTest::newRow("two decimal marks") << QByteArray("1,5;2\n3.5;4\n") << "line 2, column 1: \"3.5\"";
    QTest::newRow("three dimensions") << QByteArray("[[[1, 2]], [[3, 4]]]") << "three deep";
    QTest::newRow("a printout cut short") << QByteArray("[[1 2]\n [3 4]") << "do not match";
    QTest::newRow("a spreadsheet's error") << QByteArray("1\n#N/A\n2\n") << "line 2, column 1: \"#N/A\"";
    QTest::newRow("a missing first value") << QByteArray("NA\n1\n2\n") << "line 1, column 1";
    QTest::newRow("words under the header") << QByteArray("value\nabout one\n2\n") << "line 2, column 1";
    QTest::newRow("pandas's missing value")
        << QByteArray("1\n\"\"\n3\n") << "line 2, column 1: an empty cell";
    QTest::newRow("a name before the first row") << QByteArray("A = 1 2\n3 4\n") << "line 1";
    QTest::newRow("an open quote") << QByteArray("1,\"2\n") << "never closed";
    QTest::newRow("binary") << QByteArray("PK\0\0", 4) << "not text";
    QTest::newRow("a short .npy")
        << npy("{'descr': '<f8', 'fortran_order': False, 'shape': (99999999999,), }", "00") << "promises";
    QTest::newRow("a complex .npy") << npy("{'descr': '<c8', 'fortran_order': False, 'shape': (0,), }", "")
                                    << "\"<c8\"";
    QTest::newRow("a damaged .npy") << npy("{'descr'", "0000") << "damaged";
  }
  void an_unclear_file_is_refused() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, message);
    const QString refusal = refusal_of([&] { read("gemm", "a", bytes); });
    VERIFY_CONTAINS(refusal, message);
    VERIFY_CONTAINS(refusal, "a=@" + scratch_path("data"));
  }

  void a_table_is_read_by_its_header() {
    QCOMPARE(first_option("Book 7\nnote;Volatility;SPOT;strike;rate;years\n\"a;b\";0,2;90;100;0,05;2\n"),
             (Numbers{90, 100, 2, 0.05, 0.2}));
  }

  void a_column_is_never_passed_over_for_its_spelling() {
    for (const char* header :
         {"S,K,T,r,Dividend yield,sigma", "# spot,strike,years,rate,dividends,volatility"})
      QCOMPARE(first_option(header + QByteArray("\n1,2,3,4%,0.05,0.06\n")),
               (Numbers{1, 2, 3, 0.04, 0.06, 0.05}));
    const Settings unclear{{"options", "spot strike years rate dividend_amount volatility; 1 1 1 0 1 1"}};
    VERIFY_CONTAINS(refusal_of([&] { setup_of("black-scholes", unclear); }), "meant for dividend?");
  }

  void sweeps_expand() {
    QCOMPARE(swept("scan", "n=2^10..2^13:x2"), "1024 2048 4096 8192");
    QCOMPARE(swept("scan", "n=1..3,10"), "1 2 3 10");
    QCOMPARE(swept("scan", "type=f32,f64"), "f32 f64");
    QCOMPARE(swept("black-scholes", "rate=-0.1..0.3:0.1"), "-0.1 0 0.1 0.2 0.3");
    for (const char* text :
         {"n=8..4", "n=1..8:x1", "n=0..8:x2", "n=1..8:0", "n=1..1e9", "values=1,2", "n=1..2:0.5"}) {
      QVERIFY2(!refusal_of([&] { swept("scan", text); }).isEmpty(), text);
    }
  }

  void the_sides_of_a_shape_change_together() {
    const auto places = [](const std::vector<std::string>& sweeps) {
      const Experiment& gemm = find_experiment(all_experiments(), "gemm");
      const SweepPoints points = sweep_points(gemm, {}, parse_sweeps(gemm, sweeps));
      QStringList texts;
      for (const Setup& setup : points.setups)
        texts << place_in_sweep(setup.parameters, points.swept).c_str();
      return texts;
    };
    QCOMPARE(places({"k=1,2", "m, n=2^3x4, 5 × 6", "alpha=3"}).join(';'),
             "alpha=3 k=1 m=8 n=4;alpha=3 k=1 m=5 n=6;alpha=3 k=2 m=8 n=4;alpha=3 k=2 m=5 n=6");
    QCOMPARE(places({ordinary_shapes("gemm")->sweep()}).size(), 13);
    for (const auto& [text, cause] : {std::pair{"m,n=1x2,3", "\"3\" should have 2 numbers"},
                                      {"m,n=1x0", "n "},
                                      {"m,m=1x2", "swept twice"},
                                      {"m,type=1xf32", "type is not a number"}})
      VERIFY_CONTAINS(refusal_of([&, text = text] { places({text}); }), cause);
  }

  void every_declared_example_is_valid() {
    for (const Experiment& experiment : all_experiments()) {
      std::vector<Settings> examples{
          {}, experiment.report.quick, experiment.report.cpu, experiment.report.gpu};
      for (const Preset& preset : experiment.presets) examples.push_back(preset.settings);
      for (const Settings& settings : examples)
        QCOMPARE(refusal_of([&] { make_setup(experiment, settings); }), "");
      for (const ParameterSpec& spec : experiment.parameters)
        QVERIFY(!spec.label.empty() && !spec.help.empty());
    }
  }
};

QTEST_GUILESS_MAIN(IoTest)
#include "io_test.moc"
