// The name, idea and limits of each kernel that several back ends have. `source` is its main file.
#pragma once

#include "compute/core/kernel.h"

namespace gx::ldpc {

/// An encoder from words to words.
KernelInfo words_info(const char* name, const char* idea, const char* source);
KernelInfo textbook_info(const char* name, const char* idea, const char* source);
KernelInfo bytes_info(const char* source);
KernelInfo doubled_info(const char* source);
KernelInfo stages_info();
KernelInfo fused_info(const char* source);
KernelInfo gather_info();
KernelInfo layered_info();

/// About how many times as long `bytes` takes as the other encoders, so its slices are that much smaller.
inline constexpr int bytes_slowness = 30;

}  // namespace gx::ldpc
