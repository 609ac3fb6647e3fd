// Mutates good files. A reader may take the result or refuse it, but must do nothing else.
#include <random>

#include "compute/exercises/exercise.h"
#include "compute/io/data/npy.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/timings/timing_csv.h"
#include "compute/io/timings/timing_files.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "ui/files/workspace.h"
#include "ui/labs/views.h"

using namespace gx;
using namespace gx::test;

namespace {

using Read = std::function<void(const std::string&)>;

std::string mutated(std::string text, std::mt19937& random) {
  static const std::vector<std::string> pieces{",",
                                               ";",
                                               "\t",
                                               "\n",
                                               "\r",
                                               " ",
                                               "\"",
                                               "'",
                                               "[",
                                               "]",
                                               "{",
                                               "}",
                                               "(",
                                               ".",
                                               "-",
                                               "%",
                                               "^",
                                               "=",
                                               ":",
                                               "#",
                                               "e",
                                               "0",
                                               "..",
                                               "9223372036854775807",
                                               "1e308",
                                               "nan",
                                               "\xFF\xFE",
                                               "−",
                                               "## ",
                                               "---",
                                               std::string(1, '\0')};
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t place = random() % (text.size() + 1);
    const std::string piece = random() % 4 == 0 ? text.substr(random() % (text.size() + 1), random() % 30)
                                                : pieces[random() % pieces.size()];
    text.replace(place, random() % 16 == 0 ? random() % 200 : random() % 3, random() % 4 == 0 ? "" : piece);
  }
  return text;
}

Read file_for(const char* experiment, const char* parameter) {
  return [=](const std::string& bytes) {
    setup_of(experiment,
             {{parameter, "@" + scratch_file("input", QByteArray::fromStdString(bytes)).toStdString()}});
  };
}

}  // namespace

class FuzzTest : public QObject {
  Q_OBJECT

 private slots:
  void a_reader_takes_or_refuses_data() {
    QTest::addColumn<std::string>("sample");
    QTest::addColumn<Read>("read");
    const auto row = [](const char* name, const std::string& sample, const Read& read) {
      QTest::newRow(name) << sample << read;
    };
    row("matrix", "Title\n\n;x;y\n0;1.234,5;\"2\"\n1;-3e2;4%\n", file_for("transpose", "a"));
    row("printout", "array([[1.5, 2],\n [3, 4]], dtype=float32)", file_for("transpose", "a"));
    row("table", "name,S,K,T,r,price,side\n\"a,b\",100,90,1,5%,17,call\n",
        file_for("implied-vol", "options"));
    row("chain",
        "X,Last: 99\n\"Date: May 1, 2025\"\nexpiry,Calls,Bid,Ask,K,r (%),Puts,Bid,Ask\n"
        "1JUL25,X250701C00090000,9,11,90,4,X250701P00090000,1,2\n",
        file_for("implied-vol", "options"));
    row("Matrix Market", "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 5\n2 1 6\n",
        file_for("transpose", "a"));
    row("Octave", "# name: m\n# type: int32 matrix\n# ndims: 2\n 1 2\n 5\n 6\n", file_for("transpose", "a"));
    row("MATLAB", "A =\n 1.0e+03 *\nColumns 1 through 2\n1 2\n3 4\nColumn 3\n5\n6\n",
        file_for("transpose", "a"));
    row("C", "float a[2][2] = {1.f, 2, /* x */ 3, 4};", file_for("transpose", "a"));
    row("bits", "bit\n1\n0\n1\n1\n0\n0\n1\n-1\n", file_for("ldpc-transport", "payload"));
    row("hex", "0x4c a5:64\n508050", file_for("ldpc-transport", "payload"));
    row("curves", "curve,snr,bler,blocks\na,1,0.5,16\na,2,1e-3,9000\n", file_for("ldpc-receive", "overlay"));
    row("npy", npy_header(Array::of<float>({1, 2}).reshaped({2, 1})) + "12345678",
        file_for("scan", "values"));
    row("number", "2^10+1", [](const std::string& text) { setup_of("scan", {{"n", text}}); });
    row("sweep", "n=2^10..2^13:x2,7..9:1",
        [](const std::string& text) { parse_sweep(find_experiment(all_experiments(), "scan"), text); });
    row("timings", timing_csv({shared(made_up("cpu", "kernel", 8, 1.5))}),
        [](const std::string& bytes) { timing_csv(read_timing_csv(bytes, "fuzz")); });
    const auto read_any_timings = [](const std::string& bytes) { read_timings(bytes, "fuzz"); };
    row("nvbench",
        "Benchmark,Device,T,Skipped,Samples,GPU Time (sec),Noise,N\na,0,p<i, "
        "f>,No,9,1e-6,0.1,\nb,1,,Yes,,,,2\n",
        read_any_timings);
    row("google",
        "name,iterations,real_time,time_unit\nA/8/k:2,9,1.5,us\nB/8_mean,2,3,ns\nB/8_stddev,2,1,ns\n",
        read_any_timings);
    row("timing json",
        "{\"benchmarks\": [{\"name\": \"a\", \"states\": [{\"device\": 0, \"summaries\": "
        "[{\"tag\": \"nv/cold/time/gpu/mean\", \"data\": [{\"name\": \"value\", \"value\": 1}]}]}]}]}",
        read_any_timings);
    row("workspace", contents_of(QFINDTESTDATA("fixtures/workspace-1.gxw")).toStdString(),
        [](const std::string& bytes) {
          ui::read_workspace(QByteArray::fromStdString(bytes), all_experiments());
        });
    row("exercise", exercise_text("sparse-product").value_or(""),
        [](const std::string& text) { parse_exercise(text); });
    row("lesson", ui::load_lesson_file(ui::shipped_lessons().last()).text.toStdString(),
        [](const std::string& text) {
          ui::read_lesson({"", ui::qt(text)}, all_experiments(), ui::views_of);
        });
  }
  void a_reader_takes_or_refuses() {
    QFETCH(std::string, sample);
    QFETCH(Read, read);
    QCOMPARE(refusal_of([&] { read(sample); }), "");
    const int rounds = std::max(2000, qEnvironmentVariableIntValue("FUZZ_ROUNDS"));
    std::mt19937 random(rounds);
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
      const std::string text = mutated(sample, random);
      try {
        refused += refusal_of([&] { read(text); }).isEmpty() ? 0 : 1;
      } catch (const std::exception& error) {
        QFAIL(error.what() + (" for " + QByteArray::fromStdString(text).toPercentEncoding()));
      }
    }
    QVERIFY(refused > 0 && refused < rounds);
  }
};

QTEST_GUILESS_MAIN(FuzzTest)
#include "fuzz_test.moc"
