// The way of AMD's sample: a tail is the density times a short polynomial (Abramowitz and Stegun, 26.2.17).
// That errs by up to 7.5e-8 in any precision. In f32 rounding hides it, and in f64 it wastes eight digits.
#ifndef GX_BLACK_SCHOLES_BY_POLYNOMIAL_H
#define GX_BLACK_SCHOLES_BY_POLYNOMIAL_H

#include "compute/labs/options/formula/formula.h"

GX_BEGIN_NAMESPACE(gx::options)

/// N(-|d|) / φ(d).
GX_FOR_EACH_REAL
GX_FUNCTION real abramowitz_stegun(real d) {
  const real t = GX_REAL(1) / (GX_REAL(1) + GX_REAL(0.2316419) * fabs(d));
  return t * horner(t, 0.319381530, -0.356563782, 1.781477937, -1.821255978, GX_REAL(1.330274429));
}

GX_FOR_EACH_REAL
GX_FUNCTION GX_TERMS by_polynomial(const real* option) {
  GX_TERMS terms = first_terms(option);
  terms.share_tail = terms.density * abramowitz_stegun(terms.d1);
  terms.bond_tail = terms.bond * normal_density(terms.d2) * abramowitz_stegun(terms.d2);
  return terms;
}

GX_END_NAMESPACE
#endif
