// The limits that every current GPU shares, and a launch sized from them.
#include <cstdio>

__global__ void count_threads(int* count) { atomicAdd(count, 1); }

int main() {
  int devices = 0, device = -1, warp = 0, resident = 0;
  cudaGetDeviceCount(&devices);
  cudaSetDevice(0);
  cudaGetDevice(&device);
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, device);
  cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device);
  size_t free_bytes, total_bytes;
  cudaMemGetInfo(&free_bytes, &total_bytes);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, count_threads, 256, 0);
  printf("device %d warp %d %d\n", device, p.warpSize, warp);
  printf("block %d %d %d grid %d %d %d\n", p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2],
         p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]);
  printf("shared %zu constant %zu registers %d\n", p.sharedMemPerBlock, p.totalConstMem, p.regsPerBlock);
  printf("plausible %d\n", devices > 0 && p.name[0] && p.major >= 7 && p.multiProcessorCount > 0 &&
                               p.totalGlobalMem > 0 && free_bytes <= total_bytes && resident > 0);
  int* count;
  cudaMallocManaged(&count, sizeof(int));
  *count = 0;
  count_threads<<<2, p.maxThreadsPerBlock>>>(count);
  cudaDeviceSynchronize();
  printf("threads %d\n", *count);
  cudaFree(count);
}
// prints: device 0 warp 32 32
// prints: block 1024 1024 64 grid 2147483647 65535 65535
// prints: shared 49152 constant 65536 registers 65536
// prints: plausible 1
// prints: threads 2048
