// slip: v * v / 2 => 1 / 2 * v * v
__global__ void price_calls(const float* spot, const float* strike, const float* years, float* price, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float r = 0.05f, v = 0.2f, t = years[i], s = spot[i], k = strike[i];
  const float d1 = (logf(s / k) + (r + v * v / 2) * t) / (v * sqrtf(t));
  price[i] = s * normcdff(d1) - k * expf(-r * t) * normcdff(d1 - v * sqrtf(t));
}

void solve(const float* spot, const float* strike, const float* years, float* price, int n) {
  price_calls<<<(n + 255) / 256, 256>>>(spot, strike, years, price, n);
}
