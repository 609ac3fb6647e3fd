// One template kernel applies functors to several element types, in a grid-stride loop.
#include <iostream>
#include <numeric>
#include <vector>

namespace ops {
template <typename T>
struct Affine {
  T scale, offset;
  __host__ __device__ T operator()(T x) const { return scale * x + offset; }
};
template <int Power>
struct Raise {
  __host__ __device__ long long operator()(long long x) const {
    if constexpr (Power == 0)
      return 1;
    else
      return x * Raise<Power - 1>()(x);
  }
};
template <typename T, typename Op>
__global__ void transform(T* __restrict__ data, size_t n, Op op) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] = op(data[i]);
}
}  // namespace ops

template <typename T, typename Op>
void run(Op op) {
  std::vector<T> v(301);
  std::iota(v.begin(), v.end(), T(0));
  T* d;
  cudaMalloc(&d, v.size() * sizeof(T));
  cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice);
  ops::transform<T, Op><<<2, 64>>>(d, v.size(), op);
  cudaMemcpy(v.data(), d, v.size() * sizeof(T), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int i = 0; i < 301; i++) bad += v[i] != op(T(i));
  std::cout << "mismatches " << bad << " last " << v.back() << "\n";
  cudaFree(d);
}

int main() {
  run<short>(ops::Affine<short>{-3, 7});
  run<double>(ops::Affine<double>{0.5, 0.25});
  run<long long>(ops::Raise<4>());
}
// prints: mismatches 0 last -893
// prints: mismatches 0 last 150.25
// prints: mismatches 0 last 8100000000
