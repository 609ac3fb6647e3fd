// The atomic functions. Each is one PTX instruction, and its three scopes are alike here.
#pragma once

#define GX_ATOMIC_AS(name, instruction, T, holder)     \
  GX_DEVICE T name(T* address, T value) {              \
    T old;                                             \
    asm volatile("atom." #instruction " %0, [%1], %2;" \
                 : "=" holder(old)                     \
                 : "l"(address), holder(value)         \
                 : "memory");                          \
    return old;                                        \
  }
#define GX_SWAP_AS(name, instruction, T, holder)                 \
  GX_DEVICE T name(T* address, T expected, T value) {            \
    T old;                                                       \
    asm volatile("atom." #instruction " %0, [%1], %2, %3;"       \
                 : "=" holder(old)                               \
                 : "l"(address), holder(expected), holder(value) \
                 : "memory");                                    \
    return old;                                                  \
  }
#define GX_SUBTRACT_AS(name, instruction, T, holder) \
  GX_DEVICE T name(T* address, T value) { return atomicAdd(address, 0U - value); }
#define GX_SCOPES(DEFINE, name, ...) \
  DEFINE(name, __VA_ARGS__) DEFINE(name##_block, __VA_ARGS__) DEFINE(name##_system, __VA_ARGS__)
#define GX_WHOLE_ATOMICS(DEFINE, name, operation)       \
  GX_SCOPES(DEFINE, name, operation.s32, int, "r")      \
  GX_SCOPES(DEFINE, name, operation.u32, unsigned, "r") \
  GX_SCOPES(DEFINE, name, operation.u64, unsigned long long, "l")

GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicAdd, add)
GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicExch, exch)
GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicMin, min)
GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicMax, max)
GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicAnd, and)
GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicOr, or)
GX_WHOLE_ATOMICS(GX_ATOMIC_AS, atomicXor, xor)
GX_WHOLE_ATOMICS(GX_SWAP_AS, atomicCAS, cas)
GX_SCOPES(GX_SWAP_AS, atomicCAS, cas.b16, unsigned short, "h")
GX_SCOPES(GX_ATOMIC_AS, atomicAdd, add.f32, float, "f")
GX_SCOPES(GX_ATOMIC_AS, atomicAdd, add.f64, double, "d")
GX_SCOPES(GX_ATOMIC_AS, atomicExch, exch.b32, float, "f")
GX_SCOPES(GX_ATOMIC_AS, atomicMin, min.s64, long long, "l")
GX_SCOPES(GX_ATOMIC_AS, atomicMax, max.s64, long long, "l")
GX_SCOPES(GX_ATOMIC_AS, atomicAnd, and.b64, long long, "l")
GX_SCOPES(GX_ATOMIC_AS, atomicOr, or.b64, long long, "l")
GX_SCOPES(GX_ATOMIC_AS, atomicXor, xor.b64, long long, "l")
GX_SCOPES(GX_ATOMIC_AS, atomicInc, inc.u32, unsigned, "r")
GX_SCOPES(GX_ATOMIC_AS, atomicDec, dec.u32, unsigned, "r")
GX_SCOPES(GX_SUBTRACT_AS, atomicSub, , int, )
GX_SCOPES(GX_SUBTRACT_AS, atomicSub, , unsigned, )

#undef GX_WHOLE_ATOMICS
#undef GX_SCOPES
#undef GX_SUBTRACT_AS
#undef GX_SWAP_AS
#undef GX_ATOMIC_AS
