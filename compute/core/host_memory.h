#pragma once

#include "compute/core/device.h"

namespace gx {

/// Ordinary pageable memory, aligned to a page.
Buffer allocate_on_host(Index bytes);
/// memcpy on all cores: one core cannot fill the memory bus.
void copy_on_host(void* target, const void* source, Index bytes);
void fill_on_host(const Buffer& target, std::uint8_t byte);

Index total_host_memory();
/// What can still be allocated without swapping.
Index available_host_memory();

}  // namespace gx
