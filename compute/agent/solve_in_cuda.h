// nvcc reads this before a user's kernel.
#pragma once

#include <cuda_runtime.h>

// The clock's events are in the default stream, which would not wait for a stream of this kind.
#undef cudaStreamNonBlocking
#define cudaStreamNonBlocking cudaStreamDefault
