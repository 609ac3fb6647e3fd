// The rungs that CUDA and OpenCL both have.
#pragma once

#include "compute/labs/gemm/parts.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

struct Rung {
  const char* name;
  /// {thread} and {block} stand for the back end's words.
  const char* idea;
  /// For parts_of.
  double slowdown;
  std::optional<Precision> only = Precision::f32;

  [[nodiscard]] KernelInfo info(Backend backend) const;
  [[nodiscard]] KernelInfo textbook_info(Backend backend, const char* source) const;
};

inline constexpr Rung naive_rung{
    "naive", "A {thread} for each element of C, reading straight from global memory.", 100, std::nullopt};
inline constexpr Rung coalesced_rung{
    "coalesced", "Neighbouring {thread}s take neighbouring columns, so that their loads merge.", 20};
inline constexpr Rung shared_rung{
    "shared-tiles", "A {block} fetches tiles of A and B once, and its {thread}s share them.", 6};
inline constexpr Rung register_rung{
    "register-tiles", "Each {thread} keeps 8×8 elements of C in registers, so 16 loads feed 64 products.", 2};
inline constexpr Rung pipelined_rung{
    "pipelined", "Register tiles whose next operands arrive while these are multiplied.", 1};
inline constexpr Rung small_rung{
    "small-tiles", "For a small or thin C: pipelined with small tiles, whose {block}s may share out k.", 1};

/// For its KernelInfo::limit.
std::string small_tiles_limit(const Problem& problem);

}  // namespace gx::gemm
