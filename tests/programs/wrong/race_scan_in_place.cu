// A scan reads its neighbour and writes its own element between the same two barriers.
#include <cstdio>

__global__ void running_total(int* out) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = 1;
  __syncthreads();
  for (int d = 1; d < 128; d *= 2) {
    if (t >= d) s[t] += s[t - d];  // error: race
    __syncthreads();
  }
  out[t] = s[t];
}

int main() {
  int h[128], *d;
  cudaMalloc(&d, sizeof(h));
  running_total<<<1, 128>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[127]);
  cudaFree(d);
}
