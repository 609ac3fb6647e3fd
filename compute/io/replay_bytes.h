// A Replay as CBOR, for its way from the runner to us.
#pragma once

#include "compute/core/replay.h"

namespace gx {

std::string bytes_of(const Replay& replay);
/// A user's code shared a process with these bytes, so this throws unless every index in them is sound.
Replay replay_from(std::string_view bytes);

}  // namespace gx
