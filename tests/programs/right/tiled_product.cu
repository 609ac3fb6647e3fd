// Squares a matrix by tiles. Its size, a multiple of 16, may be given as an argument. The benchmark runs it
// too.
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int tile = 16;

__global__ void multiply(const float* a, const float* b, float* c, int n) {
  __shared__ float a_tile[tile][tile], b_tile[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < n; start += tile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? std::atoi(argv[1]) : 128;
  const size_t bytes = sizeof(float) * n * n;
  std::vector<float> matrix(n * n), square(n * n);
  for (int i = 0; i < n * n; ++i) matrix[i] = i % 7 - 3;
  float *a, *c;
  cudaMalloc(&a, bytes);
  cudaMalloc(&c, bytes);
  cudaMemcpy(a, matrix.data(), bytes, cudaMemcpyHostToDevice);
  multiply<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, a, c, n);
  cudaMemcpy(square.data(), c, bytes, cudaMemcpyDeviceToHost);
  int mismatches = 0;
  for (int i = 0; i < n * n; ++i) {
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += matrix[i / n * n + k] * matrix[k * n + i % n];
    mismatches += sum != square[i];
  }
  printf("mismatches %d\n", mismatches);
}
// prints: mismatches 0
