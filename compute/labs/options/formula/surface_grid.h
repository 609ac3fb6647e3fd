// A cell of a price surface, for CUDA and OpenCL.
#ifndef GX_BLACK_SCHOLES_SURFACE_GRID_H
#define GX_BLACK_SCHOLES_SURFACE_GRID_H

#include "compute/labs/options/formula/by_shared_density.h"

GX_BEGIN_NAMESPACE(gx::options)

/// `axes` has a row of `resolution` values for each field. Field `x` moves with the column. The rest move
/// with the row, though all but one stay the same.
GX_FOR_EACH_REAL
GX_FUNCTION real surface_cell(GX_GLOBAL const real* axes, int resolution, int x, int quantity, int row,
                              int column) {
  real option[field_count];     // NOLINT(*-c-arrays): OpenCL C has no other kind
  real values[quantity_count];  // NOLINT(*-c-arrays)
  // Both loops choose between values and not between addresses, so that the arrays stay in registers.
  const real along_x = axes[x * resolution + column];
  GX_UNROLL
  for (int field = 0; field < field_count; ++field) {
    const real along_y = axes[field * resolution + row];
    option[field] = field == x ? along_x : along_y;
  }
  find_values(option, by_shared_density(option), values);
  real chosen = 0;
  GX_UNROLL
  for (int each = 0; each < quantity_count; ++each) chosen = each == quantity ? values[each] : chosen;
  return chosen;
}

GX_END_NAMESPACE
#endif
