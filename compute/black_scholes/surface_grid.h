// A cell of a price surface, for every back end.
#ifndef GX_BLACK_SCHOLES_SURFACE_GRID_H
#define GX_BLACK_SCHOLES_SURFACE_GRID_H

#include "compute/black_scholes/formula.h"

GX_BEGIN_NAMESPACE(gx::black_scholes)

/// `ends` holds the six inputs at the start of their axes, then the six at the end. Field `x` moves
/// with the column. The rest move with the row, though all but one have equal ends.
GX_FOR_EACH_REAL
GX_FUNCTION real input_at(GX_GLOBAL const real* ends, int field, int x, int last, int row, int column) {
  const int step = field == x ? column : row;
  const real moved = (ends[field] * GX_REAL(last - step) + ends[field + 6] * GX_REAL(step)) / GX_REAL(last);
  return ends[field] == ends[field + 6] ? ends[field] : moved;
}

GX_FOR_EACH_REAL
GX_FUNCTION real surface_cell(GX_GLOBAL const real* ends, int x, int resolution, int wants_put, int row,
                              int column) {
  const int last = resolution - 1;
  real call = GX_REAL(0);
  real put = GX_REAL(0);
  price_option(input_at(ends, 0, x, last, row, column), input_at(ends, 1, x, last, row, column),
               input_at(ends, 2, x, last, row, column), input_at(ends, 3, x, last, row, column),
               input_at(ends, 4, x, last, row, column), input_at(ends, 5, x, last, row, column), &call, &put);
  return wants_put != 0 ? put : call;
}

GX_END_NAMESPACE
#endif
