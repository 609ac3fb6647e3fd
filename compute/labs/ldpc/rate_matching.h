// Bit selection, interleaving and concatenation (TS 38.212 sections 5.4.2 and 5.5), for every back end. All
// three only move bits, so each output bit works backwards through them to its place in a codeword.
#ifndef GX_LDPC_RATE_MATCHING_H
#define GX_LDPC_RATE_MATCHING_H

#include "compute/core/portable.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

struct RateMatching {
  int output_bits;
  int bits_per_symbol;
  /// So many blocks send `short_length` bits each, and the rest `long_length`.
  int short_blocks;
  int short_length;
  int long_length;
  /// The circular buffer is a codeword, or the start of one.
  int buffer_bits;
  int codeword_words;
  /// The fillers that lie within the buffer.
  int first_filler;
  int fillers;
  /// Where the redundancy version starts, not counting fillers.
  int start;
};

/// The place in the circular buffer of the i-th bit that is selected.
GX_FUNCTION int selected_place(struct RateMatching plan, int i) {
  const int place = (plan.start + i) % (plan.buffer_bits - plan.fillers);
  return place < plan.first_filler ? place : place + plan.fillers;
}

GX_FUNCTION uint32_t output_bit(struct RateMatching plan, GX_GLOBAL const uint32_t* codewords, int bit) {
  const int past_short = bit - plan.short_blocks * plan.short_length;
  const int length = past_short < 0 ? plan.short_length : plan.long_length;
  const int block = past_short < 0 ? bit / length : plan.short_blocks + past_short / length;
  const int sent = (past_short < 0 ? bit : past_short) % length;
  // The interleaver deals the selected bits out so that a symbol's bits come from far apart.
  const int place = selected_place(
      plan, sent % plan.bits_per_symbol * (length / plan.bits_per_symbol) + sent / plan.bits_per_symbol);
  return codewords[block * plan.codeword_words + place / 32] >> place % 32 & 1;
}

/// Byte i of the output, most significant bit first.
GX_FUNCTION void rate_match_step(struct RateMatching plan, GX_GLOBAL const uint32_t* codewords,
                                 GX_GLOBAL uint8_t* output, int64_t i) {
  uint32_t byte = 0;
  for (int bit = 8 * i; bit < 8 * i + 8; ++bit)
    byte = byte << 1 | (bit < plan.output_bits ? output_bit(plan, codewords, bit) : 0);
  output[i] = byte;
}

GX_END_NAMESPACE
#endif
