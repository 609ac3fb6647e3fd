// OpenAirInterface packs a segment most significant bit first, and wants a byte for each bit back. The
// encoders work on words, least significant bit first. These steps lie between, for every back end.
#ifndef GX_LDPC_BRIDGE_STEPS_H
#define GX_LDPC_BRIDGE_STEPS_H

#include "compute/labs/ldpc/packed_words.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

/// How the encoder finds its input and leaves its output.
enum Packing { in_words, as_oai, as_oai_unreversed };

GX_FUNCTION int segment_bytes(struct PackedCode code) { return (code.message_columns * code.zc + 7) / 8; }
GX_FUNCTION int sent_bits(struct PackedCode code) { return (code.columns - 2) * code.zc; }

GX_FUNCTION uint32_t reverse_each_byte(uint32_t bits) {
  bits = (bits & 0x0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F);
  bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
  return (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
}

/// Four bytes of a segment, which need not start on a word, with zeros past its end.
GX_FUNCTION uint32_t segment_word(struct PackedCode code, GX_GLOBAL const uint8_t* segment, int word) {
  uint32_t bits = 0;
  for (int i = 0; i < 4; ++i) {
    const uint32_t byte = 4 * word + i < segment_bytes(code) ? segment[4 * word + i] : 0;
    bits |= byte << 8 * i;
  }
  return bits;
}

struct __attribute__((aligned(16))) SixteenBytes {
  uint32_t words[4];  // NOLINT(modernize-avoid-c-arrays): OpenCL C has no other kind
};

/// Writes one word of a codeword as a byte for each bit.
GX_FUNCTION void spread_word(struct PackedCode code, GX_GLOBAL uint8_t* bytes, int word, uint32_t bits) {
  const int end = sent_bits(code) < 32 * word + 32 ? sent_bits(code) : 32 * word + 32;
  if (code.zc % 8 != 0) {
    for (int i = 32 * word; i < end; ++i) bytes[i] = bits >> i % 32 & 1;
    return;
  }
  for (int i = 32 * word; i < end; i += 16) {
    struct SixteenBytes spread;
    // The product has a copy of the four bits every seven places, which puts one at the foot of each byte.
    for (int j = 0; j < 4; ++j) spread.words[j] = (bits >> (i % 32 + 4 * j) & 15) * 0x204081 & 0x01010101;
#ifdef __OPENCL_VERSION__
    *(__global uint4*)(bytes + i) = vload4(0, spread.words);  // copying the struct crashes rusticl 22.3
#else
    *(GX_GLOBAL struct SixteenBytes*)(bytes + i) = spread;  // NOLINT(modernize-avoid-c-style-cast)
#endif
  }
}

// Each of these makes element i of its output.

GX_FUNCTION void reverse_step(int really, GX_GLOBAL const uint8_t* segments, GX_GLOBAL uint8_t* reversed,
                              int64_t i) {
  reversed[i] = really != 0 ? reverse_each_byte(segments[i]) : segments[i];
}

GX_FUNCTION void pad_step(struct PackedCode code, GX_GLOBAL const uint8_t* reversed,
                          GX_GLOBAL uint32_t* messages, int64_t i) {
  const int word = i % code.message_words;
  const uint32_t bits = segment_word(code, reversed + i / code.message_words * segment_bytes(code), word);
  messages[i] = low_bits(bits, code.message_columns * code.zc - 32 * word);
}

/// Here i counts the input's words.
GX_FUNCTION void unpack_step(struct PackedCode code, GX_GLOBAL const uint32_t* codewords,
                             GX_GLOBAL uint8_t* bytes, int64_t i) {
  spread_word(code, bytes + i / code.codeword_words * sent_bits(code), i % code.codeword_words, codewords[i]);
}

GX_END_NAMESPACE
#endif
