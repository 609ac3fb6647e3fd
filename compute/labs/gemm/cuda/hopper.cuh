// Hopper's barriers and copy engine, which CUDA C++ reaches only as PTX. They name shared memory by 32-bit
// addresses.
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

constexpr int warp_size = 32;
constexpr int warp_group = 4 * warp_size;
constexpr int hopper_shared_bytes = 227 << 10;

/// The value of a warp's first thread. It tells the compiler that the threads agree, which the copy engine
/// and the tensor cores need of their orders.
__device__ __forceinline__ int uniform(int value) { return __shfl_sync(~0U, value, 0); }

/// True in one thread of a warp. Unlike with a test of its number, the compiler then knows that it is alone.
__device__ __forceinline__ bool is_elected() {
  int elected = 0;
  asm volatile("{ .reg .pred chosen; elect.sync _|chosen, 0xffffffff; selp.b32 %0, 1, 0, chosen; }"
               : "=r"(elected));
  return elected != 0;
}

/// The same object, by an address that the compiler keeps. It would otherwise ask the hardware for it again
/// in every loop, which is slow.
template <class T>
__device__ __forceinline__ T& pinned(T& in_shared_memory) {
  return *static_cast<T*>(__cvta_shared_to_generic(uniform(shared_address(&in_shared_memory))));
}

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
  if (!is_elected()) return;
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

inline std::string needs_hopper(const DeviceInfo& device) {
  return device.compute_capability == 90 ? "" : "needs a Hopper GPU";
}

}  // namespace gx::gemm
