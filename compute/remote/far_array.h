#pragma once

#include "compute/remote/codec.h"
#include "compute/remote/link.h"

namespace gx::remote {

/// An array that the agent keeps until the last copy of this has gone.
Array far_array(const std::shared_ptr<Link>& link, const Shape& shape, const ArrayStub& stub);

}  // namespace gx::remote
