// From a decoder's bits to what the caller gets, in the same way on every back end.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "compute/labs/ldpc/base_graph.h"
#include "compute/labs/ldpc/capi/gx_ldpc.h"

namespace gx::ldpc {

/// From a byte for each bit to eight in a byte, most significant first.
inline void pack_message(const Code& code, const std::uint8_t* bits, std::uint8_t* message) {
  static_assert(std::endian::native == std::endian::little);
  const auto pack = [&](int first, int count) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, bits + first, count);
    // The product has a copy of the bytes every nine places, which lines up their bits in the top byte.
    message[first / 8] = eight * 0x8040201008040201 >> 56;
  };
  const int count = code.message_bits();
  for (int first = 0; first + 8 <= count; first += 8) pack(first, 8);
  if (count % 8 != 0) pack(count - count % 8, count % 8);
}

/// `satisfies_checks()` may be costly, so it is called only if it matters.
bool is_decoded(const Code& code, const gx_ldpc_decoding& decoding, const std::uint8_t* message,
                const auto& satisfies_checks) {
  if (decoding.passes_crc == nullptr) return satisfies_checks();
  if (decoding.passes_crc(message, decoding.user) == 0) return false;
  // Bits of which nothing is known come out as zeros, and zeros pass every CRC.
  const auto is_set = [](std::uint8_t byte) { return byte != 0; };
  return std::any_of(message, message + (code.message_bits() + 7) / 8, is_set) || satisfies_checks();
}

}  // namespace gx::ldpc
