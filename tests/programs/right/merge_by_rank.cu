// Two sorted arrays are merged by binary searches, with a class that owns each device buffer.
#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <vector>

template <typename T>
struct Buffer {
  explicit Buffer(const std::vector<T>& v) : size(v.size()) {
    if (cudaMalloc(&data, size * sizeof(T)) != cudaSuccess) throw std::runtime_error("no memory");
    cudaMemcpy(data, v.data(), size * sizeof(T), cudaMemcpyHostToDevice);
  }
  Buffer(const Buffer&) = delete;
  ~Buffer() { cudaFree(data); }
  T* data;
  int size;
};

template <bool AfterEqual>
static __global__ void place(const int* own, int n, const int* other, int m, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int low = 0, high = m;
  while (low < high) {
    int middle = (low + high) / 2;
    if (AfterEqual ? other[middle] <= own[i] : other[middle] < own[i])
      low = middle + 1;
    else
      high = middle;
  }
  out[i + low] = own[i];
}

int main() {
  std::vector<int> a(150), b(90), got(240), want(240);
  std::generate(a.begin(), a.end(), [n = 0]() mutable { return n += 2; });
  std::generate(b.begin(), b.end(), [n = 0]() mutable { return n += 5; });
  Buffer<int> da(a), db(b), out(got);
  place<false><<<3, 64>>>(da.data, da.size, db.data, db.size, out.data);
  place<true><<<2, 64>>>(db.data, db.size, da.data, da.size, out.data);
  cudaMemcpy(got.data(), out.data, got.size() * sizeof(int), cudaMemcpyDeviceToHost);
  std::merge(a.begin(), a.end(), b.begin(), b.end(), want.begin());
  std::cout << (got == want ? "equal" : "different") << " last " << got.back() << "\n";
}
// prints: equal last 450
