#include <map>

#include "compute/labs/ldpc/capi/byte_encoder.h"
#include "compute/labs/ldpc/capi/coder.h"
#include "compute/labs/ldpc/capi/decoded_message.h"
#include "compute/labs/ldpc/cpu/vector_decoder.h"

namespace gx::ldpc {
namespace {

class CpuCoder : public Coder {
 public:
  CpuCoder() {
    for (const int bg : {1, 2}) {
      for (const int zc : lifting_sizes()) schedules_[{bg, zc}] = encoding_schedule(Code(bg, zc));
    }
  }

  void encode(const Code& code, std::uint8_t* const* messages, std::uint8_t* const* codewords,
              std::int64_t count) override {
    encoder_.encode(code, schedules_.at({code.bg, code.zc}).data(), {messages, messages + count}, codewords);
  }

  void decode(const Code& code, const gx_ldpc_decoding& decoding, const std::int8_t* const* llrs,
              std::uint8_t* const* messages, int* iterations, std::int64_t count) override {
    for (std::int64_t i = 0; i < count; ++i) iterations[i] = decode_one(code, decoding, llrs[i], messages[i]);
  }

 private:
  int decode_one(const Code& code, const gx_ldpc_decoding& decoding, const std::int8_t* llrs,
                 std::uint8_t* message) {
    const auto satisfies_checks = [&] { return decoder_.satisfies(0, decoding.parity_rows); };
    decoder_.start(code, decoding.parity_rows, llrs);
    for (int done = 1; done <= decoding.iterations && !is_cancelled(decoding); ++done) {
      decoder_.iterate();
      // The core rows check every message bit, and cost less than a CRC.
      if (done < decoding.iterations && !decoder_.satisfies(0, Code::core_rows)) continue;
      decoder_.write_message(bits_.data());
      pack_message(code, bits_.data(), message);
      if (is_decoded(code, decoding, message, satisfies_checks)) return done;
    }
    return 0;
  }

  ByteEncoder encoder_;
  std::map<std::pair<int, int>, std::vector<std::uint32_t>> schedules_;
  VectorDecoder decoder_;
  std::array<std::uint8_t, std::size_t{22} * 384> bits_{};
};

}  // namespace

std::unique_ptr<Coder> make_cpu_coder() { return std::make_unique<CpuCoder>(); }

}  // namespace gx::ldpc
