// A work-item for each cell. Its inputs come from two short axes, so almost nothing is read.
typedef SCALAR scalar;
typedef SCALAR real;

#include "compute/labs/options/formula/surface_grid.h"

__kernel void price_surface(__global const real* axes, int resolution, int x, int quantity,
                            __global real* surface) {
  const int cell = get_global_id(0);
  if (cell >= resolution * resolution) return;
  surface[cell] = surface_cell(axes, resolution, x, quantity, cell / resolution, cell % resolution);
}
