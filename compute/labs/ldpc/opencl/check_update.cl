// One check of min_sum.h, with the same whole numbers, in few instructions. Its messages are packed four to a
// word, and the sizes are compared as floats, whose abs() costs nothing.
#include "compute/backends/opencl/unroll.cl"
#include "compute/labs/ldpc/min_sum.h"

#define INLINE static inline __attribute__((always_inline))
#define MOST_EDGES 19
#define SIGN 0x80000000U

// Adding this rounds a float to a whole number, and leaves that in its lowest bits.
#define ROUNDER 0x1.8p23F

INLINE int byte_of(uint word, int byte) { return (char)(word >> 8 * byte); }

#if !USES_PTX

INLINE int minus_byte(int value, uint word, int byte) { return value - byte_of(word, byte); }
INLINE uint plus_half(uint value, uint word, int which) { return value + (word >> 16 * which & 0xFFFF); }
INLINE uint with_byte(uint word, int byte, int value) {
  return bitselect(word, (uint)value << 8 * byte, 255U << 8 * byte);
}
INLINE float weaker(float a, float b) { return fmin(fabs(a), fabs(b)); }
INLINE float with_sign(float scale, uint signs) { return as_float(as_uint(scale) ^ (signs & SIGN)); }

#else  // NVIDIA has one instruction for each, which its compiler does not find.

INLINE int minus_byte(int value, uint word, int byte) {
  __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(value) : "r"(word), "r"(255U << 8 * byte));
  return value;
}
INLINE uint plus_half(uint value, uint word, int which) {
  __asm__("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(value) : "r"(word), "r"(1U << 8 * which));
  return value;
}
INLINE uint with_byte(uint word, int byte, int value) {
  const uint selector = (0x3210 & ~(15 << 4 * byte)) | 4 << 4 * byte;
  __asm__("prmt.b32 %0, %0, %1, %2;" : "+r"(word) : "r"(value), "r"(selector));
  return word;
}
// This one multiplies the signs too, which leaves nothing for with_sign.
INLINE float weaker(float a, float b) {
  __asm__("min.xorsign.abs.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
INLINE float with_sign(float scale, uint signs) { return scale; }

#endif

// `bits` are those that it shares with other rows, and `words` has its last message to each. Past the core
// rows it has one more bit to itself. That always comes in as the channel left it, so the next byte holds
// that. Returns whether that bit is now taken for a one.
INLINE bool update_packed(__local short** bits, int degree, bool is_core, uint* words, float scale) {
  const float own_bit = is_core ? size_limit : byte_of(words[degree / 4], degree % 4);

  // What all the others say is what those before say, combined with what those after do.
  int extrinsic[MOST_EDGES];
  float incoming[MOST_EDGES];
  float before[MOST_EDGES];
  uint signs = as_uint(own_bit);
  UNROLL for (int i = 0; i < degree; ++i) {
    extrinsic[i] = minus_byte(*bits[i], words[i / 4], i % 4);
    incoming[i] = extrinsic[i];
    before[i] = i == 0 ? own_bit : weaker(before[i - 1], incoming[i - 1]);
    signs ^= as_uint(incoming[i]);
  }

  scale = with_sign(scale, signs);
  float after = incoming[degree - 1];
  UNROLL for (int i = degree - 1; i >= 0; --i) {
    const float others = i == degree - 1 ? before[i] : weaker(before[i], after);
    const float message = others * with_sign(scale, as_uint(incoming[i])) + ROUNDER;
    *bits[i] = extrinsic[i] + as_int(message);
    words[i / 4] = with_byte(words[i / 4], i % 4, as_int(message));
    if (i < degree - 1) after = weaker(after, incoming[i]);
  }
  const float message = weaker(after, size_limit) * with_sign(scale, as_uint(own_bit)) + ROUNDER;
  return own_bit + message < ROUNDER;
}
