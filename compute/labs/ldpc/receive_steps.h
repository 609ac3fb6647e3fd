// The receiver round its decoder, for every back end: from LLRs to first beliefs, and from decoded bits to
// CRCs. A batch holds several transport blocks, and the code blocks of each lie together.
#ifndef GX_LDPC_RECEIVE_STEPS_H
#define GX_LDPC_RECEIVE_STEPS_H

#include "compute/labs/ldpc/channel.h"
#include "compute/labs/ldpc/rate_matching.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

enum { most_transmissions = 4 };

/// One transmission of a batch.
struct Reception {
  struct RateMatching matching;
  struct PackedCode code;
  /// The `start` of each transmission's rate matching.
  int starts[most_transmissions];  // NOLINT(modernize-avoid-c-arrays): OpenCL C has no other kind
  /// Counted from 0.
  int transmission;
  int transport_blocks;
  /// In each transport block.
  int code_blocks;
  /// A code block's bits of the payload and its CRC; those and its own CRC; and all that the decoder takes.
  int share;
  int checked_bits;
  int soft_bits;
  int crc_length;
  uint32_t crc_polynomial;
  uint32_t block_polynomial;
  /// The remainder of x^share, which moves a remainder along by one code block.
  uint32_t block_shift;
  /// -1 tries the LLRs with their signs flipped.
  int sign;
  int first_outcome;
};

struct BlockState {
  /// The transmission, counted from 1, after which its CRC held. Otherwise 0.
  int passed_at;
  /// Of its last decoding.
  int iterations;
  /// Of its share, over the transport block's polynomial.
  uint32_t remainder;
};

/// Element i of a table that starts at `first`.
GX_FUNCTION void copy_step(int first, GX_GLOBAL const int* source, GX_GLOBAL int* target, int64_t i) {
  target[i] = source[first + i];
}

/// Mesa's llvmpipe crashes on an index into a kernel's argument that is not a constant.
GX_FUNCTION int start_of(struct Reception reception, int transmission) {
  if (transmission < 2) return transmission == 0 ? reception.starts[0] : reception.starts[1];
  return transmission == 2 ? reception.starts[2] : reception.starts[3];
}

/// The sum of all the LLRs so far for a place in a code block's circular buffer, which is no filler. Working
/// backwards from the place undoes the interleaver and the selection at once, and no two threads add to one
/// sum.
GX_FUNCTION int combined_llr(struct Reception reception, GX_GLOBAL const int8_t* llrs, int block, int place) {
  const struct RateMatching plan = reception.matching;
  if (place < 0 || place >= plan.buffer_bits) return 0;
  const int within = block % reception.code_blocks;
  const int long_before = within < plan.short_blocks ? 0 : within - plan.short_blocks;
  const int length = within < plan.short_blocks ? plan.short_length : plan.long_length;
  const int symbols = length / plan.bits_per_symbol;
  const int round = plan.buffer_bits - plan.fillers;
  const int rank = place < plan.first_filler ? place : place - plan.fillers;
  int64_t first = block / reception.code_blocks * plan.output_bits +
                  (within - long_before) * plan.short_length + long_before * plan.long_length;
  int64_t sum = 0;
  for (int each = 0; each < most_transmissions && each <= reception.transmission; ++each) {
    const int ahead = rank - start_of(reception, each);
    for (int i = ahead < 0 ? ahead + round : ahead; i < length; i += round)
      sum += llrs[first + i % symbols * plan.bits_per_symbol + i / symbols];
    first += reception.transport_blocks * plan.output_bits;
  }
  const int limit = strongest;
  return sum < -limit ? -limit : sum > limit ? limit : sum;
}

GX_FUNCTION bool has_passed(struct Reception reception, GX_GLOBAL const struct BlockState* states,
                            int block) {
  return reception.transmission > 0 && states[block].passed_at > 0;
}

/// First belief i of the batch.
GX_FUNCTION void recover_step(struct Reception reception, GX_GLOBAL const int8_t* llrs,
                              GX_GLOBAL const struct BlockState* states, GX_GLOBAL int8_t* soft, int64_t i) {
  const int element = i;
  const int block = element / reception.soft_bits;
  const int bit = element % reception.soft_bits;
  const bool is_filler =
      bit >= reception.checked_bits && bit < reception.code.message_columns * reception.code.zc;
  // A block that has passed becomes a codeword of sure zeros, which costs the decoder one iteration.
  if (is_filler || has_passed(reception, states, block)) {
    soft[i] = strongest;
    return;
  }
  const int sum = reception.sign * combined_llr(reception, llrs, block, bit - 2 * reception.code.zc);
  // An unknown bit leans to 1, or a block of which too little arrived would come out as zeros, whose CRC
  // holds.
  soft[i] = sum == 0 && bit < reception.checked_bits ? -1 : sum;
}

/// Word i of the messages after this transmission, which follow those after the one before.
GX_FUNCTION void pack_step(struct Reception reception, GX_GLOBAL const uint8_t* decoded,
                           GX_GLOBAL const struct BlockState* states, GX_GLOBAL uint32_t* received,
                           int64_t i) {
  const struct PackedCode code = reception.code;
  const int64_t words = reception.transport_blocks * reception.code_blocks * code.message_words;
  const int block = i / code.message_words;
  const int first = 32 * (i % code.message_words);
  uint32_t word = 0;
  if (has_passed(reception, states, block)) {
    word = received[(reception.transmission - 1) * words + i];
  } else {
    for (int bit = first; bit < first + 32 && bit < reception.checked_bits; ++bit)
      word |= (decoded[block * code.message_columns * code.zc + bit] & 1U) << bit % 32;
  }
  received[reception.transmission * words + i] = word;
}

/// The remainder once one more bit has come.
GX_FUNCTION uint32_t shift_in(uint32_t remainder, uint32_t bit, int length, uint32_t polynomial) {
  return (remainder << 1 | bit) ^ (remainder >> (length - 1)) * (1U << length | polynomial);
}

/// Code block i. A lone one has no CRC of its own, so the transport block's judges it.
GX_FUNCTION void block_crc_step(struct Reception reception, GX_GLOBAL const uint32_t* received,
                                GX_GLOBAL const int* iterations_used, GX_GLOBAL struct BlockState* states,
                                int64_t i) {
  if (has_passed(reception, states, i)) return;
  received += (reception.transmission * reception.transport_blocks * reception.code_blocks + i) *
              reception.code.message_words;
  uint32_t own = 0;
  uint32_t shared = 0;
  uint32_t word = 0;
  for (int bit = 0; bit < reception.checked_bits; ++bit, word >>= 1) {
    if (bit % 32 == 0) word = received[bit / 32];
    own = shift_in(own, word & 1, 24, reception.block_polynomial);
    if (bit < reception.share)
      shared = shift_in(shared, word & 1, reception.crc_length, reception.crc_polynomial);
  }
  states[i].passed_at = (reception.code_blocks > 1 ? own : shared) == 0 ? reception.transmission + 1 : 0;
  states[i].iterations = iterations_used[i];
  states[i].remainder = shared;
}

/// Transport block i. A CRC is linear, so its code blocks' remainders add up to its own, by Horner's rule.
/// The outcome is the transmission, counted from 1, after which all its CRCs held, or 0.
GX_FUNCTION void verdict_step(struct Reception reception, GX_GLOBAL const struct BlockState* states,
                              GX_GLOBAL uint8_t* outcomes, int64_t i) {
  states += i * reception.code_blocks;
  uint32_t remainder = 0;
  int latest = 0;
  bool all_passed = true;
  for (int block = 0; block < reception.code_blocks; ++block) {
    uint32_t product = 0;
    for (int term = reception.crc_length - 1; term >= 0; --term) {
      product = shift_in(product, 0, reception.crc_length, reception.crc_polynomial) ^
                (reception.block_shift >> term & 1) * remainder;
    }
    remainder = product ^ states[block].remainder;
    all_passed = all_passed && states[block].passed_at > 0;
    latest = states[block].passed_at > latest ? states[block].passed_at : latest;
  }
  outcomes[reception.first_outcome + i] = all_passed && remainder == 0 ? latest : 0;
}

GX_END_NAMESPACE
#endif
