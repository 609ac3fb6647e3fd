// Min-sum that never leaves the chip. A thread takes one check of every row, for two blocks at once, in the
// halves of a half2. The graph is known when it compiles, so all the loops over it unroll.
//
// Every value is a whole number, and is held with 1152 added. Between 1024 and 1279, a half's low byte is
// its value less 1024. So one multiply-add scales, rounds and converts a check message, one byte
// permutation packs or unpacks it, and in the difference of a belief and a check message the 1152 cancels.
#pragma once

#include <cuda_fp16.h>

#include "compute/labs/ldpc/graph_shape.h"
#include "compute/labs/ldpc/min_sum.h"

namespace gx::ldpc {

/// For each edge, the bytes from a thread's own record to that of its bit: forwards, and back round the end.
struct Rotations {
  uint2 of_edge[first_graph.size()];
};

/// Calls function(0), function(1) and so on, each with its number as a constant, while it returns true.
template <int begin, int end>
__device__ __forceinline__ void for_constants(const auto& function) {
  if constexpr (begin < end) {
    if (function(std::integral_constant<int, begin>())) for_constants<begin + 1, end>(function);
  }
}

/// The smaller size with the product of the signs: what two beliefs together say of their XOR.
__device__ __forceinline__ __half2 combine(__half2 x, __half2 y) {
  unsigned result;
  asm("min.xorsign.abs.f16x2 %0, %1, %2;"
      : "=r"(result)
      : "r"(reinterpret_cast<unsigned&>(x)), "r"(reinterpret_cast<unsigned&>(y)));
  return reinterpret_cast<__half2&>(result);
}

template <int bg, bool early_stop>
class PairedDecoder {
 public:
  using Graph = GraphShape<bg>;
  /// Packed check messages are kept in registers as far as they go, and then in the thread's record.
  static constexpr int words_in_registers = 72;
  /// A record in shared memory: one place of each column that rows share, and then check messages. It is an
  /// odd number of words, so that a warp's records start in different banks.
  static constexpr int record_words =
      (Graph::shared_columns + Graph::first_word(Graph::rows) - words_in_registers) | 1;

  __device__ PairedDecoder(const Decoding& code, const Rotations& rotations, char* records)
      : code_(code), rotations_(rotations), records_(records), own_(threadIdx.x * record_words * 4) {}

  __device__ __forceinline__ void load(const int8_t* first, const int8_t* second) {
    const auto soft_pair = [&](int column) {
      const int i = column * code_.zc + threadIdx.x;
      return (static_cast<uint8_t>(first[i]) | static_cast<uint8_t>(second[i]) << 8) ^ 0x8080;
    };
#pragma unroll
    for (int column = 0; column < Graph::shared_columns; ++column)
      at<__half2>(own_, column) = unpack(soft_pair(column), 0);
    // A bit of degree one, which only one row checks, is always as the channel left it. That takes its
    // message's place.
    for_constants<0, Graph::rows>([&](auto constant) {
      constexpr int row = decltype(constant)::value;
      constexpr int degree = Graph::degree(row);
      constexpr int first_word = Graph::first_word(row);
      const unsigned degree_one =
          row >= 4 && row < code_.rows ? soft_pair(Graph::shared_columns + row - 4) : 0x8080;
#pragma unroll
      for (int i = 0; i < degree; i += 2)
        word(first_word + i / 2) =
            i + 2 < degree ? 0x80808080 : (degree % 2 == 1 ? degree_one : degree_one << 16 | 0x8080);
      return true;
    });
    __syncthreads();
  }

  __device__ __forceinline__ void iterate() {
    asm volatile(""
                 : "+r"(own_));  // or the compiler would keep every edge's address, and run out of registers
    for_constants<0, Graph::rows>([&](auto constant) {
      constexpr int row = decltype(constant)::value;
      if (row >= code_.rows) return false;
      if constexpr (Graph::waits(row)) __syncthreads();
      update<row>();
      return true;
    });
    __syncthreads();
  }

  /// Bit 0 is set if the first block fails a check in these rows, and bit 1 if the second does.
  template <int begin, int end>
  __device__ __forceinline__ int failures() {
    asm volatile("" : "+r"(own_));
    unsigned failed = 0;
    for_constants<begin, end>([&](auto constant) {
      constexpr int row = decltype(constant)::value;
      if (row >= code_.rows) return false;
      unsigned signs = row < 4 ? 0 : degree_one_signs_[row / 16] << row % 16;
      for_constants<0, Graph::shared_degree(row)>([&](auto i) {
        signs ^= bits_of(__hsub2(belief<Graph::first_edge(row) + decltype(i)::value>(), bias()));
        return true;
      });
      failed |= signs;
      return true;
    });
    return (__syncthreads_or(failed & 0x8000) != 0 ? 1 : 0) | (__syncthreads_or(failed >> 31) != 0 ? 2 : 0);
  }

  __device__ __forceinline__ void store(int half, uint8_t* decoded) {
    for (int column = 0; column < Graph::shared_columns - 4; ++column)
      decoded[column * code_.zc + threadIdx.x] =
          bits_of(__hsub2(at<__half2>(own_, column), bias())) >> (15 + 16 * half) & 1;
  }

 private:
  static __device__ __half2 bias() { return __float2half2_rn(1152); }
  static __device__ unsigned bits_of(__half2 value) { return reinterpret_cast<unsigned&>(value); }
  static __device__ __half2 unpack(unsigned packed, int pair) {
    unsigned halves = __byte_perm(packed, 0x64646464, pair == 0 ? 0x4140 : 0x4342);
    return reinterpret_cast<__half2&>(halves);
  }
  static __device__ __half2 scale_for(int row, int rows) {
    return __float2half2_rn(scale_of(row, rows) * (1.0F / whole_scale));
  }

  template <class T>
  __device__ __forceinline__ T& at(unsigned record, int word) {
    return reinterpret_cast<T*>(records_ + record)[word];
  }
  __device__ __forceinline__ unsigned& word(int i) {
    return i < words_in_registers ? registers_[i]
                                  : at<unsigned>(own_, Graph::shared_columns + i - words_in_registers);
  }
  /// Of the two ways round, the one that does not exist is the larger as an unsigned number.
  template <int edge>
  __device__ __forceinline__ __half2& belief() {
    constexpr int column = Graph::column(edge);
    return at<__half2>(min(own_ + rotations_.of_edge[edge].x, own_ + rotations_.of_edge[edge].y), column);
  }

  template <int row>
  __device__ __forceinline__ void update() {
    constexpr int degree = Graph::degree(row);
    constexpr int shared = Graph::shared_degree(row);
    constexpr int first_word = Graph::first_word(row);
    const __half2 scale = row < 4 ? scale_for(0, 0) : extension_scale_;
    const auto message_from = [scale](__half2 others) { return __hfma2(others, scale, bias()); };
    __half2 check_messages[degree + 1];
    __half2* bits[shared];
    __half2 incoming[shared];
#pragma unroll
    for (int i = 0; i < degree; ++i) check_messages[i] = unpack(word(first_word + i / 2), i % 2);
    for_constants<0, shared>([&](auto i) {
      bits[i] = &belief<Graph::first_edge(row) + decltype(i)::value>();
      incoming[i] = __hsub2(*bits[i], check_messages[i]);
      return true;
    });

    // What all the others say is what those before say, combined with what those after do.
    __half2 before[shared];
    before[0] = row < 4 ? __float2half2_rn(size_limit) : __hsub2(check_messages[degree - 1], bias());
#pragma unroll
    for (int i = 1; i < shared; ++i) before[i] = combine(before[i - 1], incoming[i - 1]);
    __half2 after = incoming[shared - 1];
    check_messages[shared - 1] = message_from(before[shared - 1]);
#pragma unroll
    for (int i = shared - 2; i >= 0; --i) {
      check_messages[i] = message_from(combine(before[i], after));
      after = combine(after, incoming[i]);
    }
#pragma unroll
    for (int i = 0; i < shared; ++i) *bits[i] = __hadd2(incoming[i], check_messages[i]);
    check_messages[degree] = bias();
#pragma unroll
    for (int i = 0; i < shared; i += 2)
      word(first_word + i / 2) =
          __byte_perm(bits_of(check_messages[i]), bits_of(check_messages[i + 1]), 0x6420);

    if constexpr (early_stop && row >= 4) {
      const __half2 message_to_degree_one =
          __hsub2(message_from(combine(after, __float2half2_rn(size_limit))), bias());
      constexpr unsigned mask = 0x80008000 >> row % 16;
      degree_one_signs_[row / 16] = (degree_one_signs_[row / 16] & ~mask) |
                                    (bits_of(__hadd2(before[0], message_to_degree_one)) >> row % 16 & mask);
    }
  }

  const Decoding& code_;
  const Rotations& rotations_;
  char* records_;
  /// The byte at which this thread's record starts.
  unsigned own_;
  __half2 extension_scale_ = scale_for(4, code_.rows);
  unsigned registers_[words_in_registers];
  unsigned degree_one_signs_[3] = {};
};

}  // namespace gx::ldpc
