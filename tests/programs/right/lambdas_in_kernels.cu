// Lambdas made in a kernel capture by value and by reference, and are generic and mutable.
#include <array>
#include <iostream>
using namespace std;

template <typename F>
__device__ void repeat(int times, F body) {
  for (int k = 0; k < times; ++k) body(k);
}

__global__ void series(int* out) {
  int t = threadIdx.x, sum = 0;
  auto square = [](auto x) { return x * x; };
  auto next = [value = t]() mutable { return value++; };
  repeat(3, [&](int) { sum += square(next()); });
  auto store = [=](int v) { out[t] = v + int(square(1.5f)); };
  store(sum);
}

int main() {
  array<int, 50> h;
  int* d = nullptr;
  cudaMalloc(&d, sizeof(h));
  series<<<1, h.size()>>>(d);
  cudaMemcpy(h.data(), d, sizeof(h), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int t = 0; t < 50; t++) bad += h[t] != 3 * t * t + 6 * t + 7;
  cout << "mismatches " << bad << " at ten " << h[10] << endl;
  cudaFree(d);
}
// prints: mismatches 0 at ten 367
