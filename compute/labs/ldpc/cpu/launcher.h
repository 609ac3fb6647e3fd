#pragma once

#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/ldpc/chains.h"
#include "compute/labs/ldpc/untyped_pointer.h"

namespace gx::ldpc {

/// See chains.h.
class CpuLauncher {
 public:
  using Device = CpuDevice;
  static constexpr const char* encoder_source = "compute/labs/ldpc/encode_block.h";

  CpuLauncher(CpuDevice& /*device*/, const Code& code)
      : code_(packed_code(code)), schedule_(encoding_schedule(code)) {}

  void encode(Packing packing, const Buffer& input, const Buffer& output, Index first, Index count) const;

  template <auto step, class Value, class... Buffers>
  void for_each(const char* /*name*/, Index first, Index count, Value value,
                const Buffers&... buffers) const {
#pragma omp parallel for if (count > 1024)
    for (Index i = first; i < first + count; ++i) step(value, UntypedPointer{buffers.as()}..., i);
  }

 private:
  PackedCode code_;
  std::vector<std::uint32_t> schedule_;
};

}  // namespace gx::ldpc
