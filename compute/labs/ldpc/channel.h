// What surrounds the decoder, for every back end: noise before it, and a count of errors after it.
//
// Each of a QPSK symbol's two bits rides on its own axis, as +1 for a zero and -1 for a one. The receiver
// rounds what arrives to sixteenths. Min-sum needs no other scale, so that is the bit's first belief.
#ifndef GX_LDPC_CHANNEL_H
#define GX_LDPC_CHANNEL_H

#include "compute/labs/ldpc/packed_words.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

enum { amplitude = 16, strongest = 127 };

struct Channel {
  uint64_t key;
  struct PackedCode code;
  /// The columns in use, the two punctured ones among them.
  int columns;
  int unused;
};

/// Number i of SplitMix64's sequence, without its last shift.
GX_FUNCTION uint64_t split_mix(uint64_t key, int64_t i) {
  uint64_t random = key + i * 0x9E3779B97F4A7C15UL;
  random = (random ^ random >> 30) * 0xBF58476D1CE4E5B9UL;
  return (random ^ random >> 27) * 0x94D049BB133111EBUL;
}

/// Soft bit i of the batch. Entry v of `noise_cdf` is 2^32 times the chance that a zero arrives as v - 127 or
/// less. Drawing from a table takes only integers, so every device gives the same noise.
GX_FUNCTION void noise_step(struct Channel channel, GX_GLOBAL const uint32_t* noise_cdf,
                            GX_GLOBAL const uint32_t* codewords, GX_GLOBAL int8_t* soft, int64_t i) {
  const int length = channel.columns * channel.code.zc;
  const int place = i % length - 2 * channel.code.zc;
  if (place < 0) {
    soft[i] = 0;  // never sent, so nothing is known
    return;
  }
  const uint64_t random = split_mix(channel.key, i);
  int level = 0;
  for (int step = 128; step > 0; step /= 2)
    level += level + step <= 2 * strongest && noise_cdf[level + step - 1] <= random >> 32 ? step : 0;
  const bool one = (codewords[i / length * channel.code.codeword_words + place / 32] >> place % 32 & 1) != 0;
  soft[i] = one ? strongest - level : level - strongest;
}

/// The wrong message bits of block i.
GX_FUNCTION void count_step(struct PackedCode code, GX_GLOBAL const uint32_t* messages,
                            GX_GLOBAL const uint8_t* decoded, GX_GLOBAL int* errors, int64_t i) {
  const int bits = code.message_columns * code.zc;
  int wrong = 0;
  for (int bit = 0; bit < bits; ++bit)
    wrong += (messages[i * code.message_words + bit / 32] >> bit % 32 & 1) ^ decoded[i * bits + bit];
  errors[i] = wrong;
}

GX_END_NAMESPACE
#endif
