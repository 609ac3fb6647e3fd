// oai_benchmark LIBRARY...: the time of OpenAirInterface's calls into each library, on the same data and in
// turns. The last library encodes that data. It ends with batches through gx_ldpc_decode. It measures, and
// asserts nothing.
#include <fmt/format.h>
#include <gx_ldpc.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

#include "tests/compute/labs/oai_caller.h"

using namespace gx::test;

// OpenAirInterface's own library takes these from its program. Zeros turn its log and its profiler off.
extern "C" {
int opp_enabled = 0;
void* g_log = std::calloc(1, 1 << 20);
}

namespace {

using Libraries = std::vector<OaiLibrary>;
using Clock = std::chrono::steady_clock;

/// Prints the median microseconds of work(0), work(1) and so on.
void print_row(const std::string& label, std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::vector<double>> times(count);
  for (std::size_t i = 0; i < count; ++i) work(i);
  for (const auto end = Clock::now() + std::chrono::milliseconds(30);
       times[0].size() < 9 || Clock::now() < end;) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto start = Clock::now();
      work(i);
      times[i].push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    }
  }
  fmt::print("{:62}", label);
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    fmt::print("{:10.1f}", each[each.size() / 2]);
  }
}

/// Aligned, and with room to spare, as OpenAirInterface's vector code needs.
struct alignas(64) Segment {
  std::array<std::uint8_t, std::size_t{68} * 384> message, codeword, decoded;
  std::array<std::int8_t, std::size_t{69} * 384> llrs;
};

struct Batch {
  Batch(const OaiLibrary& library, const OaiCode& code, unsigned count, double ebn0) : segments(count) {
    std::mt19937 random(count);
    for (Segment& segment : segments) {
      std::ranges::copy(code.random_message(random), segment.message.begin());
      messages.push_back(segment.message.data());
      codewords.push_back(segment.codeword.data());
      decoded.push_back(segment.decoded.data());
      llrs.push_back(segment.llrs.data());
      library.encode(code, code.message_bits(), &messages.back(), &codewords.back(), 0, 1);
      std::ranges::copy(code.received({segment.codeword.begin(), segment.codeword.end()}, ebn0, random),
                        segment.llrs.begin());
    }
  }

  std::vector<Segment> segments;
  std::vector<std::uint8_t*> messages, codewords, decoded;
  std::vector<const std::int8_t*> llrs;
};

void time_encoders(const Libraries& libraries, const OaiCode& code, unsigned count) {
  Batch batch(libraries.back(), code, count, 0);
  print_row(fmt::format("encode bg={} zc={} segments={}", code.bg, code.zc, count), libraries.size(),
            [&](auto i) {
              for (unsigned call = 0; 8 * call < count; ++call)
                libraries[i].encode(code, code.message_bits(), batch.messages.data(), batch.codewords.data(),
                                    call, count);
            });
  fmt::print("\n");
}

/// The calling thread is one of the threads. The others start within the time.
void time_decoders(const Libraries& libraries, const OaiCode& code, double ebn0, unsigned count,
                   unsigned threads) {
  Batch batch(libraries.back(), code, count, ebn0);
  std::vector<unsigned> decoded(libraries.size());
  const std::string label = fmt::format("decode bg={} zc={} R={} ebn0={} segments={} threads={}", code.bg,
                                        code.zc, code.rate, ebn0, count, threads);
  print_row(label, libraries.size(), [&](std::size_t i) {
    std::atomic<unsigned> successes = 0;
    const auto share = [&](unsigned first) {
      for (unsigned each = first; each < count; each += threads) {
        OaiAbort abort;
        const OaiDecoding how;
        if (libraries[i].decode(code, how, batch.llrs[each], batch.decoded[each], abort) <= how.iterations)
          ++successes;
      }
    };
    std::vector<std::jthread> others;
    for (unsigned thread = 1; thread < threads; ++thread) others.emplace_back(share, thread);
    share(0);
    others.clear();
    decoded[i] = successes;
  });
  fmt::print("   decoded {}\n", fmt::join(decoded, " "));
}

void time_batches(const OaiLibrary& library) {
  std::array<gx_ldpc_context*, 2> contexts{};
  if (gx_ldpc_open("cpu", contexts.data()) != GX_LDPC_OK ||
      gx_ldpc_open(std::getenv("GPU_EXPLORER_LDPC_DEVICE"), &contexts[1]) != GX_LDPC_OK)
    throw std::runtime_error(gx_ldpc_error());
  const OaiCode code;
  const gx_ldpc_decoding decoding{.base_graph = code.bg, .zc = code.zc, .parity_rows = 46, .iterations = 10};
  Batch batch(library, code, 128, 4);
  std::array<int, 128> iterations{};
  for (const unsigned count : {1, 2, 3, 4, 8, 32, 128}) {
    print_row(fmt::format("gx_ldpc_decode segments={}, on the CPU and the device", count), 2, [&](auto i) {
      gx_ldpc_decode(contexts[i], &decoding, batch.llrs.data(), batch.decoded.data(), iterations.data(),
                     count);
    });
    fmt::print("   decoded {}\n", count - std::count(iterations.begin(), iterations.begin() + count, 0));
  }
  std::ranges::for_each(contexts, gx_ldpc_close);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("Usage: oai_benchmark LIBRARY...");
  Libraries libraries;
  for (int i = 1; i < argc; ++i) {
    if (libraries.emplace_back(argv[i]).init() != 0) return 1;
  }
  fmt::print("Median microseconds for {}\n", fmt::join(argv + 1, argv + argc, ", "));
  for (const unsigned count : {1, 2, 4, 8, 32, 128}) time_encoders(libraries, {}, count);
  for (const OaiCode& code : {OaiCode{1, 208}, {2, 384}, {2, 64}, {2, 16}}) {
    for (const unsigned count : {1, 8}) time_encoders(libraries, code, count);
  }
  // Each code where it decodes, and where it fails and so uses every iteration.
  for (const OaiCode& code :
       {OaiCode{}, {1, 384, 23, 35}, {1, 384, 89, 27}, {2, 384, 15, 52}, {2, 64, 13, 32}, {2, 16, 13, 32}}) {
    for (const double ebn0 : {code.rate == 89 ? 6 : code.rate == 23 ? 5 : 4, -3})
      time_decoders(libraries, code, ebn0, 1, 1);
  }
  for (const unsigned count : {8, 32}) time_decoders(libraries, {}, 4, count, 1);
  time_decoders(libraries, {}, 4, 128, 8);
  time_batches(libraries.back());
} catch (const std::exception& error) {
  std::fputs((error.what() + std::string("\n")).c_str(), stderr);
  return 1;
}
