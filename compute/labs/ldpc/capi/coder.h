#pragma once

#include <cstdint>
#include <memory>

#include "compute/labs/ldpc/base_graph.h"
#include "compute/labs/ldpc/capi/gx_ldpc.h"

namespace gx {
class Device;
class Machine;
}  // namespace gx

namespace gx::ldpc {

/// What does a context's work, once the arguments are checked. gx_ldpc.h describes the formats.
class Coder {
 public:
  Coder() = default;
  Coder(const Coder&) = delete;
  Coder& operator=(const Coder&) = delete;
  virtual ~Coder() = default;

  /// Up to eight segments.
  virtual void encode(const Code& code, std::uint8_t* const* messages, std::uint8_t* const* codewords,
                      std::int64_t count) = 0;
  /// Sets `iterations` only for the segments that decode.
  virtual void decode(const Code& code, const gx_ldpc_decoding& decoding, const std::int8_t* const* llrs,
                      std::uint8_t* const* messages, int* iterations, std::int64_t count) = 0;
};

/// Works on the calling thread, in the caller's memory.
std::unique_ptr<Coder> make_cpu_coder();
/// Runs the lab's kernels, with copies to and from the device.
std::unique_ptr<Coder> make_device_coder(Machine& machine, Device& device);

inline bool is_cancelled(const gx_ldpc_decoding& decoding) {
  return decoding.is_cancelled != nullptr && decoding.is_cancelled(decoding.user) != 0;
}

}  // namespace gx::ldpc
