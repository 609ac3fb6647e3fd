// A work-item for each cell. It works out its own inputs from its place, so almost nothing is read.
typedef SCALAR scalar;
typedef SCALAR real;

#include "compute/black_scholes/surface_grid.h"

__kernel void price_surface(__global const real* ends, int x, int resolution, int wants_put,
                            __global real* surface) {
  const int cell = get_global_id(0);
  if (cell >= resolution * resolution) return;
  surface[cell] = surface_cell(ends, x, resolution, wants_put, cell / resolution, cell % resolution);
}
