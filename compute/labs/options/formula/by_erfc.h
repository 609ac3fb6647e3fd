// The textbook way: each tail is a call to the library's erfc, which is right to the last few bits.
#ifndef GX_BLACK_SCHOLES_BY_ERFC_H
#define GX_BLACK_SCHOLES_BY_ERFC_H

#include "compute/labs/options/formula/formula.h"

GX_BEGIN_NAMESPACE(gx::options)

GX_FOR_EACH_REAL
GX_FUNCTION real erfc_tail(real d) {
  return in_range(d) * GX_REAL(0.5) * erfc(in_range(d) * fabs(d) * GX_REAL(0.70710678118654752));
}

GX_FOR_EACH_REAL
GX_FUNCTION GX_TERMS by_erfc(const real* option) {
  GX_TERMS terms = first_terms(option);
  terms.share_tail = terms.share * erfc_tail(terms.d1);
  terms.bond_tail = terms.bond * erfc_tail(terms.d2);
  return terms;
}

GX_END_NAMESPACE
#endif
