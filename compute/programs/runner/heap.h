// Keeps track of malloc, and so of new, in order to catch a copy that runs off the end of a block.
#pragma once

#include <cstddef>
#include <optional>

namespace gx {

/// Nothing if the pointer is in no block.
std::optional<std::size_t> room_in_heap(const void* pointer);

}  // namespace gx
