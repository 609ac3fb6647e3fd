// An event makes one stream wait for another, and the host reads managed memory after an event.
#include <chrono>
#include <iostream>

__global__ void produce(int* v) { v[threadIdx.x] = threadIdx.x; }
__global__ void consume(const int* v, int* out) { atomicAdd(out, v[127 - threadIdx.x]); }

int main() {
  auto began = std::chrono::steady_clock::now();
  int *v, *out;
  cudaMalloc(&v, 128 * sizeof(int));
  cudaMallocManaged(&out, sizeof(int));
  *out = 0;
  cudaStream_t first, second;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEvent_t start, made, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventCreateWithFlags(&made, cudaEventDisableTiming);
  cudaEventRecord(start, first);
  produce<<<1, 128, 0, first>>>(v);
  cudaEventRecord(made, first);
  cudaStreamWaitEvent(second, made, 0);
  consume<<<1, 128, 0, second>>>(v, out);
  cudaEventRecord(stop, second);
  cudaEventSynchronize(stop);
  std::cout << "sum " << *out << "\n";
  float ms = -1;
  cudaError_t timed = cudaEventElapsedTime(&ms, start, stop);
  std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  std::cout << std::boolalpha << (timed == cudaSuccess) << " " << (ms >= 0 && wall.count() >= 0) << "\n";
  std::cout << cudaGetErrorName(cudaEventQuery(made)) << " " << cudaStreamQuery(second) << "\n";
  for (cudaEvent_t e : {start, made, stop}) cudaEventDestroy(e);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(v);
  cudaFree(out);
}
// prints: sum 8128
// prints: true true
// prints: cudaSuccess 0
