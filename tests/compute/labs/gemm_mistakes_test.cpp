#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/labs/gemm/diagnosis.h"
#include "tests/support/gemm_example.h"

using namespace gx;
using namespace gx::test;

class GemmMistakesTest : public BackendTest {
  Q_OBJECT

  static QString diagnosis_of(const Result& result) {
    return gemm::diagnose(result.problem<gemm::GemmProblem>()).text().c_str();
  }
  static Settings square(Settings changes) {
    changes.insert({{"a", "1 2; 3 4"}, {"b", "5 6; 7 8"}});
    return changes;
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void unswapped_operands_scramble_the_example() {
    for (const Result& result : run_all("gemm", gemm_example({{"mistake", "unswapped"}}))) {
      QCOMPARE(result.problem<gemm::GemmProblem>().call,
               (gemm::BlasCall{false, false, false, 2, 4, 3, 2, 3, 2}));
      QCOMPARE(output_of(result, "memory"), (Numbers{40, 48, 7, 31, 73, 105, 83, 101}));
      VERIFY_PASSED(result);
      VERIFY_CONTAINS(result.record.verdict.summary().c_str(), "as issued");
      VERIFY_CONTAINS(diagnosis_of(result), "steps by 2 through A, whose rows lie 3 apart");
    }
  }

  void a_square_shape_gives_another_product_data() {
    QTest::addColumn<Settings>("settings");
    QTest::addColumn<Numbers>("c");
    QTest::addColumn<QString>("diagnosis");
    QTest::newRow("unswapped") << Settings{{"mistake", "unswapped"}} << Numbers{23, 34, 31, 46}
                               << "This is B · A.";
    QTest::newRow("misread") << Settings{{"mistake", "c-misread"}} << Numbers{19, 43, 22, 50}
                             << "This is Cᵀ.";
    QTest::newRow("one op") << Settings{{"call_transb", "t"}} << Numbers{26, 30, 38, 44} << "This is Aᵀ · B.";
    QTest::newRow("m and n") << Settings{{"mistake", "m-n-exchanged"}} << Numbers{19, 22, 43, 50}
                             << "A square C hides";
    QTest::newRow("ld") << Settings{{"mistake", "wrong-ld"}} << Numbers{19, 22, 43, 50} << "A square A hides";
    QTest::newRow("misread onto c") << Settings{{"mistake", "c-misread"}, {"beta", "1"}, {"c", "0 1; 0 0"}}
                                    << Numbers{19, 44, 22, 50} << "The product in this is (A · B)ᵀ.";
    QTest::newRow("undone") << Settings{{"mistake", "unswapped"}, {"call_first", "b"}}
                            << Numbers{19, 22, 43, 50} << "an edited argument undoes it";
    QTest::newRow("short k") << Settings{{"call_k", "1"}} << Numbers{5, 6, 15, 18}
                             << "only a 2×1 corner of A";
  }
  void a_square_shape_gives_another_product() {
    QFETCH(Settings, settings);
    QFETCH(Numbers, c);
    QFETCH(QString, diagnosis);
    const Result result = run("gemm", square(settings));
    QCOMPARE(output_of(result, "c"), c);
    VERIFY_CONTAINS(diagnosis_of(result), diagnosis);
    VERIFY_PASSED(result);
  }

  void each_mistake_has_a_preset_that_runs_and_goes_wrong() {
    const Experiment& experiment = find_experiment(all_experiments(), "gemm");
    std::vector<std::string> unseen = find_parameter(experiment, "mistake").choices;
    for (const Preset& preset : experiment.presets) {
      if (!preset.settings.contains("mistake")) continue;
      Settings right = preset.settings;
      std::erase(unseen, std::exchange(right["mistake"], "none"));
      const Result result = run("gemm", preset.settings);
      VERIFY_PASSED(result);
      QVERIFY(output_of(result, "c") != output_of(run("gemm", right), "c"));
    }
    QCOMPARE(unseen, std::vector<std::string>{"none"});
  }

  // Whatever is let through must stay in its buffers, and be called right exactly when it is.
  void any_edit_is_refused_or_diagnosed_truly() {
    const Settings base{{"m", "3"},   {"n", "2"},   {"k", "3"},     {"lda", "4"},
                        {"ldb", "3"}, {"ldc", "3"}, {"type", "f64"}};
    const Numbers right = output_of(run("gemm", base), "c");
    const Random random(7, 0);
    Index draws = 0;
    int launched = 0;
    for (int attempt = 0; attempt < 600; ++attempt) {
      Settings settings = base;
      for (const char* size : {"call_m", "call_n", "call_k", "call_lda", "call_ldb", "call_ldc"}) {
        if (random.unit(++draws) < 0.25) settings[size] = std::to_string(1 + random.bits(++draws) % 5);
      }
      for (const auto& [name, word] :
           {std::pair{"call_first", "a"}, {"call_transa", "t"}, {"call_transb", "t"}}) {
        if (random.unit(++draws) < 0.3) settings[name] = word;
      }
      if (refusal_of([&] { setup_of("gemm", settings); }).contains("was not launched")) continue;
      ++launched;
      const Result result = run("gemm", settings);
      VERIFY_PASSED(result);
      const bool same = std::ranges::equal(output_of(result, "c"), right,
                                           [](double x, double y) { return std::abs(x - y) < 1e-12; });
      const gemm::Diagnosis diagnosis = gemm::diagnose(result.problem<gemm::GemmProblem>());
      // A call that also writes into C's padding is wrong, though C itself looks right.
      QVERIFY2(diagnosis.right == same || diagnosis.reason.find("writes past") != std::string::npos,
               to_text(settings).c_str());
    }
    QVERIFY(launched > 100 && launched < 500);
  }
};

QTEST_GUILESS_MAIN(GemmMistakesTest)
#include "gemm_mistakes_test.moc"
