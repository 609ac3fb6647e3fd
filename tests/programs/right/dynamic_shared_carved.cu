// One extern shared array is carved into doubles, ints and chars, beside a static shared variable.
#include <cstdio>

__global__ void mix(double* out) {
  extern __shared__ double pool[];
  __shared__ int bonus;
  int n = blockDim.x, t = threadIdx.x;
  double* halves = pool;
  int* tens = (int*)&halves[n];
  char* signs = (char*)&tens[n];
  halves[t] = t * 0.5;
  tens[t] = t * 10;
  signs[t] = t % 2;
  if (t == 0) bonus = 1000 * blockIdx.x;
  __syncthreads();
  out[blockIdx.x * n + t] = halves[n - 1 - t] + tens[(t + 1) % n] + signs[(t + 3) % n] + bonus;
}

int main() {
  const int n = 70;
  double h[2 * n], *d;
  cudaMalloc(&d, sizeof(h));
  mix<<<2, n, n * (sizeof(double) + sizeof(int) + sizeof(char))>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int i = 0; i < 2 * n; i++) {
    int t = i % n;
    bad += h[i] != (n - 1 - t) * 0.5 + (t + 1) % n * 10 + (t + 3) % 2 + i / n * 1000;
  }
  printf("mismatches %d value %.1f\n", bad, h[n]);
  cudaFree(d);
}
// prints: mismatches 0 value 1045.5
