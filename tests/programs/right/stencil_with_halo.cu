// Heat spreads round a ring from one hot cell, with a halo in shared memory and swapped buffers.
#include <iomanip>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

const int kN = 256, kBlock = 64;

__global__ void diffuse(const double* in, double* out) {
  __shared__ double s[kBlock + 2];
  int i = blockIdx.x * kBlock + threadIdx.x, j = threadIdx.x + 1;
  s[j] = in[i];
  if (threadIdx.x == 0) {
    s[0] = in[(i + kN - 1) % kN];
    s[kBlock + 1] = in[(i + kBlock) % kN];
  }
  __syncthreads();
  out[i] = 0.25 * s[j - 1] + 0.5 * s[j] + 0.25 * s[j + 1];
}

int main() {
  vector<double> h(kN, 0.0);
  h[0] = 1024;
  double *a, *b;
  cudaMalloc(&a, kN * sizeof(double));
  cudaMalloc(&b, kN * sizeof(double));
  cudaMemcpy(a, &h[0], kN * sizeof(double), cudaMemcpyHostToDevice);
  for (int step = 0; step < 5; step++) {
    diffuse<<<kN / kBlock, kBlock>>>(a, b);
    swap(a, b);
  }
  cudaMemcpy(&h[0], a, kN * sizeof(double), cudaMemcpyDeviceToHost);
  cout << fixed << setprecision(1) << h[kN - 2] << " " << h[0] << " " << h[5] << " total "
       << accumulate(h.begin(), h.end(), 0.0) << endl;
  cudaFree(a);
  cudaFree(b);
}
// prints: 120.0 252.0 1.0 total 1024.0
