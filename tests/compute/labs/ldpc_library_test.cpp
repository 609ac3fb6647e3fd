// The C library, as a base station uses it.
#include <gx_ldpc.h>

#include <cstdlib>
#include <future>

#include "compute/labs/ldpc/capi/byte_encoder.h"
#include "compute/labs/ldpc/cpu/vector_decoder.h"
#include "compute/labs/ldpc/decode_problem.h"
#include "compute/labs/ldpc/parity_check.h"
#include "tests/support/rig.h"

using namespace gx;
using namespace gx::test;

namespace {

long& allocations() {
  thread_local long count = 0;
  return count;
}

}  // namespace

// NOLINTBEGIN: replacing the allocator is the only way to count its calls.
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  ++allocations();
  return std::malloc(bytes + 1);
}
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (void* memory = operator new(bytes, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
// NOLINTEND

class LdpcLibraryTest : public BackendTest {
  Q_OBJECT

  using Context = std::unique_ptr<gx_ldpc_context, void (*)(gx_ldpc_context*)>;

  static Context open(const std::string& device) {
    gx_ldpc_context* context = nullptr;
    if (gx_ldpc_open(device.c_str(), &context) != GX_LDPC_OK) throw std::runtime_error(gx_ldpc_error());
    return {context, gx_ldpc_close};
  }

  /// Eleven segments, and what the program's own run makes of them.
  struct Batch {
    Batch(int graph, int size, const Result& result)
        : bg(graph), zc(size), segments(result.arrays[0]), expected(result.arrays[1]) {
      codewords.resize(expected.size(), 9);
      for (Index i = 0; i < 11; ++i) {
        input.push_back(segments.writable<unsigned char>() + i * segments.columns());
        output.push_back(&codewords[i * expected.columns()]);
      }
    }
    gx_ldpc_status call(const Context& context, unsigned number) {
      const int kb = bg == 1 ? 22 : 10;
      return gx_ldpc_encode(context.get(), input.data(), output.data(), zc, kb, kb * zc, bg, number, 11);
    }
    [[nodiscard]] bool is_right() const {
      return std::equal(codewords.begin(), codewords.end(), expected.data<unsigned char>());
    }

    int bg;
    int zc;
    Array segments;
    Array expected;
    std::vector<unsigned char> codewords;
    std::vector<unsigned char*> input;
    std::vector<unsigned char*> output;
  };

  Batch batch(int bg, int zc) {
    return {
        bg, zc,
        run("ldpc-encode",
            {{"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}, {"blocks", "11"}, {"format", "oai"}})};
  }

  /// A noisy link that `layered` has decoded, and room for the library's answers.
  struct Reception {
    explicit Reception(const Result& result)
        : problem(dynamic_cast<const ldpc::DecodeProblem&>(*result.setup.problem)),
          arrays(result.arrays),
          decoding{problem.code.bg, problem.code.zc, problem.decoding.rows, problem.decoding.iterations},
          messages(ElementType::u8, {problem.blocks, divide_up(problem.code.message_bits(), 8)}),
          iterations(problem.blocks, -1) {
      for (Index i = 0; i < problem.blocks; ++i) {
        input.push_back(arrays[ldpc::DecodeProblem::soft].data<std::int8_t>() + i * problem.bits());
        output.push_back(messages.writable<unsigned char>() + i * messages.columns());
      }
    }
    gx_ldpc_status call(const Context& context) {
      return gx_ldpc_decode(context.get(), &decoding, input.data(), output.data(), iterations.data(),
                            input.size());
    }
    [[nodiscard]] bool is_as_layered(Index block, const ldpc::Bits& bits) const {
      const Array& decoded = arrays[ldpc::DecodeProblem::decoded];
      const std::uint8_t* first = decoded.data<std::uint8_t>() + block * decoded.columns();
      return std::equal(first, first + decoded.columns(), bits.begin());
    }

    const ldpc::DecodeProblem& problem;
    const Arrays& arrays;
    gx_ldpc_decoding decoding;
    Array messages;
    std::vector<int> iterations;
    std::vector<const std::int8_t*> input;
    std::vector<unsigned char*> output;
  };

  Result noisy_link(int bg, int zc, const char* blocks) {
    return run("ldpc-decode",
               {{"bg", std::to_string(bg)},
                {"zc", std::to_string(zc)},
                {"parity_rows", "20"},
                {"ebn0", "1.5"},
                {"iterations", "6"},
                {"blocks", blocks}},
               "layered");
  }

 private slots:
  void initTestCase_data() { add_backend_rows(); }
  void init() { SKIP_MISSING_BACKEND(); }

  void each_call_encodes_its_own_segments_and_allocates_nothing() {
    const Context context = open(backend());
    for (const int bg : {1, 2}) {
      for (const int zc : ldpc::lifting_sizes()) {
        Batch work = batch(bg, zc);
        const long before = allocations();
        const gx_ldpc_status second = work.call(context, 1);
        // An OpenCL driver may allocate for each command.
        QVERIFY(allocations() == before || backend() == "opencl");
        QCOMPARE(second, GX_LDPC_OK);
        QCOMPARE(std::ranges::count(work.codewords, 9), 8 * work.expected.columns());
        QCOMPARE(work.call(context, 0), GX_LDPC_OK);
        QVERIFY(work.is_right());
      }
    }
  }

  void a_batch_decodes_as_the_lab_does() {
    const Result result = noisy_link(2, 15, "300");
    Reception work(result);
    const Context context = open(backend());
    const long before = allocations();
    QCOMPARE(work.call(context), GX_LDPC_OK);
    QVERIFY(allocations() == before || backend() != "cpu");
    for (Index i = 0; i < 300; ++i) {
      QVERIFY(work.is_as_layered(i, ldpc::unpack(work.messages, i, true)));
      QCOMPARE(work.iterations[i] == 0 ? 6 : work.iterations[i],
               result.arrays[ldpc::DecodeProblem::iterations_used].data<int>()[i]);
      QVERIFY(work.iterations[i] == 0 || result.arrays[ldpc::DecodeProblem::errors].at(i) == 0);
    }
    QVERIFY(std::ranges::count(work.iterations, 0) > 0 && std::ranges::count(work.iterations, 6) > 0);
  }

  void narrower_vectors_give_the_same_bits() {
    if (backend() != "cpu") return;
    for (int width = 16; width <= ldpc::native_vector_width(); width *= 2) {
      for (const auto& [bg, zc] : {std::pair(1, 3), {2, 26}, {1, 104}, {2, 384}}) {
        Batch batch_of_code = batch(bg, zc);
        const ldpc::Code code(bg, zc);
        const auto encoder = std::make_unique<ldpc::ByteEncoder>(width);
        for (const auto& [first, count] : {std::pair(0, 8), {8, 3}}) {
          encoder->encode(code, ldpc::encoding_schedule(code).data(),
                          std::span(batch_of_code.input).subspan(first, count), &batch_of_code.output[first]);
        }
        QVERIFY(batch_of_code.is_right());

        const Result result = noisy_link(bg, zc, "1");
        const Reception work(result);
        ldpc::VectorDecoder decoder(width);
        decoder.start(code, 20, work.input[0]);
        for (int done = 0; done < 6 && !decoder.satisfies(0, 20); ++done) decoder.iterate();
        ldpc::Bits bits(code.message_bits());
        decoder.write_message(bits.data());
        QVERIFY(work.is_as_layered(0, bits));
      }
    }
  }

  void threads_work_side_by_side() {
    const auto encode = [device = backend()](Batch work) {
      const Context context = open(device);
      for (int round = 0; round < 100; ++round) {
        std::ranges::fill(work.codewords, 9);
        if (work.call(context, 0) != GX_LDPC_OK || work.call(context, 1) != GX_LDPC_OK || !work.is_right())
          return false;
      }
      return true;
    };
    auto first = std::async(std::launch::async, encode, batch(1, 104));
    auto second = std::async(std::launch::async, encode, batch(2, 384));
    QVERIFY(first.get() && second.get());
  }

  void bad_arguments_are_return_codes_and_write_nothing() {
    const Context context = open(backend());
    Batch work = batch(1, 8);
    const auto refusal = [&](int zc, int kb, int k, int bg, unsigned call) {
      const gx_ldpc_status status =
          gx_ldpc_encode(context.get(), work.input.data(), work.output.data(), zc, kb, k, bg, call, 11);
      return QString(status == GX_LDPC_BAD_ARGUMENT ? gx_ldpc_error() : "");
    };
    VERIFY_CONTAINS(refusal(17, 22, 176, 1, 0), "16 and 18");
    VERIFY_CONTAINS(refusal(8, 10, 176, 1, 0), "kb is 10");
    VERIFY_CONTAINS(refusal(8, 22, 170, 1, 0), "takes 176");
    VERIFY_CONTAINS(refusal(8, 22, 176, 3, 0), "1 or 2");
    VERIFY_CONTAINS(refusal(8, 22, 176, 1, 2), "only 11");
    work.output[5] = nullptr;
    VERIFY_CONTAINS(refusal(8, 22, 176, 1, 0), "segment 5");
    QCOMPARE(std::ranges::count(work.codewords, 9), work.expected.size());

    const Result result = noisy_link(2, 15, "3");
    Reception reception(result);
    reception.output[2] = nullptr;
    QCOMPARE(reception.call(context), GX_LDPC_BAD_ARGUMENT);
    VERIFY_CONTAINS(gx_ldpc_error(), "segment 2");
    reception.decoding.parity_rows = 43;
    QCOMPARE(reception.call(context), GX_LDPC_BAD_ARGUMENT);
    VERIFY_CONTAINS(gx_ldpc_error(), "4 to 42");
    QCOMPARE(reception.iterations, std::vector(3, -1));

    gx_ldpc_context* missing = context.get();
    QCOMPARE(gx_ldpc_open("cuda:99", &missing), GX_LDPC_DEVICE_ERROR);
    QVERIFY(missing == nullptr);
  }
};

QTEST_GUILESS_MAIN(LdpcLibraryTest)
#include "ldpc_library_test.moc"
