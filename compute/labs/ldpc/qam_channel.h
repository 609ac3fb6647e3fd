// Modulation (TS 38.211 section 5.1), Gaussian noise and soft demapping, for every back end. A symbol's even
// bits choose a level on its real axis, and its odd bits one on the imaginary axis, so each axis goes alone.
// The levels are ±1, ±3 and so on. All is in whole numbers, so that every device gives the same LLRs.
#ifndef GX_LDPC_QAM_CHANNEL_H
#define GX_LDPC_QAM_CHANNEL_H

#include "compute/labs/ldpc/channel.h"
#include "compute/labs/ldpc/rate_matching.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

/// What level 1 is held as, the parts of a deviation that the noise comes in, and what an LLR of 1 is held
/// as.
enum { level_unit = 4096, noise_steps = 32, llr_unit = 8 };
/// The noise reaches eight deviations.
enum { noise_reach = 8 * noise_steps - 1 };

struct QamChannel {
  /// Differs for each batch and each transmission.
  uint64_t key;
  /// 2^32 times what turns a metric into an LLR.
  int64_t gain;
  /// Where this transmission's LLRs start.
  int64_t first_llr;
  struct RateMatching matching;
  int code_blocks;
  /// Of the noise on one axis.
  int deviation;
  /// So many axes leave their level and what arrived, for the check and the constellation.
  int kept_axes;
  int unused;
};

/// Entry v of `cdf` is 2^32 times the chance of v - noise_reach steps or fewer.
GX_FUNCTION int noise_from(GX_GLOBAL const uint32_t* cdf, uint32_t random) {
  int steps = 0;
  for (int stride = noise_reach + 1; stride > 0; stride /= 2)
    steps += steps + stride <= 2 * noise_reach && cdf[steps + stride - 1] <= random ? stride : 0;
  return steps - noise_reach;
}

/// The max-log LLR of a bit that is 0 above a boundary and 1 below it, with `levels` on either side, for a
/// value that lies `offset` above the boundary. That is the squared distance to the nearest 1, less that to
/// the nearest 0.
GX_FUNCTION int max_log_llr(int offset, int levels, int64_t gain) {
  const int distance = offset < 0 ? -offset : offset;
  const int passed = distance / (2 * level_unit) < levels ? distance / (2 * level_unit) : levels - 1;
  const int64_t size = (gain * (passed + 1) * (distance - passed * level_unit) + 0x80000000L) >> 32;
  return (offset < 0 ? -1 : 1) * (size < 127 ? size : 127);
}

/// Axis i of a batch of transport blocks.
GX_FUNCTION void qam_step(struct QamChannel channel, GX_GLOBAL const uint32_t* normal_cdf,
                          GX_GLOBAL const uint32_t* codewords, GX_GLOBAL int8_t* llrs, GX_GLOBAL int* axes,
                          int64_t i) {
  const int order = channel.matching.bits_per_symbol;
  const int depth = (order + 1) / 2;
  const int axis = i;
  const int first_bit = order == 1 ? axis : axis / 2 * order + axis % 2;
  const int block = first_bit / channel.matching.output_bits;
  codewords += block * channel.code_blocks * channel.matching.codeword_words;

  // Its top half draws the noise. Its low bits scramble, so that any payload uses all the levels alike.
  const uint64_t random = split_mix(channel.key, i);
  int level = 0;
  for (int j = depth - 1; j >= 0; --j) {
    const int bit = first_bit - block * channel.matching.output_bits + 2 * j;
    const int size = (1 << (depth - 1 - j)) - level;
    level = ((output_bit(channel.matching, codewords, bit) ^ random >> j) & 1) != 0 ? -size : size;
  }
  const int arrived =
      level * level_unit + channel.deviation * noise_from(normal_cdf, random >> 32) / noise_steps;
  if (axis < channel.kept_axes) {
    axes[2 * i] = level;
    axes[2 * i + 1] = arrived;
  }

  // The labels are a Gray code, so folding the axis at one bit's boundary leaves the next bit only one.
  int offset = arrived;
  for (int j = 0; j < depth; ++j) {
    const int levels = 1 << (depth - 1 - j);
    llrs[channel.first_llr + first_bit + 2 * j] =
        max_log_llr((random >> j & 1) != 0 ? -offset : offset, levels, channel.gain);
    offset = levels * level_unit - (offset < 0 ? -offset : offset);
  }
}

GX_END_NAMESPACE
#endif
