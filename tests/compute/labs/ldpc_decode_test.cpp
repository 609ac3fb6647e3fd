#include <cmath>

#include "compute/labs/ldpc/decode_problem.h"
#include "tests/support/altered_kernels.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;
using ldpc::DecodeProblem;

class LdpcDecodeTest : public BackendTest {
  Q_OBJECT

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void every_code_decodes_what_it_encodes() {
    for (const char* bg : {"1", "2"}) {
      for (const int zc : ldpc::lifting_sizes()) {
        for (const Result& result : run_all(
                 "ldpc-decode",
                 {{"bg", bg}, {"zc", std::to_string(zc)}, {"ebn0", zc < 16 ? "8" : "5"}, {"blocks", "3"}})) {
          VERIFY_PASSED(result);
          QCOMPARE(output_of(result, "block_errors"), Numbers{0});
          QVERIFY(std::ranges::count(numbers_of(result.arrays[DecodeProblem::decoded]), 1) > zc);
        }
      }
    }
  }

  void every_kernel_agrees_with_the_cpu_for_every_number_of_rows() {
    for (const auto& [bg, most] : {std::pair{"1", 46}, {"2", 42}}) {
      for (int rows = 4; rows <= most; ++rows) {
        const Settings settings{
            {"bg", bg}, {"zc", "22"}, {"parity_rows", std::to_string(rows)}, {"ebn0", "2"}, {"blocks", "7"}};
        const Setup setup = setup_of("ldpc-decode", settings);
        const Result plain = executor().run(setup, executor().target(setup, "cpu", "layered"), {});
        for (const Result& result : run_all("ldpc-decode", settings)) {
          VERIFY_PASSED(result);
          for (const auto slot :
               {DecodeProblem::soft, DecodeProblem::decoded, DecodeProblem::iterations_used})
            QCOMPARE(numbers_of(result.arrays[slot]), numbers_of(plain.arrays[slot]));
        }
      }
    }
  }

  void noise_is_an_outcome_and_early_stop_saves_iterations() {
    const Result drowned = run("ldpc-decode", {{"zc", "32"}, {"ebn0", "-3"}});
    VERIFY_PASSED(drowned);
    QCOMPARE(output_of(drowned, "bler"), Numbers{1});
    QVERIFY(output_of(drowned, "ber")[0] > 0.15);
    QVERIFY(output_of(run("ldpc-decode", {{"zc", "32"}, {"ebn0", "5"}}), "mean_iterations")[0] < 5);
    QCOMPARE(output_of(run("ldpc-decode", {{"zc", "32"}, {"ebn0", "5"}, {"early_stop", "false"}}),
                       "mean_iterations"),
             Numbers{10});
  }

  void a_weak_decoder_or_a_quiet_channel_fails_the_check() {
    const Setup setup = setup_of("ldpc-decode", {{"zc", "32"}, {"ebn0", "2.5"}});
    const Setup hasty = setup_of("ldpc-decode", {{"zc", "32"}, {"ebn0", "2.5"}, {"iterations", "2"}});
    const Target target = executor().target(setup, backend(), {});
    Kernel weak = *target.kernel;
    weak.prepare = [&](Device& device, const Problem&, Buffers& buffers) {
      return target.kernel->prepare(device, *hasty.problem, buffers);
    };
    VERIFY_CONTAINS(executor().run(setup, {target.device, &weak}, {}).record.verdict.summary().c_str(),
                    "the reference decoder settles it");

    const Kernel quiet = damaged(*target.kernel, Moment::before, DecodeProblem::soft,
                                 [](Array& soft) { std::fill_n(soft.writable<char>(), soft.size(), 0); });
    VERIFY_CONTAINS(executor().run(setup, {target.device, &quiet}, {}).record.verdict.summary().c_str(),
                    "the channel flipped");
  }

  void the_trace_ends_on_what_was_decoded() {
    const Result result = run("ldpc-decode", {{"bg", "2"}, {"zc", "16"}, {"ebn0", "3"}}, "layered");
    QCOMPARE(std::ssize(result.trace), result.arrays[DecodeProblem::iterations_used].at(0) + 1);
    for (Index bit = 0; bit < 160; ++bit) {
      QCOMPARE(result.trace.front().state.at(bit),
               result.arrays[DecodeProblem::soft].data<std::int8_t>()[bit]);
      QCOMPARE(result.trace.back().state.at(bit) < 0, result.arrays[DecodeProblem::decoded].at(bit) == 1);
    }
  }

  // At 0.1 dB past the point where srsRAN's curve crosses 0.1, ours must be under that.
  void it_is_within_a_tenth_of_a_decibel_of_srsran() {
    SKIP_WITHOUT_REFERENCE_DATA();
    const auto rows = reference_rows("ldpc/bler.csv");
    const bool slow = backend() == "opencl" && !device().info().is_gpu;
    int curves = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const double above = std::stod(rows[i - 1].at("bler"));
      const double below = std::stod(rows[i].at("bler"));
      if (above <= 0.1 || below > 0.1) continue;
      ++curves;
      if (slow && rows[i].at("zc") != "104") continue;
      const double crossing =
          std::lerp(std::stod(rows[i - 1].at("ebn0_db")), std::stod(rows[i].at("ebn0_db")),
                    std::log(above / 0.1) / std::log(above / below));
      const Result result = run("ldpc-decode", {{"bg", rows[i].at("bg")},
                                                {"zc", rows[i].at("zc")},
                                                {"parity_rows", rows[i].at("parity_rows")},
                                                {"ebn0", std::to_string(crossing + 0.1)},
                                                {"blocks", "800"}});
      VERIFY_PASSED(result);
      QVERIFY2(output_of(result, "bler")[0] <= 0.1, result.record.title.c_str());
    }
    QCOMPARE(curves, 7);
  }
};

QTEST_GUILESS_MAIN(LdpcDecodeTest)
#include "ldpc_decode_test.moc"
