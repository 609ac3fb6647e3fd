// A template finds the place of the minimum, with dynamic shared memory reinterpreted for each type.
#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

template <typename T>
struct Candidate {
  T value;
  int place;
};

template <typename T>
__global__ void argmin(const T* in, int* place) {
  extern __shared__ __align__(16) unsigned char raw[];
  auto* best = reinterpret_cast<Candidate<T>*>(raw);
  int t = threadIdx.x;
  best[t] = {in[t], t};
  for (int half = blockDim.x / 2; half > 0; half >>= 1) {
    __syncthreads();
    if (t < half && best[t + half].value < best[t].value) best[t] = best[t + half];
  }
  if (t == 0) *place = best[0].place;
}

template <typename T>
void run(int n, T lowest) {
  std::vector<T> v(n);
  for (int i = 0; i < n; i++) v[i] = T(lowest + i);
  std::shuffle(v.begin(), v.end(), std::mt19937(7));
  T* d;
  int *d_place, place;
  cudaMalloc(&d, n * sizeof(T));
  cudaMalloc(&d_place, sizeof(int));
  cudaMemcpy(d, v.data(), n * sizeof(T), cudaMemcpyHostToDevice);
  argmin<<<1, n, n * sizeof(Candidate<T>)>>>(d, d_place);
  cudaMemcpy(&place, d_place, sizeof(int), cudaMemcpyDeviceToHost);
  std::cout << "minimum " << v.at(place) << "\n";
  cudaFree(d);
  cudaFree(d_place);
}

int main() {
  run<short>(64, -20);
  run<float>(256, 1.5f);
  run<double>(1024, -0.25);
}
// prints: minimum -20
// prints: minimum 1.5
// prints: minimum -0.25
