// Plays the lessons on the labs, as a class would.
#include <QLabel>
#include <QTextBrowser>

#include "compute/backends/backends.h"
#include "tests/support/rig.h"
#include "tests/support/window_driver.h"
#include "ui/lessons/classroom.h"

using namespace gx;
using namespace gx::test;

namespace {

/// What a step must say, by its title. These are worked out by hand, or read from resources/h200.csv.
struct Answer {
  QString words;
  /// The right choice, from 1. It is 0 where there is no question, or where live times decide.
  Index choice = 0;
};

const std::map<QString, Answer>& answers() {
  static const std::map<QString, Answer> known{
      {"A first call", {"We got [23 34; 31 46]", 2}},
      {"The sizes swap too", {"m is 4 and n is 2. The length of each sum, k, stays 3", 3}},
      {"Why not ask for a transpose?", {"holds [19 43 22 50]", 2}},
      {"Try to break it", {"Now B goes first, and the flags are N and N"}},
      {"From one row to the next", {"A's is 3 and B's is 4"}},
      {"Rows need not touch", {"[71 68 84 76; 51 50 63 35]", 1}},
      {"Where does the second row go?", {"[71 68 84 76 −1 −1 51 50 63 35 −1 −1]", 1}},
      {"Whose lda?", {"is our B, so its lda is 7 and its ldb is 5", 3}},
      {"Forgetting the padding", {"It is 65.", 2}},  // 5 · 1 + 3 · −1 + 7 · 9
      {"By columns, it turns round", {"It is 2:", 1}},
      {"Padding on purpose", {"counts 3,968 such waits"}},  // 31 for each of 128 warps
      {"What that column buys", {"2.09× as long"}},
      {"What is that worth?", {"11× as fast: 25.3 ms against 276 ms", 3}},
      {"Can we catch cuBLAS?", {"0.98× the speed", 3}},
      {"Raise the roof", {"737 TFLOP/s, and our best kernel 756"}},
      {"A sum as a tree", {"Three steps give 31"}},
      {"Why not just add atomically?", {"69× as long", 3}},
      {"A scan keeps every partial sum", {"[0 3 4 8 9 14 23 25]", 2}},
      {"When blocks do not talk", {"It is 8 at warp scope", 1}},
      {"Count the trips to memory", {"2.47× as long", 2}},
      {"Adding one", {"In f32 it is 16,777,216", 1}},
      {"Four numbers", {"we get 2."}},
      {"The same four, in another order", {"It is 0.", 1}},
      {"Integers do not care", {"It is 2.", 1}},
      {"Another kernel, another error", {"at most 0.000", 2}},
      {"The same kernel, twice", {"It gave the same bits", 1}},
      {"Buying digits", {"e−1"}},
      {"A greeting goes out", {"These 72 bits go out as 144"}},
      {"Making it fit", {"10 × 20 − 112 leaves 88 fillers", 3}},
      {"A long message", {"It takes 3.", 3}},
      {"Any rate from one code", {"1,376 bits at rate 0.75"}},
      {"In a hurry", {"With 2 iterations", 3}},
      {"More noise", {"256 of 256", 3}},
      {"Less noise", {"0 blocks are lost"}},
      {"Longer blocks", {"0 of 128", 3}},
      {"A block is lost", {"32 of 32 blocks are lost"}},
      {"Keep what you heard", {". 0 of 32", 3}},
      {"The same bits again", {"32 of 32", 1}},
      {"A missed first try", {"8 of 8", 2}},
      {"One option", {"10.45 and 5.574"}},
      {"A wilder share", {"put is worth 13.15 and the call 18.02", 3}},
      {"How exact is enough?", {"worth 10.49, and each 0.001 more adds a thousandth of its vega, 37.5"}},
      {"The bridge", {"11.5 GB/s", 1}},
      {"Pinned memory", {"4.79× as fast"}},
      {"Hiding the trip", {"2.91 ms, against 3.85 ms with one pinned copy"}},
      {"Faster than what?", {"35× as fast as our first attempt, and 1.25×", 2}},
      {"Is the difference real?", {"within noise"}}};
  return known;
}

void require_answer(const ui::Classroom& classroom, const Answer& answer, const QString& text,
                    const QByteArray& all) {
  // A GPU that is here takes the recording's place, so its figures differ, but not what they teach.
  const bool live = std::ranges::any_of(classroom.evidence().records, [](const SharedRecord& record) {
    return record->device.is_gpu && record->recording.empty();
  });
  const auto without_figures = [live](QString words) {
    static const QRegularExpression figure(R"([\d.,]+( ?[µmkMGT]?(s|B/s|FLOP/s)\b)?)");
    return live ? words.replace(figure, "#") : words;
  };
  QVERIFY2(without_figures(text).contains(without_figures(answer.words)), all);
  QVERIFY2(classroom.right_choice().value_or(-1) + 1 == answer.choice, all);
}

/// A chart that names its devices is the same whichever is chosen, so it is measured only once.
bool passes_over(WindowDriver& driver, const ui::Step& step, const std::string& backend) {
  if (backend == "cpu" || !step.chart || step.chart->devices.front() == ui::Chart::DeviceRole::chosen)
    return false;
  if (step.question) driver.click("next_step");
  driver.click("next_step");
  return true;
}

}  // namespace

class LessonsTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void every_step_runs_and_gives_its_answer() {
    SKIP_MISSING_BACKEND();
    WindowDriver driver(standard_backends(), backend(), "scan");
    const auto& classroom = driver.find<ui::Classroom>(nullptr);
    std::set<QString> answered;
    const QStringList paths = ui::shipped_lessons().mid(ui::course_lessons().size());
    QCOMPARE(paths.size(), 11);
    driver.window().open_file(paths.front());
    for (const QString& path : paths) {
      driver.wait_for_files();
      QVERIFY2(classroom.lesson() != nullptr && classroom.lesson()->file.path == path, qPrintable(path));
      const std::vector<ui::Step> steps = classroom.lesson()->steps;
      for (int index = 0; index < std::ssize(steps); ++index) {
        const ui::Step& step = steps[index];
        QCOMPARE(classroom.asking(), step.question.has_value());
        if (answers().contains(step.title)) answered.insert(step.title);
        if (passes_over(driver, step, backend())) continue;
        if (classroom.asking()) QTest::keyClick(&driver.window(), Qt::Key_1);
        WindowDriver::wait_until([&] { return !classroom.asking() && !classroom.running(); });

        const QString text = driver.find<QTextBrowser>("step_text").toPlainText().simplified();
        const QString source = driver.find<QLabel>("step_source").text();
        const QByteArray all = (step.title + ": " + text + " " + source).toUtf8();
        take_screenshot(driver.window(),
                        QString("%1-%2").arg(path.mid(10).section('-', 0, 0)).arg(index + 1));
        QVERIFY2(!text.contains(QRegularExpression(R"(\(line \d|[{}…])")), all);
        QVERIFY2(!step.runs() || source.contains(QRegularExpression(
                                     "Run just now|Measured just now|recording of an NVIDIA H200")),
                 all);
        const SharedResult& result = classroom.evidence().result;
        QVERIFY2(
            step.chart || !step.runs() ||
                result->record.device.backend() == DeviceId(step.is_simulated ? "sim" : backend()).backend(),
            all);
        QVERIFY2(
            step.chart || step.kernel == KernelChoice() || result->record.kernel.name == step.kernel.text(),
            all);
        const bool is_judged = step.question && !text.contains("?×");
        QVERIFY2(classroom.right_choice().has_value() == is_judged, all);
        QVERIFY2(!is_judged || text.startsWith(classroom.right_choice() == 0 ? "✓" : "✗"), all);
        if (const auto answer = answers().find(step.title); answer != answers().end())
          require_answer(classroom, answer->second, text, all);
        while (classroom.page().next_label == "Go on") driver.click("next_step");
        driver.click("next_step");
      }
    }
    QVERIFY(classroom.lesson() == nullptr);
    QCOMPARE(answered.size(), answers().size());
  }
};

QTEST_MAIN(LessonsTest)
#include "lessons_test.moc"
