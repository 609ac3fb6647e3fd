// Times CUB's scan and cuBLAS's GEMM with events and nothing of ours, to hold `bench` against.
// nvcc -O3 -arch=native tests/plain_timer.cu -lcublas -o plain_timer && ./plain_timer
#include <cub/device/device_scan.cuh>
#include <cublas_v2.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

void check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call failed with status %d\n", status);
  std::exit(1);
}

float* random_floats(std::size_t count) {
  static std::mt19937 engine;
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<float> values(count);
  for (float& value : values) value = uniform(engine);
  float* memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(float)));
  check(cudaMemcpy(memory, values.data(), count * sizeof(float), cudaMemcpyHostToDevice));
  return memory;
}

// The calls are queued one behind another, so that the GPU never waits for the host between two events.
template <class Call>
void print_median(const char* name, const Call& call) {
  std::vector<cudaEvent_t> events(42);
  for (cudaEvent_t& event : events) check(cudaEventCreate(&event));
  for (int warm_up = 0; warm_up < 10; ++warm_up) check(call());
  for (cudaEvent_t event : events) {
    check(call());
    check(cudaEventRecord(event));
  }
  check(cudaDeviceSynchronize());
  std::vector<float> times(events.size() - 1);
  for (std::size_t i = 0; i < times.size(); ++i)
    check(cudaEventElapsedTime(&times[i], events[i], events[i + 1]));
  std::sort(times.begin(), times.end());
  std::printf("%s: %.4f ms\n", name, times[times.size() / 2]);
}

}  // namespace

int main() {
  constexpr int count = 1 << 28;
  const float* input = random_floats(count);
  float* output = nullptr;
  void* scratch = nullptr;
  std::size_t scratch_bytes = 0;
  check(cudaMalloc(&output, count * sizeof(float)));
  const auto scan = [&] {
    return cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, input, output, count);
  };
  check(scan());
  check(cudaMalloc(&scratch, scratch_bytes));
  print_median("scan n=2^28 type=f32", scan);

  constexpr int size = 4096;
  const float one = 1;
  const float zero = 0;
  cublasHandle_t cublas = nullptr;
  check(cublasCreate(&cublas));
  print_median("gemm size=4096", [&] {
    return cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one, input, size,
                       input + size * size, size, &zero, output, size);
  });
}
