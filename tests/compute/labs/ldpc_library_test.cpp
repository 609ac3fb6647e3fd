// The C library, as a base station uses it.
#include <gx_ldpc.h>

#include <cstdlib>
#include <future>

#include "compute/labs/ldpc/base_graph.h"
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

    gx_ldpc_context* missing = context.get();
    QCOMPARE(gx_ldpc_open("cuda:99", &missing), GX_LDPC_DEVICE_ERROR);
    QVERIFY(missing == nullptr);
  }
};

QTEST_GUILESS_MAIN(LdpcLibraryTest)
#include "ldpc_library_test.moc"
