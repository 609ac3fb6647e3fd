// slip: = particles[i] * => = particles[4 * i] *
__global__ void energies(const float* particles, float* energy, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float x = particles[n + i], y = particles[2 * n + i], z = particles[3 * n + i];
  energy[i] = particles[i] * (x * x + y * y + z * z) / 2;
}

void solve(const float* particles, float* energy, int n) {
  energies<<<(n + 255) / 256, 256>>>(particles, energy, n);
}
