// Each work-item prices four options as one float4 or double4, as AMD's BlackScholes sample does.
// On a CPU that is one SIMD register. On a GPU it makes each load wider.
typedef SCALAR scalar;
typedef VECTOR real;

#include "compute/black_scholes/formula.h"

// The last vector may be partial. Its spare lanes repeat the last option, and are not stored.
real load(__global const scalar* array, long first, long count) {
  if (first + 4 <= count) return *(__global const real*)(array + first);
  const long last = count - 1;
  return (real)(array[first], array[min(first + 1, last)], array[min(first + 2, last)], array[last]);
}

void store(__global scalar* array, long first, long count, real values) {
  if (first + 4 <= count) {
    *(__global real*)(array + first) = values;
    return;
  }
  array[first] = values.x;
  if (first + 1 < count) array[first + 1] = values.y;
  if (first + 2 < count) array[first + 2] = values.z;
}

__kernel void price_vectors(__global const scalar* spots, __global const scalar* strikes,
                            __global const scalar* times, __global const scalar* rates,
                            __global const scalar* dividends, __global const scalar* volatilities,
                            __global scalar* calls, __global scalar* puts, long count, int shared_dividend) {
  const long first = 4 * (long)get_global_id(0);
  if (first >= count) return;
  const real dividend = shared_dividend ? (real)(dividends[0]) : load(dividends, first, count);
  real call, put;
  price_option(load(spots, first, count), load(strikes, first, count), load(times, first, count),
               load(rates, first, count), dividend, load(volatilities, first, count), &call, &put);
  store(calls, first, count, call);
  store(puts, first, count, put);
}
