// What the lanes of a warp do together.
#pragma once

GX_DEVICE void __syncwarp(unsigned lanes = ~0U) { __nvvm_bar_warp_sync(lanes); }
GX_DEVICE unsigned __activemask() { return __nvvm_activemask(); }
GX_DEVICE unsigned __ballot_sync(unsigned lanes, int vote) { return __nvvm_vote_ballot_sync(lanes, vote); }
GX_DEVICE int __all_sync(unsigned lanes, int vote) { return __nvvm_vote_all_sync(lanes, vote); }
GX_DEVICE int __any_sync(unsigned lanes, int vote) { return __nvvm_vote_any_sync(lanes, vote); }
GX_DEVICE int __uni_sync(unsigned lanes, int vote) { return __nvvm_vote_uni_sync(lanes, vote); }

// A value of 8 bytes takes a shuffle for each half.
#define GX_SHUFFLE(name, mode, clamp, Lane, Narrow, Wide)                                                  \
  GX_DEVICE Narrow name(unsigned lanes, Narrow value, Lane lane, int width = 32) {                         \
    return __builtin_bit_cast(Narrow, __nvvm_shfl_sync_##mode##_i32(lanes, __builtin_bit_cast(int, value), \
                                                                    lane, (32 - width) << 8 | clamp));     \
  }                                                                                                        \
  GX_WIDE_SHUFFLE(name, Lane, Wide)
#define GX_WIDE_SHUFFLE(name, Lane, Wide)                                                   \
  GX_DEVICE Wide name(unsigned lanes, Wide value, Lane lane, int width = 32) {              \
    const unsigned long bits = __builtin_bit_cast(unsigned long, value);                    \
    const unsigned long low = name(lanes, static_cast<unsigned>(bits), lane, width);        \
    const unsigned long high = name(lanes, static_cast<unsigned>(bits >> 32), lane, width); \
    return __builtin_bit_cast(Wide, high << 32 | low);                                      \
  }
#define GX_SHUFFLES(name, mode, clamp, Lane)                   \
  GX_SHUFFLE(name, mode, clamp, Lane, unsigned, unsigned long) \
  GX_SHUFFLE(name, mode, clamp, Lane, int, long)               \
  GX_SHUFFLE(name, mode, clamp, Lane, float, double)           \
  GX_WIDE_SHUFFLE(name, Lane, long long)                       \
  GX_WIDE_SHUFFLE(name, Lane, unsigned long long)
GX_SHUFFLES(__shfl_sync, idx, 31, int)
GX_SHUFFLES(__shfl_up_sync, up, 0, unsigned)
GX_SHUFFLES(__shfl_down_sync, down, 31, unsigned)
GX_SHUFFLES(__shfl_xor_sync, bfly, 31, int)
#undef GX_SHUFFLES
#undef GX_WIDE_SHUFFLE
#undef GX_SHUFFLE

template <class T>
GX_DEVICE unsigned __match_any_sync(unsigned lanes, T value) {
  if constexpr (sizeof(T) == 8) {
    return __nvvm_match_any_sync_i64(lanes, __builtin_bit_cast(long, value));
  } else {
    return __nvvm_match_any_sync_i32(lanes, __builtin_bit_cast(unsigned, +value));
  }
}
template <class T>
GX_DEVICE unsigned __match_all_sync(unsigned lanes, T value, int* agree) {
  const unsigned present = __ballot_sync(lanes, 1);
  *agree = __match_any_sync(lanes, value) == present;
  return *agree ? lanes : 0;
}

#define GX_REDUCE(operation, T, type)                                                           \
  GX_DEVICE T __reduce_##operation##_sync(unsigned lanes, T value) {                            \
    asm volatile("redux.sync." #operation "." #type " %0, %0, %1;" : "+r"(value) : "r"(lanes)); \
    return value;                                                                               \
  }
GX_REDUCE(add, int, s32)
GX_REDUCE(min, int, s32)
GX_REDUCE(max, int, s32)
GX_REDUCE(add, unsigned, u32)
GX_REDUCE(min, unsigned, u32)
GX_REDUCE(max, unsigned, u32)
GX_REDUCE(and, unsigned, b32)
GX_REDUCE(or, unsigned, b32)
GX_REDUCE(xor, unsigned, b32)
#undef GX_REDUCE

#define GX_WITHDRAWN(name)          \
  template <class... Arguments>     \
  __device__ int name(Arguments...) \
      __attribute__((unavailable("since Volta, write " #name "_sync(0xffffffff, ...)")));
GX_WITHDRAWN(__shfl)
GX_WITHDRAWN(__shfl_up)
GX_WITHDRAWN(__shfl_down)
GX_WITHDRAWN(__shfl_xor)
GX_WITHDRAWN(__ballot)
GX_WITHDRAWN(__any)
GX_WITHDRAWN(__all)
#undef GX_WITHDRAWN
