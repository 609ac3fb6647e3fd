// An encoder for one core, with a byte for each place of the codeword. Bit j of that byte is segment j's, so
// eight segments take no more XORs than one. Each column that rows share is held twice in a row, so that a
// rotation is only a later start.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "compute/labs/ldpc/cpu/vector_width.h"
#include "compute/labs/ldpc/schedule.h"

namespace gx::ldpc {

class ByteEncoder {
 public:
  explicit ByteEncoder(int vector_width = native_vector_width()) : vector_width_(vector_width) {}

  /// Up to eight segments, in gx_ldpc_encode's formats. `schedule` is the code's encoding_schedule.
  void encode(const Code& code, const std::uint32_t* schedule, std::span<std::uint8_t* const> messages,
              std::uint8_t* const* codewords) {
    with_vector_width(vector_width_, [&](auto bytes) {
      const int zc = code.zc;
      const int message_columns = code.message_columns();
      interleave(messages, (code.message_bits() + 7) / 8);
      for (int column = 0; column < message_columns; ++column) hold_twice<bytes>(column, zc);
      for (int row = 0; row < std::ssize(code.rows); ++row) {
        add_terms<bytes>({schedule + schedule[row], schedule + schedule[row + 1]}, zc,
                         &bits_[(message_columns + row) * zc]);
        if (row < Code::core_rows) hold_twice<bytes>(message_columns + row, zc);
      }
      for (int segment = 0; segment < std::ssize(messages); ++segment)
        extract<bytes>(segment, &bits_[Code::punctured_columns * zc], code.codeword_bits(),
                       codewords[segment]);
    });
  }

 private:
  /// A message byte from each segment makes an 8×8 matrix of bits, whose transpose is eight places.
  void interleave(std::span<std::uint8_t* const> messages, int bytes) {
    static_assert(std::endian::native == std::endian::little);
    std::array<const std::uint8_t*, 8> sources{};
    for (std::size_t j = 0; j < 8; ++j) sources[j] = messages[std::min(j, messages.size() - 1)];
    std::uint8_t* __restrict places = bits_.data();
    for (int i = 0; i < bytes; ++i) {
      std::uint64_t matrix = 0;
      for (int j = 0; j < 8; ++j) matrix |= std::uint64_t{sources[j][i]} << 8 * (7 - j);
      const auto exchange = [&](int distance, std::uint64_t mask) {
        const std::uint64_t differences = (matrix ^ matrix >> distance) & mask;
        matrix ^= differences ^ differences << distance;
      };
      exchange(9, 0x0055005500550055);
      exchange(18, 0x0000333300003333);
      exchange(36, 0x000000000F0F0F0F);
      std::memcpy(places + 8L * i, &matrix, 8);
    }
  }

  template <int bytes>
  static void extract(int segment, std::uint8_t* places, int count, std::uint8_t* codeword) {
    using Vector = VectorOf<std::uint8_t, bytes>;
    using Pairs = typename VectorOf<std::uint16_t, bytes>::Type;  // x86 cannot shift bytes
    const auto write = [&](int i) {
      Vector::at(codeword + i) = typename Vector::Type(Pairs(Vector::at(places + i)) >> segment) & 1;
    };
    // Every codeword is longer than a vector. The first and last overlap the others, which are aligned.
    write(0);
    for (auto i = static_cast<int>(-reinterpret_cast<std::uintptr_t>(codeword) % bytes); i + bytes < count;
         i += bytes)
      write(i);
    write(count - bytes);
  }

  // These two write whole vectors. What spills over a column's end is replaced by the next write.

  template <int bytes>
  void hold_twice(int column, int zc) {
    using Vector = VectorOf<std::uint8_t, bytes>;
    std::uint8_t* bits = &bits_[column * zc];
    for (std::uint8_t* copy : {doubled_[column].data(), doubled_[column].data() + zc}) {
      for (int i = 0; i < zc; i += bytes) Vector::at(copy + i) = Vector::at(bits + i);
    }
  }

  template <int bytes>
  void add_terms(std::span<const std::uint32_t> terms, int zc, std::uint8_t* sum) {
    using Vector = VectorOf<std::uint8_t, bytes>;
    constexpr int at_once = 2 * bytes;
    for (int i = 0; i < zc; i += at_once) {
      typename Vector::Type low{};
      typename Vector::Type high{};
      for (const std::uint32_t term : terms) {
        std::uint8_t* rotated = &doubled_[term >> 16][(term & 0xFFFF) + i];
        low ^= Vector::at(rotated);
        high ^= Vector::at(rotated + bytes);
      }
      Vector::at(sum + i) = low;
      Vector::at(sum + i + bytes) = high;
    }
  }

  int vector_width_;
  // 384 is a multiple of two vectors, so smaller columns spill no further than the largest reach.
  alignas(widest_vector) std::array<std::uint8_t, std::size_t{68} * 384> bits_{};
  alignas(widest_vector) std::array<std::array<std::uint8_t, std::size_t{2} * 384>, 26> doubled_{};
};

}  // namespace gx::ldpc
