// Lists, matrices and bits in the shapes that people save.
#include <QThread>

#include "compute/io/data/npy.h"
#include "tests/support/saved_data.h"

using namespace gx;
using namespace gx::test;

class SavedNumbersTest : public BackendTest {
  Q_OBJECT

  static const char* experiment_of(const QString& parameter) {
    return parameter == "a" ? "transpose" : parameter == "values" ? "sort" : "ldpc-transport";
  }
  static Data read(const QString& parameter, const QByteArray& bytes, const QString& more = {}) {
    return setup_of(experiment_of(parameter), with_file(parameter.toStdString(), bytes, more))
        .parameters.data(parameter.toStdString());
  }
  template <class T>
  static QByteArray npy_of(const std::vector<T>& values) {
    const Array array = Array::of(values);
    return QByteArray::fromStdString(npy_header(array)) + QByteArray(array.data<char>(), array.bytes());
  }
  QString answer(const char* experiment, const Settings& settings, const std::string& kernel = {}) {
    const Setup setup = setup_of(experiment, settings);
    const Result result = executor().run(setup, executor().target(setup, "cpu", kernel), {});
    return (result.setup.parameters.word("type") + " ").c_str() +
           text_of(std::get<Array>(result.outputs().front().value()));
  }

 private slots:
  void what_is_not_data_is_left_out_and_named_data() {
    QTest::addColumn<QString>("parameter");
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("numbers");
    QTest::addColumn<QString>("account");
    const auto matrix = [](const char* name, const char* bytes, const char* account,
                           const char* numbers = "1.5 2 3; 4 5 -6") {
      QTest::newRow(name) << "a" << QByteArray(bytes) << numbers << account;
    };
    const auto list = [](const char* name, const char* bytes, const char* account,
                         const char* numbers = "1.5 2 3.25") {
      QTest::newRow(name) << "values" << QByteArray(bytes) << numbers << account;
    };
    matrix("an index out of order", ",x,y,z\n7,1.5,2,3\n2,4,5,-6\n", "column 1: the rows' labels");
    matrix("numbered columns and an index", ";0;1;2\n3;1,5;2;3\n9;4;5;-6\n", "the decimal mark is a comma");
    matrix("named rows", "town\tx\ty\tz\nAyr\t1.5\t2\t3\nEly\t4\t5\t-6\n", "column 1 (\"town\")");
    matrix("a column of notes", "x,y,town,z\n1.5,2,Ayr,3\n4,5,Ely,-6\n", "column 3 (\"town\"): words");
    matrix("dated rows", "2025-01-30,1.5,2,3\n2025-01-31,4,5,-6\n", "the rows' labels");
    matrix("R's table", "\"x\" \"y\" \"z\"\n\"4\" 1.5 2 3\n\"9\" 4 5 -6\n", "the rows' labels");
    matrix("pandas's printout", "     0  1  2\n0  1.5  2  3\n1  4.0  5 -6\n\n[2 rows x 3 columns]\n",
           "line 1, the header");
    matrix("a data frame's printout", "     x y  z\n7  1.5 2  3\n2  4.0 5 -6\n", "the rows' labels");
    matrix("R's named columns", "       x y  z\n[1,] 1.5 2  3\n[2,] 4.0 5 -6\n", "an R printout");
    matrix("a parameter", "Parameter containing:\ntensor([[1.5, 2, 3],\n [4, 5, -6]], requires_grad=True)",
           "2×3");
    matrix("a count of rows", "1.5|2|3\n4|5|-6\n(2 rows)\n", "line 3, a footer");
    matrix("a size line", "2 3\n1.5,2,3\n4,5,-6\n", "line 1, the size");
    matrix("footers", "1.5,2,3\n4,5,-6\nSum,5.5,7\nmade by; nobody\n", "lines 3 to 4, a footer");
    matrix("a row put aside", "1.5,2,3\n# 7,8,9\n4,5,-6\n", "1 comment, from line 2");
    matrix("MATLAB's blocks",
           ">> A\n\nA =\n\n   1.0e-02 *\n\n  Columns 1 through 2\n\n  150 200\n  400 500\n\n  Column 3\n\n "
           "300\n -600\n",
           "multiplied by 1.0e-02");
    matrix("R's blocks", "     [,1] [,2]\n[1,]  1.5    2\n[2,]  4.0    5\n     [,3]\n[1,]    3\n[2,]   -6\n",
           "an R printout");
    matrix("PyTorch", "tensor([[1.5, 2., 3.],\n  [4., 5., -6.]], size=(2, 3),\n  grad_fn=<AddBackward0>)\n",
           "brackets");
    matrix("C",
           "// weights\nstatic const double w[][3] = {\n {1.5f, 2.f, 3L}, /* next */\n {4, 5, -6e0f}};\n",
           "a C initialiser");
    matrix("flat C", "float w[2][3] = {1.5f, 2, 3, 4,\n 5, -6};\n", "2×3 numbers as f32");
    matrix("Matrix Market", "%%MatrixMarket matrix array real general\n%note\n2 3\n1.5\n4\n2\n5\n3\n-6\n",
           "array, general");
    matrix("no-break spaces", "%%MatrixMarket\u00A0matrix coordinate real general\n1 2 1\n1\u00A02 7\n",
           "1×2", "0 7");
    matrix("comments like Octave's", "# name: loads\n# type: measured\n1.5,2,3\n4,5,-6\n", "2 comments");
    matrix("skew", "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n2\n3\n", "skew",
           "0 -1 -2; 1 0 -3; 2 3 0");
    matrix("a pattern", "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n2\t1\n2\t2\n", "2×2",
           "0 1; 1 1");
    matrix("Octave's matrix", "# name: m\n# type: matrix\n# rows: 2\n# columns: 3\n 1.5 2 3\n 4 5 -6\n",
           "Octave's matrix \"m\"");
    matrix("Octave's singles",
           "# name: m\n# type: float matrix\n# ndims: 2\n 2 3\n 1.5\n 4\n 2\n 5\n 3\n -6\n", "2×3");
    matrix("Octave's diagonal", "# name: m\n# type: diagonal matrix\n# rows: 2\n# columns: 2\n7\n8\n", "2×2",
           "7 0; 0 8");
    matrix("Octave's sparse", "# name: m\n# type: sparse matrix\n# nnz: 1\n# rows: 2\n# columns: 2\n1 2 7\n",
           "2×2", "0 7; 0 0");
    matrix("counting numbers", "0,1,2\n3,4,5\n", "2×3", "0 1 2; 3 4 5");
    matrix("small numbers", "1 2\n3 4\n", "2×2", "1 2; 3 4");
    matrix("a title of two words", "Matrix A\n1 7 3\n2 5 6\n", "2×3", "1 7 3; 2 5 6");
    list("Octave's range", "# name: r\n# type: double_range\n# base, limit, increment\n1 0 -0.25\n", "range",
         "1 0.75 0.5 0.25 0");
    list("numbered values", "run,ms\n1,1.5\n2,2\n3,3.25\n", "3 numbers as f64");
    list("a count above a row", "3\n1.5 2 3.25\n", "the size");
    list("one column with decimal commas", "Wert\n1,5\n2\n3,25\n", "the decimal mark is a comma");
    list("R's vector", "[1] 1.50 2.00\n[3] 3.25\n", "an R printout");
    list("NumPy's wrapped list", "[1.5  2.\n 3.25]\n", "3 numbers");
    list("a title with numbers", "Run 7 of 9\n\n1.5\n2\n3.25\n", "Run 7 of 9");
    list("a leading zero", "0\n1.5\n", "if it is pandas's header", "0 1.5");
    list("lakhs", "\"1,23,456.5\"\n", "1 number", "123456.5");
    const auto bits = [](const char* name, const char* bytes, const char* account,
                         const char* numbers = "1 0 0 1 1 1 0 1") {
      QTest::newRow(name) << "payload" << QByteArray(bytes) << numbers << account;
    };
    bits("bits with commas", "[1, 0, 0, 1, 1, 1, 0, 1]", "8 bits");
    bits("bits as floats", "bit\n1.0\n0.0\n0.0\n1.0\n1.0\n1.0\n0.0\n1.0\n", "the header");
    bits("numbered bits", ",0\n0,1\n1,0\n2,0\n3,1\n4,1\n5,1\n6,0\n7,1\n", "8 bits");
    bits("fillers", "1 0 0 1 1 1 -1 -1", "2 filler bits", "1 0 0 1 1 1 0 0");
    bits("binary literals", "0b10011101", "8 bits");
    bits("unpadded bytes", "a 1f 0 7", "zeros in front", "0 10 1 15 0 0 0 7");
    bits("a C array", "uint8_t m[] = {0xa, 0x1f};", "4 hex digits", "0 10 1 15");
    bits("hex in groups", "4ca5 64", "6 hex digits", "4 12 10 5 6 4");
    bits("hex that is nearly zero", "0000000000000001", "16 hex digits", "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1");
  }
  void what_is_not_data_is_left_out_and_named() {
    QFETCH(QString, parameter);
    QFETCH(QByteArray, bytes);
    const Data data = read(parameter, bytes);
    QTEST(text_of(data.numbers), "numbers");
    QFETCH(QString, account);
    VERIFY_CONTAINS(account_of(data.reading), account);
  }

  void two_likely_readings_need_a_setting_data() {
    QTest::addColumn<QString>("parameter");
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("setting");
    QTest::addColumn<QStringList>("readings");
    const auto row = [](const char* name, const char* parameter, const char* bytes, const char* setting,
                        const QStringList& readings) {
      QTest::newRow(name) << parameter << QByteArray(bytes) << setting << readings;
    };
    row("a size", "a", "2 2\n5 6\n7 8\n", "header", {"true", "5 6; 7 8", "false", "2 2; 5 6; 7 8"});
    row("a count", "values", "3\n5\n6\n7\n", "header", {"true", "5 6 7", "false", "3 5 6 7"});
    row("numbered columns", "a", "0,1,2\n9,8,7\n", "header", {"true", "9 8 7", "false", "0 1 2; 9 8 7"});
    row("years", "a", "area,2024,2025\nAyr,9,8\nEly,7,6\n", "header",
        {"true", "9 8; 7 6", "false", "2024 2025; 9 8; 7 6"});
    row("numbered rows", "a", "run;x\n1;9\n2;8\n3;7\n", "row_labels",
        {"true", "9; 8; 7", "false", "1 9; 2 8; 3 7"});
    row("a total", "values", "Ayr,9\nEly,8\nTotal,17\n", "footer", {"true", "9 8", "false", "9 8 17"});
    row("# 1", "values", "leg,x\n# 1,9\nlast,8\n", "comments", {"true", "8", "false", "9 8"});
    row("a lone half", "values", "0,5\n", "decimal", {"comma", "0.5", "point", "0 5"});
    row("thousands", "values", "1,234;5\n", "decimal", {"comma", "1.234 5", "point", "1234 5"});
    row("a run of bits", "payload", "1001 1101 0010 0110", "digits",
        {"bits", "1 0 0 1 1 1 0 1 0 0 1 0 0 1 1 0"});
    row("decimal bytes", "payload", "72, 101, 9", "digits", {"decimal", "4 8 6 5 0 9", "hex", "7 2 1 0 1 9"});
  }
  void two_likely_readings_need_a_setting() {
    QFETCH(QString, parameter);
    QFETCH(QByteArray, bytes);
    QFETCH(QString, setting);
    QFETCH(QStringList, readings);
    QCOMPARE(setting_asked_for(experiment_of(parameter), with_file(parameter.toStdString(), bytes)), setting);
    for (int i = 0; i < readings.size(); i += 2)
      QCOMPARE(text_of(read(parameter, bytes, setting + "=" + readings[i]).numbers), readings[i + 1]);
  }

  void a_damaged_file_is_refused() {
    for (const auto& [bytes, message] : std::vector<std::pair<const char*, const char*>>{
             {"%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 5\n", "promises 2 lines"},
             {"%%MatrixMarket matrix coordinate real general\n2 2 1\n0 1 5\n", "count from 1"},
             {"%%MatrixMarket matrix coordinate real general\n9999999 9999999 1\n1 1 5\n", "would not fit"},
             {"%%MatrixMarket matrix array real general\n1 1\n5\n6\n", "promises 1 line"},
             {"%%MatrixMarket matrix array complex general\n1 1\n5 6\n", "real or whole"},
             {"# name: a\n# type: scalar\n1\n# name: b\n# type: scalar\n2\n", "second variable"},
             {"Columns 1 through 2\n1 2\n3 4\nColumn 3\n5\n", "a part of it missing"},
             {"[[1, 2, ..., 9],\n [3, 4, ..., 9]]", "leaves numbers out"},
             {"int a[2][3] = {{1, 2}, {3, 4}};", "declares 2×3"},
             {"x,y\nAyr,1,2\nEly,3\n", "line 3 has 2 values"},
             {"cost,n\n$1.50,2\n$2.50,3\n", "\"$1.50\" is not a number"}})
      VERIFY_CONTAINS(refusal_of([&] { read("a", bytes); }), message);
    VERIFY_CONTAINS(refusal_of([&] { read("payload", "1 -1 -1 1 1 -1 1 1"); }), "as symbols do");
  }

  void a_typed_half_is_not_two_numbers() {
    for (const char* text : {"0,5", "-0,25", "1,05", "1,5 2,5"})
      QCOMPARE(setting_asked_for("reduce", {{"values", text}}), "decimal");
    QCOMPARE(answer("reduce", {{"values", "1,5 2,25"}, {"decimal", "comma"}}), "f64 3.75");
    QCOMPARE(answer("reduce", {{"values", "1,5"}}), "i32 6");
  }

  void a_setting_bears_only_on_the_file_that_is_in_doubt() {
    Settings settings = with_file("a", "0,1,2\n9,8,7\n", "header=true");
    settings["b"] = "@" + scratch_file("b", "5\n6\n7\n").toStdString();
    QCOMPARE(answer("gemm", settings), "f32 142");
  }

  void numbers_keep_their_precision() {
    QCOMPARE(answer("reduce", {{"values", "16777217,2"}}), "i32 16777219");
    QCOMPARE(answer("scan", {{"values", "2147483647,1,-5"}, {"mode", "inclusive"}}),
             "i64 2147483647 2147483648 2147483643");
    QCOMPARE(answer("reduce", {{"values", "4294967296,4294967296"}, {"op", "product"}}),
             "f64 1.8446744073709552e+19");
    QCOMPARE(answer("reduce", {{"values", "0.1234567891234"}}), "f64 0.1234567891234");
    QCOMPARE(answer("sort", with_file("values", npy_of<float>({2.5, 1}))), "f32 1 2.5");
    QCOMPARE(answer("sort", with_file("values", npy_of<std::uint32_t>({4000000000, 1}))), "u32 1 4000000000");
    QCOMPARE(answer("sort", with_file("values", npy_of<Index>({9007199254740993, 1}))),
             "i64 1 9007199254740993");
    QCOMPARE(answer("transpose", with_file("a", npy_of<double>({0.5, 1}))), "f64 0.5; 1");
    QCOMPARE(answer("transpose", {{"a", "16777217 0.1"}}), "f64 16777217; 0.1");
    QCOMPARE(answer("gemm", {{"a", "4097"}, {"b", "4097"}}), "f64 16785409");
    QCOMPARE(answer("gemm", {{"a", "0.5 2"}, {"b", "3; 0.25"}}), "f32 2");
    QCOMPARE(answer("reduce", {{"values", "16777217"}, {"type", "f32"}}), "f32 16777216");
  }

  void numbers_that_no_type_holds_are_refused() {
    for (const char* values :
         {"18446744073709551615,1", "9007199254740993,0.5", "9223372036854775807,9223372036854775807"})
      QCOMPARE(setting_asked_for("reduce", {{"values", values}}), "type");
    QCOMPARE(setting_asked_for("transpose", {{"a", "9007199254740993"}}), "type");
    QCOMPARE(answer("sort", {{"values", "9007199254740993,0.5"}, {"type", "f64"}}),
             "f64 0.5 9007199254740992");
  }

  void blocks_of_bits_give_the_codewords_of_their_hex() {
    // Two blocks of 30 bits, of which hex pads each to 32.
    const QByteArray bits =
        "101100111000111100001111100000"
        "010011000111000011110000011111";
    QByteArray in_columns;
    for (int i = 0; i < 30; ++i) in_columns += QByteArray(1, bits[i]) + ' ' + bits[30 + i] + '\n';
    const auto encoded = [this](const Settings& settings) {
      const Setup setup = setup_of("ldpc-encode", settings);
      return numbers_of(executor().run(setup, executor().target(setup, "cpu", {}), {}).arrays[1]);
    };
    const Numbers right = encoded(with_file("message", "b38f0f80 4c70f07c", "bg=2 zc=3"));
    QCOMPARE(encoded(with_file("message", bits, "bg=2 zc=3 digits=bits")), right);
    QCOMPARE(encoded(with_file("message", in_columns, "bg=2 zc=3")), right);
  }

  void a_file_is_parsed_once_while_it_is_in_use_and_unchanged() {
    const Settings settings = with_file("values", "5\n6\n");
    QThread::msleep(50);
    const Data first = setup_of("scan", settings).parameters.data("values");
    QCOMPARE(setup_of("sort", settings).parameters.data("values").numbers.data(), first.numbers.data());
    with_file("values", "7\n8\n");
    QThread::msleep(50);
    QCOMPARE(text_of(setup_of("scan", settings).parameters.data("values").numbers), "7 8");
  }
};

QTEST_GUILESS_MAIN(SavedNumbersTest)
#include "saved_numbers_test.moc"
