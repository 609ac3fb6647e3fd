#include <cuda_runtime_api.h>

#include "compute/simulator/code/narrow_float.h"

unsigned short gxNarrowed_f16(double value) { return gx::sim::Half::narrowed(value); }
unsigned short gxNarrowed_bf16(double value) { return gx::sim::BrainFloat::narrowed(value); }
float gxWidened_f16(unsigned short bits) { return gx::sim::Half::widened(bits); }
float gxWidened_bf16(unsigned short bits) { return gx::sim::BrainFloat::widened(bits); }
