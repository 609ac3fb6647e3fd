// What OpenAirInterface v2.1.0 hands an LDPC library. Its loader checks no layout, so these must match it to
// the byte. Only the members that we read have names.
#pragma once

#include <pthread.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace gx::ldpc::oai {

struct EncoderParameters {
  std::uint32_t segments;
  /// Which eight of them to encode.
  std::uint32_t call;
  std::array<std::byte, 48> unused;
  std::uint32_t zc;
  std::array<std::byte, 12> unused_after_zc;
  std::uint8_t base_graph;
  std::array<std::byte, 15> unused_after_graph;
  std::uint32_t message_bits;
};

enum class OutputMode : int { packed_bits, byte_for_each_bit };

struct DecoderParameters {
  std::uint8_t base_graph;
  std::uint16_t zc;
  /// A code rate's two digits, as in 13 for 1/3.
  std::uint8_t rate;
  std::array<std::byte, 5> unused;
  std::uint8_t iterations;
  /// The payload and its CRC.
  int checked_bits;
  OutputMode output_mode;
  int crc_type;
  int (*check_crc)(std::uint8_t* message, std::uint32_t bits, std::uint8_t crc_type);
};

/// The segments of a transport block share one, so that the others can stop when one has failed.
struct AbortFlag {
  pthread_mutex_t mutex;
  bool failed;
};

}  // namespace gx::ldpc::oai
