// wgmma, the instruction with which a group of four warps sets Hopper's tensor cores to work. They read their
// operands from shared memory, and the warps carry on meanwhile.
#pragma once

#include "compute/labs/gemm/cuda/hopper.cuh"

namespace gx::gemm {

/// Tells wgmma of boxes of 64 lines of 128 bytes, swizzled as the copy engine leaves them.
__device__ __forceinline__ std::uint64_t describe_boxes(const void* boxes) {
  constexpr std::uint64_t next_box = 64 * 128;
  constexpr std::uint64_t next_eight_lines = 8 * 128;
  constexpr std::uint64_t swizzled = 1;
  return (shared_address(boxes) & 0x3FFFF) >> 4 | next_box >> 4 << 16 | next_eight_lines >> 4 << 32 |
         swizzled << 62;
}

/// Points a description at a later value of k.
__device__ __forceinline__ std::uint64_t moved(std::uint64_t description, unsigned bytes) {
  return (description & ~0ULL << 32) | (static_cast<unsigned>(description) + bytes / 16);
}

/// What a wgmma instruction must know of its 16-bit operands.
template <bool is_f16_, bool a_along_k_, bool b_along_k_>
struct Format {
  static constexpr bool is_f16 = is_f16_;
  static constexpr bool a_along_k = a_along_k_;
  static constexpr bool b_along_k = b_along_k_;
  __device__ __forceinline__ void visit_format(const auto& function) const { function(*this); }
};

// PTX wants every register by name. So each width is spelt out, with the numbers of its other operands.
// clang-format off
#define GX_NAMES_16 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15"
#define GX_NAMES_32 GX_NAMES_16 ",%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31"
#define GX_NAMES_48 GX_NAMES_32 ",%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47"
#define GX_NAMES_64 GX_NAMES_48 ",%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define GX_NAMES_80 GX_NAMES_64 ",%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79"
#define GX_NAMES_96 GX_NAMES_80 ",%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95"
#define GX_NAMES_112 GX_NAMES_96 ",%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111"
#define GX_NAMES_128 GX_NAMES_112 ",%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"
#define GX_SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define GX_SUMS_16(i) GX_SUMS_4(i), GX_SUMS_4(i + 4), GX_SUMS_4(i + 8), GX_SUMS_4(i + 12)
#define GX_SUMS_32(i) GX_SUMS_16(i), GX_SUMS_16(i + 16)
#define GX_SUMS_64(i) GX_SUMS_32(i), GX_SUMS_32(i + 32)
#define GX_PRODUCT_IN(type, columns, names, of_a, of_b, of_add, turns, ...)                                   \
  asm volatile("{ .reg .pred add; setp.ne.b32 add, %" #of_add ", 0; wgmma.mma_async.sync.aligned.m64n" #columns \
               "k16.f32." type "." type " {" names "}, %" #of_a ", %" #of_b ", add, 1, 1, " turns "; }"       \
               : __VA_ARGS__                                                                                  \
               : "l"(a), "l"(b), "r"(int{add}), "n"(int{!Format::a_along_k}), "n"(int{!Format::b_along_k}))
#define GX_PRODUCT(columns, ...)                                                              \
  if constexpr (2 * count == columns && Format::is_f16) GX_PRODUCT_IN("f16", columns, __VA_ARGS__); \
  if constexpr (2 * count == columns && !Format::is_f16) GX_PRODUCT_IN("bf16", columns, __VA_ARGS__)

/// Four warps together start sums += (64×16 of A) · (16 rows of B), or without `add`, sums = the same.
/// A thread has one sum for every two columns.
template <class Format, int count>
__device__ __forceinline__ void start_product(float (&sums)[count], std::uint64_t a, std::uint64_t b, bool add) {
  static_assert(count % 16 == 0 && count >= 32 && count <= 128);
  GX_PRODUCT(64, GX_NAMES_32, 32, 33, 34, "%35, %36", GX_SUMS_32(0));
  GX_PRODUCT(96, GX_NAMES_48, 48, 49, 50, "%51, %52", GX_SUMS_32(0), GX_SUMS_16(32));
  GX_PRODUCT(128, GX_NAMES_64, 64, 65, 66, "%67, %68", GX_SUMS_64(0));
  GX_PRODUCT(160, GX_NAMES_80, 80, 81, 82, "%83, %84", GX_SUMS_64(0), GX_SUMS_16(64));
  GX_PRODUCT(192, GX_NAMES_96, 96, 97, 98, "%99, %100", GX_SUMS_64(0), GX_SUMS_32(64));
  GX_PRODUCT(224, GX_NAMES_112, 112, 113, 114, "%115, %116", GX_SUMS_64(0), GX_SUMS_32(64), GX_SUMS_16(96));
  GX_PRODUCT(256, GX_NAMES_128, 128, 129, 130, "%131, %132", GX_SUMS_64(0), GX_SUMS_64(64));
}
// clang-format on

/// The same in tf32, for (64×8 of A) · (8×128 of B). Both must run along k.
__device__ __forceinline__ void start_tf32_product(float (&sums)[64], std::uint64_t a, std::uint64_t b,
                                                   bool add) {
  // clang-format off
  asm volatile("{ .reg .pred add; setp.ne.b32 add, %66, 0;"
               "  wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32 {" GX_NAMES_64 "}, %64, %65, add, 1, 1; }"
               : GX_SUMS_64(0)
               : "l"(a), "l"(b), "r"(int{add}));
  // clang-format on
}

__device__ __forceinline__ void open_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

/// Closes a group of products.
__device__ __forceinline__ void close_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/// For all groups but the latest `pending`.
template <int pending>
__device__ __forceinline__ void wait_for_products() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(pending) : "memory");
}

/// Naming the sums keeps the compiler from reading them any earlier.
template <int pending = 0, int count>
__device__ __forceinline__ void wait_for_products(float (&sums)[count]) {
  wait_for_products<pending>();
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum)::"memory");
}

}  // namespace gx::gemm
