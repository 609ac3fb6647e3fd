// Hopper's own instructions, which CUDA C++ reaches only as PTX. They name shared memory by 32-bit addresses.
#pragma once

#include <cuda.h>

#include <cstdint>

#include "compute/core/device.h"

namespace gx::gemm {

__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

/// A barrier in shared memory. A phase ends once enough threads have arrived, and the bytes that they
/// announced.
class Barrier {
 public:
  __device__ void start(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals));
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __device__ void arrive_and_expect(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()), "r"(bytes)
                 : "memory");
  }
  __device__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(address()) : "memory");
  }
  /// Of this barrier's twin in a block of the cluster.
  __device__ unsigned address_in(int block) const {
    unsigned twin;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(twin) : "r"(address()), "r"(block));
    return twin;
  }
  __device__ static void arrive_at(unsigned twin, bool wanted) {
    asm volatile(
        "{ .reg .pred wanted; setp.ne.b32 wanted, %1, 0; @wanted mbarrier.arrive.shared::cluster.b64 _, "
        "[%0]; }" ::"r"(twin),
        "r"(int{wanted})
        : "memory");
  }
  /// For the end of the latest phase that is even, or odd.
  __device__ void wait(unsigned phase) {
    asm volatile(
        "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1;"
        "  @!done bra again; }" ::"r"(address()),
        "r"(phase % 2)
        : "memory");
  }
  __device__ unsigned address() const { return shared_address(&state_); }

 private:
  std::uint64_t state_;
};

constexpr int warp_group = 128;
constexpr int hopper_shared_bytes = 227 << 10;

/// The value of a warp's first thread. It tells the compiler that the threads agree, which the copy engine
/// and the tensor cores need of their orders.
__device__ __forceinline__ int uniform(int value) { return __shfl_sync(~0U, value, 0); }

// The two halves of a cluster's barrier. They publish only the starting of Barriers, which saves a slow
// fence.
__device__ __forceinline__ void arrive_in_cluster() {
  __syncwarp();
  asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
}
__device__ __forceinline__ void wait_for_cluster() { asm volatile("barrier.cluster.wait;" ::: "memory"); }

/// Toolkit 12.0 lacks the instruction.
constexpr bool can_send = CUDA_VERSION >= 12010;

/// Writes to the twin of `place` in a block of the cluster, and counts the bytes at the twin of `landed`.
__device__ __forceinline__ void send(float4 value, const float4& place, const Barrier& landed, int block) {
  if constexpr (can_send)
    asm volatile(
        "{ .reg .b32 place, landed; mapa.shared::cluster.u32 place, %0, %2; mapa.shared::cluster.u32 landed, "
        "%1, %2;"
        "  st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.f32 [place], {%3, %4, %5, %6}, [landed]; "
        "}" ::"r"(shared_address(&place)),
        "r"(landed.address()), "r"(block), "f"(value.x), "f"(value.y), "f"(value.z), "f"(value.w)
        : "memory");
}

// The copy engine moves a box of a matrix, which a tensor map describes, at one thread's word. What lies
// beyond the matrix is read as zero and is not written. `corner` is a place in a line, and a line.

__device__ __forceinline__ void prefetch_map(const CUtensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

__device__ __forceinline__ void load_box(void* to, const CUtensorMap& map, int2 corner, Barrier& landed) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(to)),
      "l"(&map), "r"(corner.x), "r"(corner.y), "r"(landed.address())
      : "memory");
}

/// To the same place in both blocks of a cluster of two.
__device__ __forceinline__ void load_box_for_both(void* to, const CUtensorMap& map, int2 corner,
                                                  Barrier& landed) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
      " [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(to)),
      "l"(&map), "r"(corner.x), "r"(corner.y), "r"(landed.address()), "h"(std::uint16_t{0b11})
      : "memory");
}

/// Lets the copy engine and the tensor cores see what the warp has written to shared memory.
__device__ __forceinline__ void publish_writes() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncwarp();
}

/// The whole warp calls this, once it has written the box.
__device__ __forceinline__ void store_box(const CUtensorMap& map, int2 corner, const void* from) {
  publish_writes();
  int is_chosen = 0;
  asm volatile("{ .reg .pred chosen; elect.sync _|chosen, 0xffffffff; selp.b32 %0, 1, 0, chosen; }"
               : "=r"(is_chosen));
  if (is_chosen == 0) return;
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
      "cp.async.bulk.commit_group;" ::"l"(&map),
      "r"(corner.x), "r"(corner.y), "r"(shared_address(from))
      : "memory");
}

/// Until the warp's boxes have left shared memory, but for the latest `pending`.
template <int pending>
__device__ __forceinline__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(pending) : "memory");
  __syncwarp();
}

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

// PTX wants every register by name.
#define GX_TEN(tens)                                                                                         \
  ",%" #tens "0,%" #tens "1,%" #tens "2,%" #tens "3,%" #tens "4,%" #tens "5,%" #tens "6,%" #tens "7,%" #tens \
  "8,%" #tens "9"
#define GX_FIRST_30 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9" GX_TEN(1) GX_TEN(2)
#define GX_FIRST_60 GX_FIRST_30 GX_TEN(3) GX_TEN(4) GX_TEN(5)
#define GX_FIRST_90 GX_FIRST_60 GX_TEN(6) GX_TEN(7) GX_TEN(8)
#define GX_FIRST_120 GX_FIRST_90 GX_TEN(9) GX_TEN(10) GX_TEN(11)
#define GX_SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define GX_SUMS_16(i) GX_SUMS_4(i), GX_SUMS_4(i + 4), GX_SUMS_4(i + 8), GX_SUMS_4(i + 12)
#define GX_SUMS_32(i) GX_SUMS_16(i), GX_SUMS_16(i + 16)
#define GX_SUMS_64(i) GX_SUMS_32(i), GX_SUMS_32(i + 32)
#define GX_PRODUCT(columns, add_operand, operands, ...)              \
  asm volatile("{ .reg .pred add; setp.ne.b32 add, " add_operand     \
               ", 0; wgmma.mma_async.sync.aligned"                   \
               ".m64n" #columns "k16.f32.bf16.bf16 {" operands "; }" \
               : __VA_ARGS__                                         \
               : "l"(a), "l"(b), "r"(int{add}), "n"(a_along_k ? 0 : 1), "n"(b_along_k ? 0 : 1))

/// Four warps together start sums += (64×16 of A) · (16 rows of B), or without `add`, sums = the same.
/// A thread has one sum for every two columns.
template <bool a_along_k, bool b_along_k, int count>
__device__ __forceinline__ void start_product(float (&sums)[count], std::uint64_t a, std::uint64_t b,
                                              bool add) {
  // clang-format off
  if constexpr (count == 32)
    GX_PRODUCT(64, "%34", GX_FIRST_30 ",%30,%31}, %32, %33, add, 1, 1, %35, %36", GX_SUMS_32(0));
  else if constexpr (count == 64)
    GX_PRODUCT(128, "%66", GX_FIRST_60 ",%60,%61,%62,%63}, %64, %65, add, 1, 1, %67, %68", GX_SUMS_64(0));
  else if constexpr (count == 96)
    GX_PRODUCT(192, "%98", GX_FIRST_90 ",%90,%91,%92,%93,%94,%95}, %96, %97, add, 1, 1, %99, %100",
               GX_SUMS_64(0), GX_SUMS_32(64));
  else
    GX_PRODUCT(256, "%130", GX_FIRST_120 ",%120,%121,%122,%123,%124,%125,%126,%127}, %128, %129, add, 1, 1, %131, %132",
               GX_SUMS_64(0), GX_SUMS_64(64));
  // clang-format on
}

/// The same in tf32, for (64×8 of A) · (8×128 of B). Both must run along k.
__device__ __forceinline__ void start_tf32_product(float (&sums)[64], std::uint64_t a, std::uint64_t b,
                                                   bool add) {
  // clang-format off
  asm volatile("{ .reg .pred add; setp.ne.b32 add, %66, 0;"
               "  wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32 {" GX_FIRST_60 ",%60,%61,%62,%63}, %64, %65, add, 1, 1; }"
               : GX_SUMS_64(0)
               : "l"(a), "l"(b), "r"(int{add}));
  // clang-format on
}

__device__ __forceinline__ void open_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

/// Closes a group of products.
__device__ __forceinline__ void close_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/// For all groups but the latest.
__device__ __forceinline__ void wait_for_earlier_products() {
  asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

/// Naming the sums keeps the compiler from reading them any earlier.
template <int count>
__device__ __forceinline__ void wait_for_products(float (&sums)[count]) {
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum)::"memory");
}

inline std::string needs_hopper(const DeviceInfo& device) {
  return device.compute_capability == 90 ? "" : "needs a Hopper GPU";
}

}  // namespace gx::gemm
