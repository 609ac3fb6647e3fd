// The Black-Scholes prices of European calls and puts, and their Greeks. A thread prices one option, with the
// library's erfc for the normal distribution. `real` is float or double.
//
// `inputs` has a row of n numbers for each of spot, strike, years, rate, volatility and dividend. If all
// options share one dividend, it has no row. `outputs` has 2 such rows, or 10 with the Greeks.

// 1, or 0 so far out that the density would underflow. Arithmetic on subnormal numbers can be very slow.
template <class real>
__device__ real in_range(real d) {
  return fabs(d) < real(sizeof(real) == 8 ? 37.4 : 12.6) ? real(1) : real(0);
}

template <class real>
__device__ real normal_density(real d) {
  const real x = in_range(d) * d;
  return in_range(d) * real(0.39894228040143268) * exp(-0.5f * x * x);
}

// N(-|d|), where N is the normal distribution.
template <class real>
__device__ real normal_tail(real d) {
  return in_range(d) * 0.5f * erfc(in_range(d) * fabs(d) * real(0.70710678118654752));
}

// 0 / 0 is 0 here, which is a Greek's limit away from the payoff's corner.
template <class real>
__device__ real ratio(real top, real bottom) {
  return top == 0 ? top : top / bottom;
}

template <class real>
__device__ void black_scholes(real spot, real strike, real years, real rate, real volatility, real dividend,
                              real* values) {
  // With no time or no volatility, this floor sends d1 and d2 far out, which gives the discounted payoff.
  const real variance = fmax(volatility * volatility * years, real(1e-36));
  const real per_deviation = rsqrt(variance);  // one inverse root stands for a root and a division
  const real deviation = variance * per_deviation;
  const real log_ratio = log(spot / strike);
  const real d1 = (log_ratio + (rate - dividend) * years) * per_deviation + 0.5f * deviation;
  const real d2 = d1 - deviation;

  // N(d) and N(-d) both come from the smaller of them, since 1 minus the larger would lose its digits.
  const real tail1 = normal_tail(d1);
  const real tail2 = normal_tail(d2);
  const real n_d1 = d1 < 0 ? tail1 : 1 - tail1;
  const real n_d2 = d2 < 0 ? tail2 : 1 - tail2;
  const real n_minus_d1 = d1 < 0 ? 1 - tail1 : tail1;
  const real n_minus_d2 = d2 < 0 ? 1 - tail2 : tail2;

  const real dividend_discount = exp(-dividend * years);
  const real spot_today = spot * dividend_discount;
  const real strike_today = strike * exp(-rate * years);
  // Far from the money the two terms nearly cancel, and rounding could leave them below zero.
  values[0] = fmax(spot_today * n_d1 - strike_today * n_d2, real(0));              // call
  values[1] = fmax(strike_today * n_minus_d2 - spot_today * n_minus_d1, real(0));  // put

  // The Greeks. The compiler drops this work if they are not stored. 0 - x, unlike -x, never gives -0.
  const real root_years = sqrt(years);
  const real density = spot_today * normal_density(d1);
  const real decay = ratio(0.5f * density * volatility, root_years);
  values[2] = dividend_discount * n_d1;                                                       // call delta
  values[3] = 0 - dividend_discount * n_minus_d1;                                             // put delta
  values[4] = ratio(density / spot, spot * volatility * root_years);                          // gamma
  values[5] = density * root_years;                                                           // vega
  values[6] = dividend * spot_today * n_d1 - rate * strike_today * n_d2 - decay;              // call theta
  values[7] = rate * strike_today * n_minus_d2 - dividend * spot_today * n_minus_d1 - decay;  // put theta
  values[8] = years * strike_today * n_d2;                                                    // call rho
  values[9] = 0 - years * strike_today * n_minus_d2;                                          // put rho
}

template <class real, int output_rows>
__global__ void price_options(const real* inputs, real* outputs, long long n, bool shares_dividend,
                              real shared_dividend) {
  const long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const real spot = inputs[0 * n + i];
  const real strike = inputs[1 * n + i];
  const real years = inputs[2 * n + i];
  const real rate = inputs[3 * n + i];
  const real volatility = inputs[4 * n + i];
  const real dividend = shares_dividend ? shared_dividend : inputs[5 * n + i];

  real values[10];
  black_scholes(spot, strike, years, rate, volatility, dividend, values);
  for (int row = 0; row < output_rows; ++row) outputs[row * n + i] = values[row];
}

template <class real, int output_rows>
void price_all(const real* inputs, real* outputs, long long n, bool shares_dividend, real shared_dividend,
               int block_size, cudaStream_t stream) {
  const long long threads = n;
  const unsigned blocks = (threads + block_size - 1) / block_size;
  price_options<real, output_rows>
      <<<blocks, block_size, 0, stream>>>(inputs, outputs, threads, shares_dividend, shared_dividend);
}
