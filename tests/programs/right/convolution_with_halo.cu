// A 2D convolution loads a tile and its halo together, with the filter in constant memory.
#include <cstdio>
#include <vector>

constexpr int kW = 45, kH = 21, kTile = 16;
__constant__ int filter[3][3];

__global__ void convolve(const int* __restrict__ in, int* __restrict__ out) {
  __shared__ int tile[kTile + 2][kTile + 2];
  int left = blockIdx.x * kTile, top = blockIdx.y * kTile;
  for (int r = threadIdx.y; r < kTile + 2; r += kTile) {
    for (int c = threadIdx.x; c < kTile + 2; c += kTile) {
      int x = left + c - 1, y = top + r - 1;
      tile[r][c] = x >= 0 && x < kW && y >= 0 && y < kH ? __ldg(&in[y * kW + x]) : 0;
    }
  }
  __syncthreads();
  int x = left + threadIdx.x, y = top + threadIdx.y, sum = 0;
  if (x >= kW || y >= kH) return;
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 3; c++) sum += filter[r][c] * tile[threadIdx.y + r][threadIdx.x + c];
  out[y * kW + x] = sum;
}

int main() {
  int edge[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}, *in, *out, bad = 0;
  auto pixel = [](int x, int y) { return x >= 0 && x < kW && y >= 0 && y < kH ? x * x + y : 0; };
  std::vector<int> h(kW * kH);
  for (int i = 0; i < kW * kH; i++) h[i] = pixel(i % kW, i / kW);
  size_t bytes = h.size() * sizeof(int);
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemcpy(in, h.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(filter, edge, sizeof(edge));
  convolve<<<dim3(3, 2), dim3(kTile, kTile)>>>(in, out);
  cudaMemcpy(h.data(), out, bytes, cudaMemcpyDeviceToHost);
  for (int i = 0; i < kW * kH; i++) {
    int want = 0;
    for (int k = 0; k < 9; k++) want += edge[k / 3][k % 3] * pixel(i % kW + k % 3 - 1, i / kW + k / 3 - 1);
    bad += h[i] != want;
  }
  printf("mismatches %d slope %d\n", bad, h[16 * kW + 16]);
  cudaFree(in);
  cudaFree(out);
}
// prints: mismatches 0 slope 256
