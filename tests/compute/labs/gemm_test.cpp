#include "compute/labs/gemm/plain/gemm.h"

#include <cmath>

#include "compute/core/host_memory.h"
#include "compute/labs/gemm/library.h"
#include "tests/support/gemm_example.h"

using namespace gx;
using namespace gx::test;

/// It does nothing but count the waits for it.
class IdleDevice : public Device {
 public:
  using Device::Device;

  Buffer allocate(Index bytes) override { return allocate_on_host(bytes); }
  void upload(const Buffer& /*target*/, const void* /*source*/, Index /*bytes*/) override {}
  void download(void* /*target*/, const Buffer& /*source*/, Index /*bytes*/) override {}
  void fill(const Buffer& /*target*/, std::uint8_t /*byte*/) override {}
  double time(const std::function<void()>& /*enqueue*/) override { return 0; }
  void synchronize() override { ++waits; }

  int waits = 0;
};

using Powers = int (*)(int line, int k);
Q_DECLARE_METATYPE(Powers)

class GemmTest : public BackendTest {
  Q_OBJECT

  /// Bits 0 to 2 make A, B and C column-major, and bits 3 and 4 transpose A and B.
  static Settings mixed(int mix, Settings settings) {
    const auto layout = [mix](int bit) { return (mix & bit) != 0 ? "column" : "row"; };
    const auto flag = [mix](int bit) { return (mix & bit) != 0 ? "true" : "false"; };
    settings.insert({{"layout_a", layout(1)},
                     {"layout_b", layout(2)},
                     {"layout_c", layout(4)},
                     {"trans_a", flag(8)},
                     {"trans_b", flag(16)}});
    return settings;
  }

  std::vector<const char*> own_types() {
    return device().info().backend() == Backend::cuda ? std::vector{"f32", "bf16"} : std::vector{"f32"};
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void row_major_operands_are_swapped_and_not_copied() {
    const Result result = run("gemm", gemm_example());
    QVERIFY(result.record.kernel.is_library);
    QCOMPARE(output_of(result, "memory"), example_product());
    QCOMPARE(numbers_of(result.arrays[0]), (Numbers{5, 3, 7, 6, 0, 5}));
    QCOMPARE(result.problem<gemm::GemmProblem>().call,
             (gemm::BlasCall{true, false, false, 4, 2, 3, 4, 3, 4}));
  }

  void every_mix_of_layouts_and_transposes_gives_the_same_matrix() {
    for (int mix = 0; mix < 32; ++mix) {
      Settings settings = mixed(mix, gemm_example());
      if ((mix & 8) != 0) settings["a"] = "5 6; 3 0; 7 5";
      if ((mix & 16) != 0) settings["b"] = "1 1 9; 5 5 4; 3 2 9; 0 9 7";
      for (const Result& result : run_all("gemm", settings)) {
        QCOMPARE(output_of(result, "c"), example_product());
        if ((mix & 4) != 0) QCOMPARE(output_of(result, "memory"), (Numbers{71, 51, 68, 50, 84, 63, 76, 35}));
      }
    }
  }

  void every_mix_is_right_at_data() {
    QTest::addColumn<Settings>("shape");
    QTest::newRow("1x1") << Settings{{"size", "1"}};
    QTest::newRow("256x128x64") << Settings{{"m", "256"}, {"n", "128"}, {"k", "64"}};
    QTest::newRow("384x96x8192") << Settings{{"m", "384"}, {"n", "96"}, {"k", "8192"}};
    QTest::newRow("1000 cubed") << Settings{{"size", "1000"}};
    QTest::newRow("padded and scaled")
        << Settings{{"m", "131"},  {"n", "67"},    {"k", "45"},       {"lda", "133"},
                    {"ldb", "70"}, {"ldc", "137"}, {"alpha", "-1.5"}, {"beta", "0.3"}};
  }
  void every_mix_is_right_at() {
    QFETCH(Settings, shape);
    const bool slow = !device().info().is_gpu && setup_of("gemm", shape).problem->cost().flops > 1e8;
    for (const char* type : own_types()) {
      for (int mix = 0; mix < 32; ++mix) {
        Settings settings = mixed(mix, shape);
        settings.insert({{"type", type}, {"seed", std::to_string(mix)}});
        const Setup setup = setup_of("gemm", settings);
        auto targets = this->targets(setup);
        if (slow) {
          // Without a GPU, each rung takes one mix of a large shape, and OpenBLAS the rest.
          const std::size_t turn = mix % 5 == 0 ? mix / 5 : targets.size();
          if (turn >= targets.size() && backend() != "cpu") continue;
          targets = {targets.at(std::min(turn, targets.size() - 1))};
        }
        for (const Target& target : targets) {
          const Verdict verdict = executor().run(setup, target, {}).record.verdict;
          QVERIFY2(verdict.passed, (target.name() + " " + setup.key() + verdict.summary()).c_str());
        }
      }
    }
  }

  // The rungs above `pipelined` choose their tiles, clusters and ranges of k by the shape.
  void seeded_shapes_are_right_whatever_the_cut() {
    if (backend() != "cuda") QSKIP("only CUDA's rungs choose a cut");
    for (int seed = 0; seed < 280; ++seed) {
      const Random random(seed, 3);
      const auto side = [&](Index draw, std::uint64_t doublings) {
        const Index least = Index{1} << random.bits(draw) % doublings;
        const Index multiple = random.bits(draw + 1) % 2 == 0 ? 8 : 1;
        return std::to_string(divide_up(least + static_cast<Index>(random.bits(draw + 2) % least), multiple) *
                              multiple);
      };
      const bool is_wide = seed % 4 == 0;
      const Setup setup = setup_of(
          "gemm",
          mixed(static_cast<int>(random.bits(9) % 32),
                {{"m", is_wide ? std::to_string(1200 + 10 * seed) : side(0, 11)},
                 {"n", is_wide ? std::to_string(3000 - 6 * seed) : side(3, 11)},
                 {"k", side(6, is_wide ? 9 : 15)},
                 {"beta", seed % 3 == 0 ? "-0.5" : "0"},
                 {"type", std::array{"f32", "bf16", "f64", "f16", "tf32", "bf16", "f32"}.at(seed % 7)}}));
      for (const Target& target : targets(setup)) {
        if (target.kernel->info.is_textbook || target.kernel->info.is_library) continue;
        const Verdict verdict = executor().run(setup, target, {}).record.verdict;
        QVERIFY2(verdict.passed, (target.name() + " " + setup.key() + verdict.summary()).c_str());
      }
    }
  }

  // Sums of digits are exact in any order.
  void every_kernel_agrees_with_the_plain_loops() {
    const std::vector<Result> results = run_all("gemm", {{"m", "131"},
                                                         {"n", "133"},
                                                         {"k", "67"},
                                                         {"distribution", "digits"},
                                                         {"alpha", "2"},
                                                         {"beta", "-3"}});
    const auto& problem = results.front().problem<gemm::GemmProblem>();
    const auto before = [&](const gemm::Operand& operand) {
      Numbers numbers;
      for (Index i = 0; i < operand.size(); ++i) numbers.push_back(problem.initial(operand, i));
      return numbers;
    };
    Numbers c = before(problem.c);
    plain::gemm(before(problem.a).data(), before(problem.b).data(), c.data(), 131, 133, 67, 2.0, -3.0);
    for (const Result& result : results) QCOMPARE(output_of(result, "c"), c);
  }

  void c_may_be_taller_than_a_grid() {
    if (backend() != "cuda") QSKIP("only CUDA's grids are limited so");
    for (const Result& result :
         run_all("gemm", {{"m", std::to_string(65535 * 128 + 3)}, {"n", "2"}, {"k", "2"}}))
      VERIFY_PASSED(result);
  }

  void alpha_and_beta_scale_and_padding_is_left_alone() {
    for (const char* type : {"f32", "f64", "tf32", "f16", "bf16"}) {
      for (const Result& result : run_all("gemm", gemm_example({{"type", type},
                                                                {"alpha", "2"},
                                                                {"beta", "-1"},
                                                                {"c", "1 2 3 4; 5 6 7 8"},
                                                                {"lda", "5"},
                                                                {"ldb", "7"},
                                                                {"ldc", "6"}}))) {
        QCOMPARE(output_of(result, "memory"), (Numbers{141, 134, 165, 148, -1, -1, 97, 94, 119, 62, -1, -1}));
      }
    }
  }

  void a_beta_of_zero_ignores_nan_in_c() {
    for (const char* type : own_types()) {
      const Settings settings = gemm_example({{"type", type}, {"c", "nan nan inf nan; nan -inf nan nan"}});
      for (const Result& result : run_all("gemm", settings))
        QCOMPARE(output_of(result, "c"), example_product());
    }
    QVERIFY(std::isnan(
        output_of(run("gemm", gemm_example({{"c", "nan 0 0 0; 0 0 0 0"}, {"beta", "1"}})), "c")[0]));
  }

  void measuring_does_not_spoil_the_next_runs_c() {
    const Setup setup = setup_of("gemm", gemm_example({{"beta", "1"}}));
    for (int i = 0; i < 2; ++i)
      VERIFY_PASSED(executor().run(setup, executor().target(setup, backend(), {}), {.measure = true}));
  }

  void a_library_without_the_type_says_so() {
    if (backend() == "cuda") QSKIP("cuBLAS has every type");
    VERIFY_CONTAINS(refusal_of([&] { run("gemm", {{"type", "bf16"}}, "library"); }),
                    "takes type=f32 or f64; choose naive");
  }

  void the_three_routes_agree() {
    const Result turned = run("gemm", gemm_example({{"route", "op-t"}}));
    QCOMPARE(turned.problem<gemm::GemmProblem>().call, (gemm::BlasCall{false, true, true, 2, 4, 3, 3, 4, 2}));
    QCOMPARE(output_of(turned, "memory"), (Numbers{71, 51, 68, 50, 84, 63, 76, 35}));
    QCOMPARE(output_of(turned, "c"), example_product());

    const Result copied = run("gemm", gemm_example({{"route", "transpose-first"}}));
    QCOMPARE(copied.problem<gemm::GemmProblem>().call,
             (gemm::BlasCall{false, false, false, 2, 4, 3, 2, 3, 2}));
    QCOMPARE(output_of(copied, "memory"), example_product());
    for (int mix = 0; mix < 32; ++mix) {
      VERIFY_PASSED(run("gemm", mixed(mix, {{"route", "transpose-first"},
                                            {"m", "37"},
                                            {"n", "21"},
                                            {"k", "50"},
                                            {"lda", "55"},
                                            {"ldb", "51"},
                                            {"ldc", "40"},
                                            {"beta", mix % 3 == 0 ? "0" : "2"}})));
    }
  }

  void the_error_map_shows_what_each_type_loses() {
    // 1 + 2^-9 survives in 10 fraction bits, but not in 7.
    for (const auto& [type, error] :
         {std::pair{"f32", 0.0}, {"tf32", 0.0}, {"f16", 0.0}, {"bf16", -3 * 0x1p-9}}) {
      const Result result = run("gemm", {{"a", "1.001953125"}, {"b", "3"}, {"type", type}});
      QCOMPARE(numbers_of(result.drift.value_or(Drift()).errors), Numbers{error});
    }
    double previous = 0;
    for (const char* type : {"f64", "f32", "f16", "bf16"}) {
      const Result result =
          run("gemm", {{"m", "40"}, {"n", "600"}, {"k", "64"}, {"type", type}, {"trans_a", "true"}});
      const double largest = std::ranges::max(numbers_of(result.drift.value_or(Drift()).errors));
      QVERIFY(largest > 4 * previous && largest < 0.1);
      previous = largest;
    }
  }

  void extreme_numbers_keep_their_precision_in_every_kernel() {
    const std::vector<std::pair<const char*, const char*>> terms{{"1.2345678e-37", "7.654321e30"},
                                                                 {"1.1e-41", "3.3333333e35"},
                                                                 {"3.4028234e38", "0.12345678"},
                                                                 {"1.2345678e19", "1.7654321e17"},
                                                                 {"inf", "1"},
                                                                 {"inf", "0.99999994"},
                                                                 {"-inf", "0"},
                                                                 {"nan", "1"}};
    for (const auto& [in_a, in_b] : terms) {
      // Five rows, and one term that matters in each sum of 64.
      QStringList row(64, "0");
      QStringList column(64, "0 0 0 0 0");
      row[37] = in_a;
      column[37] = QString("%1 %1 %1 %1 %1").arg(in_b);
      const Settings settings{{"a", QStringList(5, row.join(' ')).join(';').toStdString()},
                              {"b", column.join(';').toStdString()}};
      for (const Result& result : run_all("gemm", settings))
        QVERIFY2(result.record.verdict.passed, (result.record.kernel.name + " with " + in_a).c_str());
    }
  }

  // Each pattern is a power of two for an element, by its row of A or column of B, and its k.
  void numbers_of_very_different_sizes_keep_their_precision_data() {
    QTest::addColumn<Powers>("in_a");
    QTest::addColumn<Powers>("in_b");
    const Powers by_line = [](int line, int /*k*/) { return line % 23 * 5 - 58; };
    const Powers scattered = [](int line, int k) { return (line * 37 + k * k * 11) % 100 - 50; };
    QTest::newRow("by line") << by_line << by_line;
    QTest::newRow("scattered") << scattered << scattered;
    QTest::newRow("cancelling along k")
        << +[](int /*line*/, int k) { return k - 40; } << +[](int /*line*/, int k) { return 40 - k; };
    QTest::newRow("tiny by huge") << +[](int line, int /*k*/) { return -100 - line / 2; }
                                  << +[](int line, int /*k*/) { return 126 - line / 2; };
    QTest::newRow("one huge number that meets a zero") << +[](int line, int k) {
      return k == 9 ? line : 0;
    } << +[](int /*line*/, int k) { return k == 9 ? -999 : 0; };
  }
  void numbers_of_very_different_sizes_keep_their_precision() {
    QFETCH(Powers, in_a);
    QFETCH(Powers, in_b);
    const auto matrix = [](Powers power, const Random& random) {
      QString text;
      for (int line = 0; line < 70; ++line) {
        for (int k = 0; k < 80; ++k) {
          const auto number =
              static_cast<float>(std::ldexp(random.unit(line * 80 + k) - 0.5, power(line, k)));
          text += QString::number(number, 'g', 9) + (k < 79 ? " " : "\n");
        }
      }
      return text.toStdString();
    };
    for (const char* type : {"f32", "tf32"}) {
      const Settings settings{
          {"a", matrix(in_a, {1, 0})}, {"b", matrix(in_b, {2, 0})}, {"trans_b", "true"}, {"type", type}};
      for (const Result& result : run_all("gemm", settings)) VERIFY_PASSED(result);
    }
  }

  void split_operands_err_at_most_twice_as_much_as_the_library() {
    if (device().info().compute_capability != 90) QSKIP("those kernels need a Hopper GPU");
    for (const char* k : {"64", "100", "777", "4096"}) {
      const auto error_of = [&](const char* kernel, const char* side) {
        const Array errors =
            run("gemm", {{"m", side}, {"n", side}, {"k", k}}, kernel).drift.value_or(Drift()).errors;
        double squares = 0;
        for (const double error : numbers_of(errors)) squares += error * error;
        return std::sqrt(squares);
      };
      // In the smaller C, blocks share out k. split-halves does not take that with the longest k.
      for (const auto& [kernel, side] :
           {std::pair{"split-operands", "256"}, {"split-operands", "768"}, {"split-halves", "768"}}) {
        const double ratio = error_of(kernel, side) / error_of("cublas", side);
        qInfo("%s, %s×%s, k = %s: %.2f times the error", kernel, side, side, k, ratio);
        QVERIFY(ratio <= 2);
      }
    }
  }

  void the_library_waits_as_often_as_our_top_rung() {
    if (backend() == "cpu") QSKIP("only naive stands beside OpenBLAS");
    for (const char* type : own_types()) {
      const Setup setup =
          setup_of("gemm", {{"size", device().info().is_gpu ? "9216" : "1344"}, {"type", type}});
      const auto waits_of = [&](const char* role) {
        Buffers buffers;
        device().activate();
        buffers.allocate(device(), setup.problem->buffers());
        IdleDevice counter(device().info());
        Steps steps(counter, {});
        executor()
            .machine()
            .kernel(setup, device(), role)
            .prepare(device(), *setup.problem, buffers)
            .run(steps);
        device().synchronize();
        return counter.waits;
      };
      const int ours = waits_of("tuned");
      QVERIFY(ours > 0 || std::string_view(type) == "bf16");
      QCOMPARE(waits_of("library"), ours);
    }
  }

  void the_librarys_parts_grow_with_the_speed_of_tensor_cores() {
    const auto count = [](const char* type, int compute_capability) {
      IdleDevice card({.id = "cuda:0", .is_gpu = true, .compute_capability = compute_capability});
      const Setup setup = setup_of("gemm", {{"size", "16384"}, {"type", type}});
      Buffers buffers;
      buffers.allocate(card, setup.problem->buffers());
      return gemm::library_parts(dynamic_cast<const gemm::GemmProblem&>(*setup.problem), card, buffers)
          .size();
    };
    QCOMPARE(count("f32", 90), 8U);
    QCOMPARE(count("bf16", 90), 1U);
    QCOMPARE(count("f16", 90), 1U);
    QCOMPARE(count("bf16", 75), 8U);
  }

  void a_product_cut_into_parts_is_whole() {
    const bool gpu = device().info().is_gpu;
    for (const char* layout : {"row", "column"}) {
      // Without a GPU, the two back ends take one layout each.
      if (!gpu && (backend() == "cpu") != (std::string_view(layout) == "row")) continue;
      const Result result = run("gemm", {{"m", gpu ? "8300" : "2200"},
                                         {"n", gpu ? "8200" : "2050"},
                                         {"k", gpu ? "8199" : "4001"},
                                         {"layout_a", layout}});
      QVERIFY(gemm::parts_of({result.problem<gemm::GemmProblem>().call}, device(), 1).size() > 1);
      VERIFY_PASSED(result);
      VERIFY_CONTAINS(result.record.verdict.summary().c_str(), "sampled");
    }
    for (const Result& wide : run_all("gemm", {{"m", "70"}, {"n", gpu ? "70001" : "3001"}, {"k", "2900"}})) {
      QVERIFY(gemm::parts_of({wide.problem<gemm::GemmProblem>().call}, device(), 100).size() > 2);
      VERIFY_PASSED(wide);
    }
  }
};

QTEST_GUILESS_MAIN(GemmTest)
#include "gemm_test.moc"
