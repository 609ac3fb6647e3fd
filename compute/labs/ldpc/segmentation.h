// From a transport block to code blocks (TS 38.212 sections 5.1, 5.2.2 and 7.2).
#pragma once

#include "compute/core/array.h"
#include "compute/labs/ldpc/parity_check.h"

namespace gx::ldpc {

struct Crc {
  int length;
  /// Without its leading term.
  std::uint32_t polynomial;
};

constexpr Crc crc_24a{24, 0x864CFB};
constexpr Crc crc_24b{24, 0x800063};
constexpr Crc crc_16{16, 0x1021};

struct Segmentation {
  Segmentation(int payload_bits, double code_rate);

  /// Whether the blocks come out equal, as they do for every size that the standard can schedule.
  [[nodiscard]] bool is_even() const { return (payload + crc.length) % blocks == 0; }
  /// A block's share of the payload and its CRC.
  [[nodiscard]] int share() const { return (payload + crc.length) / blocks; }
  [[nodiscard]] int block_crc_bits() const { return blocks > 1 ? crc_24b.length : 0; }
  [[nodiscard]] int fillers() const { return (bg == 1 ? 22 : 10) * zc - share() - block_crc_bits(); }

  int payload;
  Crc crc;
  int bg;
  int blocks = 1;
  int zc = 0;
};

/// Adds the CRCs, and zeros for the fillers. The blocks are words, as messages.h has them.
Array segment(const Segmentation& plan, Bits payload);

}  // namespace gx::ldpc
