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
  /// At this barrier's twin in a block of the cluster.
  __device__ void arrive_in(int block) {
    asm volatile(
        "{ .reg .b32 twin; mapa.shared::cluster.u32 twin, %0, %1;"
        "  mbarrier.arrive.shared::cluster.b64 _, [twin]; }" ::"r"(address()),
        "r"(block)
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

__device__ __forceinline__ void sync_cluster() {
  __syncwarp();
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// The copy engine moves a box of a matrix, which a tensor map describes, at one thread's word. What lies
// beyond the matrix is read as zero and is not written. `corner` is a place in a line, and a line.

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
  if (threadIdx.x % 32 != 0) return;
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

/// Tells wgmma where 16 values of k lie, in 64×64 boxes that the copy engine has swizzled by 128 bytes.
template <bool along_k>
__device__ __forceinline__ std::uint64_t describe_boxes(const void* boxes, int k) {
  constexpr std::uint64_t next_box = 64 * 128;
  constexpr std::uint64_t next_eight_lines = 8 * 128;
  constexpr std::uint64_t swizzled = 1;
  const unsigned address = shared_address(boxes) + k * (along_k ? 2 : 128);
  return (address & 0x3FFFF) >> 4 | next_box >> 4 << 16 | next_eight_lines >> 4 << 32 | swizzled << 62;
}

// PTX wants all 128 registers by name.
#define GX_TEN(tens)                                                                                         \
  ",%" #tens "0,%" #tens "1,%" #tens "2,%" #tens "3,%" #tens "4,%" #tens "5,%" #tens "6,%" #tens "7,%" #tens \
  "8,%" #tens "9"
#define GX_SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define GX_SUMS_16(i) GX_SUMS_4(i), GX_SUMS_4(i + 4), GX_SUMS_4(i + 8), GX_SUMS_4(i + 12)
#define GX_SUMS_64(i) GX_SUMS_16(i), GX_SUMS_16(i + 16), GX_SUMS_16(i + 32), GX_SUMS_16(i + 48)

/// Four warps together start sums += (64×16 of A) · (16×256 of B), or without `add`, sums = the same.
template <bool a_along_k, bool b_along_k>
__device__ __forceinline__ void start_product(float (&sums)[128], std::uint64_t a, std::uint64_t b,
                                              bool add) {
  // clang-format off
  asm volatile("{ .reg .pred add; setp.ne.b32 add, %130, 0;"
               "  wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9"
               GX_TEN(1) GX_TEN(2) GX_TEN(3) GX_TEN(4) GX_TEN(5) GX_TEN(6) GX_TEN(7) GX_TEN(8) GX_TEN(9) GX_TEN(10)
               GX_TEN(11) ",%120,%121,%122,%123,%124,%125,%126,%127}, %128, %129, add, 1, 1, %131, %132; }"
               : GX_SUMS_64(0), GX_SUMS_64(64)
               : "l"(a), "l"(b), "r"(int{add}), "n"(a_along_k ? 0 : 1), "n"(b_along_k ? 0 : 1));
  // clang-format on
}

/// The same in tf32, for (64×8 of A) · (8×128 of B). Both must run along k.
__device__ __forceinline__ void start_tf32_product(float (&sums)[64], std::uint64_t a, std::uint64_t b,
                                                   bool add) {
  // clang-format off
  asm volatile("{ .reg .pred add; setp.ne.b32 add, %66, 0;"
               "  wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32 {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9"
               GX_TEN(1) GX_TEN(2) GX_TEN(3) GX_TEN(4) GX_TEN(5) ",%60,%61,%62,%63}, %64, %65, add, 1, 1; }"
               : GX_SUMS_64(0)
               : "l"(a), "l"(b), "r"(int{add}));
  // clang-format on
}

__device__ __forceinline__ void open_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

/// Closes a group of products, and waits for all groups but this one.
__device__ __forceinline__ void close_products() {
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

/// Naming the sums keeps the compiler from reading them any earlier.
__device__ __forceinline__ void finish_products(float (&sums)[128]) {
  asm volatile("wgmma.wait_group.sync.aligned 0;" : GX_SUMS_64(0), GX_SUMS_64(64)::"memory");
}

/// Closes a group of products, and waits for it.
__device__ __forceinline__ void finish_products(float (&sums)[64]) {
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" : GX_SUMS_64(0)::"memory");
}

inline std::string needs_hopper(const DeviceInfo& device) {
  return device.compute_capability == 90 ? "" : "needs a Hopper GPU";
}

}  // namespace gx::gemm
