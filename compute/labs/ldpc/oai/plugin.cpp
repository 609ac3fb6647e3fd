// libldpc_gx.so: the four functions that OpenAirInterface v2.1.0 looks for, on top of libgx-ldpc.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "compute/labs/ldpc/oai/context_pool.h"
#include "compute/labs/ldpc/oai/interface.h"

namespace gx::ldpc::oai {
namespace {

constexpr unsigned segments_per_call = 8;
constexpr std::size_t largest_zc = 384;
using MessageBytes = std::array<std::uint8_t, 22 * largest_zc / 8>;

ContextPool& pool() {
  // Never destroyed: at exit the drivers may have gone first, and the pool's threads may still be calling.
  static auto* const contexts = new ContextPool;
  return *contexts;
}

/// The interface has no place for a cause, so it goes to the standard error stream.
bool succeeds(const auto& work) noexcept {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "libldpc_gx: %s\n", error.what());  // NOLINT(modernize-use-std-print): that is C++23
    return false;
  }
}

int message_columns(int base_graph) { return base_graph == 1 ? 22 : 10; }

void encode_whole(const EncoderParameters& code, std::uint8_t** input, std::uint8_t** output, unsigned bits,
                  unsigned call, unsigned segments) {
  pool().with_context([&](gx_ldpc_context* context) {
    return gx_ldpc_encode(context, input, output, static_cast<int>(code.zc), message_columns(code.base_graph),
                          static_cast<int>(bits), code.base_graph, call, segments);
  });
}

/// ldpctest's messages may be short of a whole code. It wants their parity straight after them, at the base
/// graph's lowest rate.
void encode_short(const EncoderParameters& code, const std::uint8_t* input, std::uint8_t* output) {
  const unsigned bits = code.message_bits;
  const unsigned whole = message_columns(code.base_graph) * code.zc;
  const unsigned punctured = 2 * code.zc;
  MessageBytes message{};
  std::memcpy(message.data(), input, (bits + 7) / 8);
  message[bits / 8] &= 0xFF00 >> bits % 8;
  std::vector<std::uint8_t> codeword(66 * largest_zc);
  std::uint8_t* from = message.data();
  std::uint8_t* to = codeword.data();
  encode_whole(code, &from, &to, whole, 0, 1);
  std::memcpy(output, to, bits - punctured);
  std::memcpy(output + bits - punctured, to + whole - punctured,
              (code.base_graph == 1 ? 2 : 4) * bits + punctured);
}

void encode(const EncoderParameters& code, std::uint8_t** input, std::uint8_t** output) {
  const std::size_t first = std::size_t{segments_per_call} * code.call;
  const std::size_t end = std::min<std::size_t>(code.segments, first + segments_per_call);
  if (first >= end) return;  // callers ask for one group too many when the segments are a multiple of eight
  const bool is_short = code.zc <= largest_zc && code.message_bits >= 2 * code.zc &&
                        code.message_bits < message_columns(code.base_graph) * code.zc;
  if (!is_short) return encode_whole(code, input, output, code.message_bits, code.call, code.segments);
  for (std::size_t i = first; i < end; ++i) encode_short(code, input[i], output[i]);
}

int rows_at_rate(int base_graph, int rate) {
  struct Entry {
    int base_graph, rate, rows;
  };
  for (const Entry entry :
       {Entry{1, 13, 46}, {1, 23, 13}, {1, 89, 5}, {2, 15, 42}, {2, 13, 22}, {2, 23, 7}}) {
    if (entry.base_graph == base_graph && entry.rate == rate) return entry.rows;
  }
  throw std::runtime_error("BG is " + std::to_string(base_graph) + " and R is " + std::to_string(rate) +
                           ", but BG 1 takes an R of 13, 23 or 89, and BG 2 takes 15, 13 or 23");
}

/// There are only three rates, so the last rows' parity bits were often not sent. Such a row tells nothing.
int rows_received(const DecoderParameters& code, const std::int8_t* llrs) {
  static constexpr std::array<std::int8_t, largest_zc> unsent{};
  int rows = rows_at_rate(code.base_graph, code.rate);
  if (llrs == nullptr || code.zc > largest_zc) return rows;  // gx_ldpc_decode refuses these
  const std::int8_t* parity = llrs + message_columns(code.base_graph) * code.zc;
  while (rows > 4 && std::memcmp(parity + (rows - 1) * code.zc, unsent.data(), code.zc) == 0) --rows;
  return rows;
}

/// Sets the flag if `fail`, and returns what it then is.
bool update(AbortFlag* flag, bool fail) {
  if (flag == nullptr) return fail;
  pthread_mutex_lock(&flag->mutex);
  const bool failed = flag->failed = flag->failed || fail;
  pthread_mutex_unlock(&flag->mutex);
  return failed;
}

struct DecoderCall {
  const DecoderParameters& code;
  AbortFlag* flag;
  bool was_aborted = false;
  /// Zero until it has decoded.
  int iterations = 0;
};

int passes_crc(const unsigned char* message, void* call) {
  const DecoderParameters& code = static_cast<DecoderCall*>(call)->code;
  return code.check_crc(const_cast<std::uint8_t*>(message), code.checked_bits, code.crc_type);
}

int is_aborted(void* user) {
  DecoderCall& call = *static_cast<DecoderCall*>(user);
  call.was_aborted = update(call.flag, false);
  return call.was_aborted ? 1 : 0;
}

void decode(DecoderCall& call, const std::int8_t* llrs, std::uint8_t* output) {
  const DecoderParameters& code = call.code;
  const bool unpacks = code.output_mode == OutputMode::byte_for_each_bit;
  if (!unpacks && code.output_mode != OutputMode::packed_bits) {
    throw std::runtime_error("outMode is " + std::to_string(static_cast<int>(code.output_mode)) +
                             ", but this library gives only bits: 0 for packed, or 1 for a byte each");
  }
  const gx_ldpc_decoding decoding{.base_graph = code.base_graph,
                                  .zc = code.zc,
                                  .parity_rows = rows_received(code, llrs),
                                  .iterations = code.iterations,
                                  .passes_crc = code.check_crc != nullptr ? passes_crc : nullptr,
                                  .is_cancelled = is_aborted,
                                  .user = &call};
  pool().with_context([&](gx_ldpc_context* context) {
    return gx_ldpc_decode(context, &decoding, &llrs, &output, &call.iterations, 1);
  });
  if (!unpacks) return;
  // From the end, so that no byte is overwritten before it is read.
  for (int bit = message_columns(code.base_graph) * code.zc - 1; bit >= 0; --bit)
    output[bit] = output[bit / 8] >> (7 - bit % 8) & 1;
}

}  // namespace

extern "C" {

/// Opens the first context, so that a missing device stops the program at its start.
std::int32_t LDPCinit() {
  return succeeds([] { pool().with_context([](gx_ldpc_context*) { return GX_LDPC_OK; }); }) ? 0 : -1;
}

std::int32_t LDPCshutdown() {
  pool().close_idle();
  return 0;
}

std::int32_t LDPCencoder(std::uint8_t** input, std::uint8_t** output, const EncoderParameters* parameters) {
  return succeeds([&] { encode(*parameters, input, output); }) ? 0 : -1;
}

/// Returns the iterations that it took. One more than the limit is a failure, and two more an abort.
std::int32_t LDPCdecoder(const DecoderParameters* parameters, std::uint8_t /*harq_process*/,
                         std::uint8_t /*user*/, std::uint8_t /*segments*/, const std::int8_t* llrs,
                         std::uint8_t* output, void* /*profiler*/, AbortFlag* flag) {
  DecoderCall call{*parameters, flag};
  if (succeeds([&] { decode(call, llrs, output); }) && call.iterations > 0) return call.iterations;
  update(flag, true);
  return parameters->iterations + (call.was_aborted ? 2 : 1);
}
}

}  // namespace gx::ldpc::oai
