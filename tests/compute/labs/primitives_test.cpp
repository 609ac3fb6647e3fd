#include <cmath>
#include <numeric>

#include "compute/core/contract.h"
#include "compute/labs/primitives/opencl/scan_decoupled_fallback.h"
#include "compute/labs/primitives/plain/histogram.h"
#include "compute/labs/primitives/plain/reduce.h"
#include "compute/labs/primitives/plain/scan.h"
#include "compute/labs/primitives/plain/sort.h"
#include "compute/labs/primitives/problem.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

class PrimitivesTest : public BackendTest {
  Q_OBJECT

  /// An exclusive sum starts each segment at zero, rises by the input, and would end at the segment's total.
  static bool steps_by_the_input(const Numbers& sums, const Numbers& input, const Numbers& totals,
                                 std::size_t segment) {
    for (std::size_t i = 0; i < input.size(); ++i) {
      const bool last = (i + 1) % segment == 0 || i + 1 == input.size();
      if ((i % segment == 0 && sums[i] != 0) ||
          sums[i] + input[i] != (last ? totals[i / segment] : sums[i + 1]))
        return false;
    }
    return true;
  }

  /// Whether each place that the device wrote is the sum of the places that the trace says fed it.
  static bool follows_its_links(const Result& result) {
    const Array& input = result.arrays[0];
    Array before = input;
    for (const TraceStep& step : result.trace) {
      std::map<Index, double> sums;
      for (const auto [from, to] : step.links)
        sums[to] += from >= 0 ? before.at(from) : (from == TraceStep::from_input ? input.at(to) : 0);
      if (!std::ranges::all_of(sums, [&](const auto& sum) { return step.state.at(sum.first) == sum.second; }))
        return false;
      before = step.state;
    }
    return !result.trace.empty();
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void known_answers_data() {
    QTest::addColumn<std::string>("experiment");
    QTest::addColumn<Settings>("settings");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char* row, const std::string& experiment, const Settings& settings,
                        const QString& expected) {
      QTest::newRow(row) << experiment << settings << expected;
    };
    const std::string eight = "1,2,3,4,5,6,7,8";
    add("exclusive sum", "scan", {{"values", eight}}, "0 1 3 6 10 15 21 28");
    add("inclusive sum", "scan", {{"values", eight}, {"mode", "inclusive"}, {"type", "i32"}},
        "1 3 6 10 15 21 28 36");
    add("exclusive min starts at infinity", "scan", {{"values", "4,2,3"}, {"op", "min"}, {"type", "f32"}},
        "inf 4 2");
    add("nan spreads", "scan", {{"values", "1,nan,5"}, {"op", "max"}, {"mode", "inclusive"}}, "1 nan nan");
    add("empty scan", "scan", {{"n", "0"}}, "");
    add("sum", "reduce", {{"values", eight}}, "36");
    add("product", "reduce", {{"values", eight}, {"op", "product"}, {"type", "i32"}}, "40320");
    add("i32 wraps", "reduce", {{"values", "2147483647,1"}, {"type", "i32"}}, "-2147483648");
    add("i64 keeps every digit", "reduce", {{"values", "9007199254740993,2"}, {"type", "i64"}},
        "9007199254740995");
    add("first maximum", "reduce", {{"values", "3,9,2,9"}, {"op", "argmax"}}, "1");
    add("empty product", "reduce", {{"n", "0"}, {"op", "product"}}, "1");
    add("empty blocks", "reduce", {{"n", "0"}, {"scope", "block"}}, "");
    add("a partial last warp", "reduce", {{"n", "70"}, {"distribution", "ones"}, {"scope", "warp"}},
        "32 32 6");
    add("items for each thread", "reduce",
        {{"n", "200"},
         {"distribution", "ones"},
         {"scope", "block"},
         {"block_size", "32"},
         {"items_per_thread", "3"}},
        "96 96 8");
    add("argmax counts from the start", "reduce",
        {{"n", "70"}, {"distribution", "ramp"}, {"scope", "warp"}, {"op", "argmax"}}, "31 63 69");
    add("the first nan is the maximum", "reduce", {{"values", "inf,nan,nan"}, {"op", "argmax"}}, "1");
    add("-0 ties with 0", "reduce", {{"values", "-1,-0,0"}, {"op", "argmax"}}, "1");
    add("opposite infinities", "reduce", {{"values", "inf,-inf"}}, "nan");
    add("special floats sort", "sort", {{"values", "nan,0,inf,-0,-1,-inf,0"}}, "-inf -1 0 -0 0 inf nan");
    add("descending is stable too", "sort",
        {{"values", "0,nan,-0,2"}, {"order", "descending"}, {"type", "f64"}}, "nan 2 0 -0");
    add("signed keys", "sort", {{"values", "3,-9007199254740993,-1"}, {"type", "i64"}},
        "-9007199254740993 -1 3");
    add("unsigned keys", "sort", {{"values", "4294967295,0,2147483648"}, {"type", "u32"}, {"scope", "warp"}},
        "0 2147483648 4294967295");
    add("an initial sum", "reduce", {{"values", eight}, {"initial", "100"}}, "136");
    add("only the initial value", "reduce", {{"n", "0"}, {"op", "min"}, {"initial", "7"}}, "7");
    add("each warp has the initial value", "reduce",
        {{"n", "40"}, {"distribution", "ones"}, {"scope", "warp"}, {"initial", "-2"}}, "30 6");
    add("an initial value widens the type", "reduce", {{"values", "1,2"}, {"initial", "2147483647"}},
        "2147483650");
    add("an initial fraction", "reduce", {{"values", "1,2"}, {"initial", "0.5"}}, "3.5");
    add("an exclusive scan starts with it", "scan", {{"values", "1,2,3"}, {"initial", "10"}}, "10 11 13");
    add("an inclusive scan takes it in", "scan",
        {{"values", "1,7,3"}, {"initial", "5"}, {"op", "max"}, {"mode", "inclusive"}}, "5 7 7");
    add("overflow", "reduce", {{"values", "3e38,3e38"}, {"type", "f32"}}, "inf");

    const auto add_histogram = [&](const char* row, const char* values, Settings settings,
                                   const char* counts) {
      settings.insert({"values", values});
      add(row, "histogram", settings, counts);
    };
    add_histogram("upper is not included", "-1,0,1,2,7,8,9", {{"bins", "4"}, {"lower", "0"}, {"upper", "8"}},
                  "2 1 0 1");
    add_histogram("edges between integers", "0,1,2,3,4,5,6,7,8,9", {{"bins", "3"}}, "4 3 3");
    add_histogram("limits between integers", "0,1,1,2", {{"bins", "2"}, {"lower", "0.5"}, {"upper", "2.5"}},
                  "2 1");
    add_histogram("no bin for nan", "nan,inf,-inf,-0,0.5", {{"bins", "2"}, {"lower", "0"}, {"upper", "1"}},
                  "1 1");
    add_histogram("the whole of u32", "0,2147483647,2147483648,4294967295", {{"bins", "2"}, {"type", "u32"}},
                  "2 2");
    add_histogram("beyond a double's digits", "9007199254740995,9007199254740996",
                  {{"bins", "2"}, {"lower", "9007199254740992"}, {"upper", "9007199254741000"}}, "1 1");
    for (const std::string type : {"f32", "f64"}) {
      add_histogram((type + " decimals on their edges").c_str(), "-0.3,-0.2,-0.1,0,0.1",
                    {{"bins", "4"}, {"lower", "-0.3"}, {"upper", "0.1"}, {"type", type}}, "1 1 1 1");
      add_histogram((type + " just short of an edge").c_str(), "-1e-30,0.99999994",
                    {{"bins", "2"}, {"lower", "-1"}, {"upper", "1"}, {"type", type}}, "1 1");
      add_histogram((type + " a guess that falls short").c_str(), "41,49,82,98",
                    {{"bins", "2"}, {"lower", "0"}, {"upper", type == "f32" ? "82" : "98"}, {"type", type}},
                    type == "f32" ? "0 2" : "1 2");
      add_histogram((type + " own limits take in all").c_str(), "0.3,0.7,0.45",
                    {{"bins", "1"}, {"type", type}}, "3");
    }
    add("empty histogram", "histogram", {{"n", "0"}, {"bins", "3"}}, "0 0 0");
    add("all in one bin", "histogram", {{"n", "70001"}, {"distribution", "ones"}, {"bins", "2"}}, "70001 0");
  }
  void known_answers() {
    QFETCH(std::string, experiment);
    QFETCH(Settings, settings);
    QFETCH(QString, expected);
    for (const Result& result : run_all(experiment, settings)) {
      QStringList actual;
      for (Index i = 0; i < result.arrays[1].size(); ++i) actual << result.arrays[1].text_at(i).c_str();
      QCOMPARE(actual.join(' '), expected);
      VERIFY_PASSED(result);
    }
  }

  // Their rounding errors pile up instead of cancelling, and a sound kernel must still pass.
  void structured_floats_pass() {
    for (const char* experiment : {"reduce", "scan"}) {
      for (const char* distribution : {"ramp", "ones", "digits", "normal"}) {
        for (const Result& result : run_all(experiment, {{"n", "3000001"}, {"distribution", distribution}}))
          VERIFY_PASSED(result);
      }
    }
  }

  void equal_keys_keep_their_order() {
    for (const char* scope : {"device", "block", "warp"}) {
      for (const auto& [order, indices] :
           {std::pair{"ascending", Numbers{1, 3, 0, 2, 4}}, {"descending", Numbers{0, 2, 4, 1, 3}}}) {
        for (const Result& result : run_all(
                 "sort", {{"values", "7,2,7,2,7"}, {"pairs", "true"}, {"order", order}, {"scope", scope}})) {
          QCOMPARE(output_of(result, "indices"), indices);
        }
      }
    }
  }

  void a_payload_moves_with_its_key() {
    for (const char* scope : {"device", "block", "warp"}) {
      for (const Result& result :
           run_all("sort", {{"values", "7,2,7,1"}, {"payload", "0.1,0.2,0.3,0.4"}, {"scope", scope}})) {
        QCOMPARE(output_of(result, "payload"), (Numbers{0.4, 0.2, 0.1, 0.3}));
        QCOMPARE(result.setup.parameters.data("values").reading.type, "i32");
        QCOMPARE(result.setup.parameters.data("payload").reading.type, "f64");
        VERIFY_PASSED(result);
      }
    }
  }

  void a_wrong_payload_or_count_fails() {
    const auto fault = [&](const Setup& setup, std::size_t slot) {
      const Target target = executor().target(setup, backend(), {});
      const Kernel wrong =
          damaged(*target.kernel, Moment::after, slot, [](Array& output) { set_element(output, 1, 99); });
      return QString::fromStdString(executor().run(setup, {target.device, &wrong}, {}).record.verdict.fault);
    };
    VERIFY_CONTAINS(fault(setup_of("sort", {{"values", "2,1"}, {"payload", "5,6"}}),
                          primitives::SortProblem::payload_output),
                    "payload 1 is 99 and should be 5");
    VERIFY_CONTAINS(fault(setup_of("histogram", {{"values", "1,2,2"}, {"bins", "2"}}), 1),
                    "bin 1 is 99 and should be 2");
  }

  // A few keys can come through an unstable network in order by luck.
  void many_equal_keys_keep_their_order() {
    for (const Result& result :
         run_all("sort", {{"n", "300"}, {"distribution", "digits"}, {"pairs", "true"}})) {
      const Array& keys = result.arrays[0];
      const auto by_key = [&](double i, double j) {
        return keys.at(std::lround(i)) < keys.at(std::lround(j));
      };
      Numbers positions(keys.size());
      std::iota(positions.begin(), positions.end(), 0);
      QCOMPARE(output_of(result, "indices"), primitives::plain::sort(positions, positions.size(), by_key));
    }
  }

  void arrays_that_take_the_long_tiles_are_right() {
    if (backend() != "cuda") QSKIP("only CUDA's tiles grow with the array");
    for (const char* type : {"i32", "f32", "i64", "f64"}) {
      for (const char* pairs : {"false", "true"})
        VERIFY_PASSED(run(
            "sort", {{"n", "2^20+77"}, {"type", type}, {"pairs", pairs}, {"order", "descending"}}, "tuned"));
      for (const char* op : {"sum", "product", "min", "max"})
        VERIFY_PASSED(run("scan", {{"n", "2^22+77"}, {"type", type}, {"op", op}}, "tuned"));
    }
  }

  // CUDA's radix sort takes a shortcut that cannot tell whether it kept these in order.
  void zeros_of_both_signs_keep_their_order_among_many_keys() {
    const Random random(1, 2);
    const Index count = backend() == "cuda" ? 600'001 : 5001;  // enough for its long tiles
    std::string values;
    std::vector<bool> signs;
    for (Index i = 0; i < count; ++i) {
      const double value = std::array{0.0, -0.0, 1 + random.unit(i)}.at(random.bits(i + count) % 3);
      values += std::to_string(value) + " ";
      if (value == 0) signs.push_back(std::signbit(value));
    }
    for (const auto& [type, order] : {std::pair{"f32", "descending"}, {"f64", "ascending"}}) {
      for (const Result& result : run_all("sort", {{"values", values}, {"type", type}, {"order", order}})) {
        VERIFY_PASSED(result);
        std::vector<bool> sorted_signs;
        for (const double value : output_of(result, "result")) {
          if (value == 0) sorted_signs.push_back(std::signbit(value));
        }
        QVERIFY(sorted_signs == signs);
      }
    }
  }

  void a_long_product_of_digits_stays_finite() {
    for (const Result& result :
         run_all("scan", {{"n", "2^16"}, {"op", "product"}, {"distribution", "digits"}})) {
      VERIFY_PASSED(result);
      QVERIFY(std::isnormal(output_of(result, "result").back()));  // the reference could overflow too
    }
  }

  // Properties that tie the three experiments together, and so hold the reference to account as well.
  void seeded_properties() {
    for (Index seed = 0; seed < 24; ++seed) {
      const auto pick = [random = Random(seed, 9)](Index draw, std::vector<std::string> choices) {
        return choices[random.bits(draw) % choices.size()];
      };
      const Settings settings{{"seed", std::to_string(seed)},
                              {"n", std::to_string(1 + Random(seed, 8).bits(0) % 9000)},
                              {"type", "i32"},
                              {"distribution", pick(0, {"digits", "normal"})},
                              {"scope", pick(1, {"device", "block", "warp"})},
                              {"block_size", pick(2, {"32", "128", "256"})},
                              {"items_per_thread", pick(3, {"1", "2", "5", "16"})}};
      const Result reference_run = run("reduce", settings);
      const Numbers input = numbers_of(reference_run.arrays[0]);
      const Numbers totals = output_of(reference_run, "result");
      const auto segment =
          static_cast<std::size_t>(reference_run.problem<primitives::ArrayProblem>().segment());
      for (const Result& reduced : run_all("reduce", settings))
        QCOMPARE(output_of(reduced, "result"), totals);
      for (const Result& scanned : run_all("scan", settings))
        QVERIFY(steps_by_the_input(output_of(scanned, "result"), input, totals, segment));
      Numbers sorted = input;
      for (std::size_t i = 0; i < sorted.size(); i += segment)
        std::ranges::sort(std::span(sorted).subspan(i, std::min(segment, sorted.size() - i)));
      for (const Result& result : run_all("sort", settings)) QCOMPARE(output_of(result, "result"), sorted);
    }
  }

  // The definitions that the Source tab shows beside a kernel. Segments of 96 are no power of two.
  void kernels_agree_with_the_plain_definitions() {
    namespace plain = primitives::plain;
    const auto expect = [&](const char* experiment, Settings settings, const Settings& more,
                            const Numbers& expected) {
      settings.insert(more.begin(), more.end());
      for (const Result& result : run_all(experiment, settings))
        QCOMPARE(output_of(result, "result"), expected);
    };
    const auto larger = [](double a, double b) { return std::max(a, b); };
    for (const auto& [scope, segment] : {std::pair{"device", 1001U}, {"warp", 96U}}) {
      const Settings settings{{"n", "1001"},
                              {"type", "i32"},
                              {"distribution", "normal"},
                              {"scope", scope},
                              {"items_per_thread", "3"}};
      const Numbers input = numbers_of(run("reduce", settings).arrays[0]);
      expect("reduce", settings, {}, plain::reduce(input, segment));
      expect("reduce", settings, {{"op", "max"}}, plain::reduce(input, segment, -HUGE_VAL, larger));
      expect("scan", settings, {}, plain::scan(input, segment, false));
      expect("scan", settings, {{"op", "max"}, {"mode", "inclusive"}},
             plain::scan(input, segment, true, -HUGE_VAL, larger));
      expect("sort", settings, {}, plain::sort(input, segment));
      expect("sort", settings, {{"order", "descending"}}, plain::sort(input, segment, std::greater()));
    }
  }

  // With more bins than a block keeps in shared memory.
  void a_histogram_agrees_with_the_plain_definition() {
    Numbers edges(5001);
    std::iota(edges.begin(), edges.end(), -3500);
    for (const Result& result : run_all("histogram", {{"n", "1001"},
                                                      {"type", "i32"},
                                                      {"distribution", "normal"},
                                                      {"bins", "5000"},
                                                      {"lower", "-3500"},
                                                      {"upper", "1500"}})) {
      QCOMPARE(output_of(result, "edges"), edges);
      QCOMPARE(output_of(result, "result"),
               (primitives::plain::histogram<double, double>(numbers_of(result.arrays[0]), edges)));
    }
  }

  void bad_settings_name_their_cause() {
    const auto refusal = [](const char* experiment, const Settings& settings) {
      return refusal_of([&] { setup_of(experiment, settings); });
    };
    QCOMPARE(refusal("histogram", {{"lower", "3"}, {"upper", "3"}}), "lower=3 must be less than upper=3");
    VERIFY_CONTAINS(refusal("histogram", {{"values", "1,2"}, {"lower", "5"}}), "upper=3; give both");
    VERIFY_CONTAINS(refusal("histogram", {{"type", "i64"}, {"upper", "1e19"}}),
                    "upper cannot be 1e+19 for integers");
    VERIFY_CONTAINS(refusal("reduce", {{"op", "argmax"}, {"initial", "1"}}), "leave initial out");
    VERIFY_CONTAINS(refusal("scan", {{"type", "u32"}, {"initial", "-1"}}), "initial is -1, but u32 holds");
    VERIFY_CONTAINS(refusal("scan", {{"type", "i64"}, {"initial", "9007199254740993"}}), "last digits");
    VERIFY_CONTAINS(refusal("sort", {{"values", "1,2,3"}, {"payload", "1,2"}}),
                    "payload has 2 numbers, but values has 3");
    VERIFY_CONTAINS(refusal("sort", {{"payload", "1,2"}, {"pairs", "false"}}), "needs pairs=true");
    const Setup setup = setup_of("scan", {{"initial", "1"}});
    VERIFY_CONTAINS(setup.experiment->contract->call(*setup.problem).refusal.c_str(),
                    "takes no initial value");
  }

  // Its partial results are not plain values, so the first, a middle and the last level are each another
  // kernel.
  void argmax_passes_through_three_levels() {
    for (const Result& result :
         run_all("reduce", {{"n", "1500"}, {"distribution", "ramp"}, {"op", "argmax"}, {"block_size", "32"}}))
      QCOMPARE(output_of(result, "result"), Numbers{1499});
  }

  void a_trace_names_its_passes() {
    const auto labels = [&](const char* experiment, const char* kernel, Settings settings) {
      settings.insert({"n", "4"});
      const Result result = run(experiment, settings, kernel);
      QStringList names;
      for (const TraceStep& step : result.trace) names << step.label.c_str();
      return names.join("; ");
    };
    QCOMPARE(labels("scan", "hillis-steele", {}), "stride 1; stride 2; shift right");
    QCOMPARE(labels("scan", "blelloch", {{"mode", "inclusive"}}),
             "up, stride 1; up, stride 2; clear the root; down, stride 2; down, stride 1; add own input");
    QCOMPARE(labels("reduce", "tree", {{"initial", "5"}}), "stride 2; stride 1; take in 5");
    QCOMPARE(labels("sort", "bitonic", {}), "mirror in 2s; mirror in 4s; stride 1");
  }

  void a_trace_counts_the_textbook_work_data() {
    QTest::addColumn<std::string>("experiment");
    QTest::addColumn<std::string>("kernel");
    QTest::addColumn<Index>("work");
    QTest::addColumn<int>("depth");
    QTest::newRow("n - 1") << std::string("reduce") << std::string("tree") << Index{15} << 4;
    QTest::newRow("n log n - n + 1") << std::string("scan") << std::string("hillis-steele") << Index{49} << 4;
    QTest::newRow("2n - 2") << std::string("scan") << std::string("blelloch") << Index{30} << 8;
    QTest::newRow("n/2 for each pass") << std::string("sort") << std::string("bitonic") << Index{80} << 10;
  }
  void a_trace_counts_the_textbook_work() {
    QFETCH(std::string, experiment);
    QFETCH(std::string, kernel);
    const Result result = run(experiment, {{"n", "16"}, {"type", "i32"}}, kernel);
    Index work = 0;
    for (const TraceStep& step : result.trace) work += step.operations;
    QTEST(work, "work");
    QTEST(static_cast<int>(std::ranges::count_if(result.trace, &TraceStep::operations)), "depth");
    QCOMPARE(result.trace.back().state.at(0), output_of(result, "result").at(0));
  }

  void each_traced_state_follows_from_its_links() {
    const std::vector<Settings> shapes{{{"n", "13"}},
                                       {{"n", "50"}, {"block_size", "32"}},
                                       {{"n", "45"}, {"scope", "warp"}},
                                       {{"n", "64"}, {"scope", "warp"}, {"items_per_thread", "2"}}};
    for (Settings settings : shapes) {
      settings.insert({{"type", "i32"}, {"distribution", "digits"}});
      QVERIFY(follows_its_links(run("reduce", settings, "tree")));
      QVERIFY(follows_its_links(run("sort", settings, "bitonic")));
      for (const char* mode : {"exclusive", "inclusive"}) {
        settings["mode"] = mode;
        for (const char* kernel : {"hillis-steele", "blelloch"})
          QVERIFY(follows_its_links(run("scan", settings, kernel)));
      }
    }
  }

  void drift_is_the_error_against_the_exact_sum() {
    const Result result =
        run("scan", {{"values", "16777216,1"}, {"mode", "inclusive"}, {"type", "f32"}}, "hillis-steele");
    const Drift drift = result.drift.value_or(Drift{.changed_in_rerun = -1});
    QCOMPARE(numbers_of(drift.errors), (Numbers{0, -1}));
    QCOMPARE(drift.changed_in_rerun, 0);
    QVERIFY(!run("scan", {{"type", "i32"}}).drift);
  }

  void a_kernel_that_does_not_repeat_is_noticed() {
    const Setup setup = setup_of("scan", {{"n", "100"}});
    const Target target = executor().target(setup, backend(), {});
    int launches = 0;
    const Kernel varying =
        damaged(*target.kernel, Moment::after, 1, [&](Array& sums) { set_element(sums, 50, ++launches); });
    QCOMPARE(executor()
                 .run(setup, {target.device, &varying}, {.for_views = true, .with_drift = true})
                 .drift.value_or(Drift())
                 .changed_in_rerun,
             1);
  }

  void our_fastest_scan_needs_little_scratch() {
    QVERIFY(run("scan", {{"n", "2^22"}, {"type", "i32"}}, "tuned").record.scratch_bytes < (4 << 22) / 1000);
  }

  // There are more tiles than the device runs at once, so the first groups need some that cannot start yet.
  void a_scan_totals_the_tiles_that_never_come() {
    if (backend() != "opencl") QSKIP("the rung is OpenCL's");
    const Index count = Index{device().info().compute_units} * 100001;
    for (const auto& [type, op] : {std::pair{"f32", "sum"}, {"i64", "sum"}, {"i32", "product"}}) {
      const Setup setup = setup_of("scan", {{"n", std::to_string(count)}, {"type", type}, {"op", op}});
      const Target target = executor().target(setup, backend(), "decoupled-fallback");
      const Kernel backwards{target.kernel->info, primitives::backwards_decoupled_fallback().prepare};
      const Result result = executor().run(setup, {target.device, &backwards}, {});
      VERIFY_PASSED(result);
    }
  }

  void a_trace_holds_the_state_after_each_pass() {
    const Result result = run("scan", {{"values", "1,2,3,4,5"}}, "hillis-steele");
    QCOMPARE(result.trace.size(), 4U);
    QCOMPARE(numbers_of(result.trace[0].state), (Numbers{1, 3, 5, 7, 9}));
    QCOMPARE(numbers_of(result.trace[1].state), (Numbers{1, 3, 6, 10, 14}));
    QCOMPARE(numbers_of(result.trace[2].state), (Numbers{1, 3, 6, 10, 15}));
    QCOMPARE(numbers_of(result.trace[3].state), (Numbers{0, 1, 3, 6, 10}));
    const Result warps =
        run("reduce", {{"n", "40"}, {"distribution", "ones"}, {"scope", "warp"}, {"initial", "5"}}, "tree");
    QCOMPARE(warps.trace.back().state.at(32), 13);
    QVERIFY(run("scan", {{"n", "65"}}, "hillis-steele").trace.empty());
  }
};

QTEST_GUILESS_MAIN(PrimitivesTest)
#include "primitives_test.moc"
