// A warp's local memory. As on a GPU, the 32 lanes' copies of each word lie side by side.
#pragma once

#include <span>
#include <vector>

#include "compute/simulator/code/lanes.h"

namespace gx::sim {

class Frames {
 public:
  [[nodiscard]] std::int64_t bytes() const { return 4 * std::ssize(rows_); }

  /// Makes room for a frame, in which these lanes have written nothing yet.
  void open(std::int64_t start, std::int64_t bytes, Mask lanes) {
    if (start + bytes > this->bytes()) {
      rows_.resize((start + bytes) / 4);
      written_.resize(start + bytes);
    }
    for (Mask& written : std::span(written_).subspan(start, bytes)) written &= ~lanes;
  }

  void fill(std::int64_t start, std::int64_t bytes, std::uint8_t byte, Mask lanes) {
    for (Row& row : std::span(rows_).subspan(start / 4, bytes / 4))
      for_lanes(lanes, [&](int lane) { row[lane] = byte * 0x01010101U; });
  }

  /// The lanes that have written any of these bytes.
  [[nodiscard]] Mask written(std::int64_t offset, std::int64_t bytes) const {
    Mask lanes = 0;
    for (std::int64_t i = 0; i < bytes && lanes != all_lanes; ++i) lanes |= written_[offset + i];
    return lanes;
  }

  void load(std::int64_t offset, int bytes, bool is_signed, Lanes& to, Mask lanes) const {
    const Row& row = rows_[offset / 4];
    if (offset % 4 == 0 && bytes == 8) {
      const Row& upper = rows_[offset / 4 + 1];
      for_lanes(lanes, [&](int lane) { to[lane] = Word{upper[lane]} << 32 | row[lane]; });
    } else if (offset % 4 == 0 && bytes == 4 && !is_signed) {
      for_lanes(lanes, [&](int lane) { to[lane] = row[lane]; });
    } else if (offset % 4 == 0 && bytes == 4) {
      for_lanes(lanes, [&](int lane) { to[lane] = static_cast<std::int32_t>(row[lane]); });
    } else {
      for_lanes(lanes, [&](int lane) {
        Word value = 0;
        for (std::int64_t at = offset + bytes; at-- > offset;)
          value = value << 8 | (rows_[at / 4][lane] >> at % 4 * 8 & 255);
        to[lane] = extended(value, bytes, is_signed);
      });
    }
  }

  void store(std::int64_t offset, int bytes, const Lanes& from, Mask lanes) {
    for (int i = 0; i < bytes; ++i) written_[offset + i] |= lanes;
    const bool in_words = offset % 4 == 0 && bytes % 4 == 0;
    for (int i = 0; i < bytes; i += in_words ? 4 : 1) {
      Row& row = rows_[(offset + i) / 4];
      if (in_words) {
        for_lanes(lanes, [&](int lane) { row[lane] = from[lane] >> 8 * i; });
      } else {
        const int shift = (offset + i) % 4 * 8;
        for_lanes(lanes, [&](int lane) {
          row[lane] = (row[lane] & ~(255U << shift)) | (from[lane] >> 8 * i & 255) << shift;
        });
      }
    }
  }

  /// Between slots, which start on a word and are padded to one.
  void copy(std::int64_t to, std::int64_t from, std::int64_t bytes, Mask lanes) {
    for (std::int64_t i = 0; i < bytes; i += 4)
      for_lanes(lanes, [&](int lane) { rows_[(to + i) / 4][lane] = rows_[(from + i) / 4][lane]; });
  }

 private:
  using Row = std::array<std::uint32_t, warp_size>;

  std::vector<Row> rows_;
  /// For each byte.
  std::vector<Mask> written_;
};

}  // namespace gx::sim
