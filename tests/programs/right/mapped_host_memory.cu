// A kernel reads and writes pinned host memory directly, with no copy.
#include <cstring>
#include <iostream>
#include <string>

__global__ void rotate_letters(const char* in, char* out, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  char c = in[i];
  out[i] = c >= 'a' && c <= 'z' ? 'a' + (c - 'a' + 13) % 26 : c;
}

int main() {
  std::string text = "uryyb, jbeyq";
  char *in, *out, *d_in;
  cudaSetDeviceFlags(cudaDeviceMapHost);
  cudaHostAlloc((void**)&in, text.size(), cudaHostAllocMapped);
  cudaMallocHost(&out, text.size());
  std::memcpy(in, text.data(), text.size());
  cudaHostGetDevicePointer((void**)&d_in, in, 0);
  rotate_letters<<<1, 32>>>(d_in, out, text.size());
  cudaDeviceSynchronize();
  std::cout << std::string(out, text.size()) << std::endl;
  cudaFreeHost(in);
  cudaFreeHost(out);
}
// prints: hello, world
