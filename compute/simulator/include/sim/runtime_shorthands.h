// The runtime's calls that are another with its arguments filled in, and the hints that change nothing here.
#pragma once

#include <cuda_runtime_api.h>

// The compiler passes the size of an array along with a pointer to it.
#define GX_SIZED __attribute__((pass_dynamic_object_size(0)))
#define GX_SIDE(pointer) {pointer, __builtin_dynamic_object_size(pointer, 0)}

inline cudaError_t cudaMemcpy(void* const to GX_SIZED, const void* const from GX_SIZED, size_t bytes,
                              cudaMemcpyKind kind) {
  return gxCopy({"cudaMemcpy", GX_SIDE(to), GX_SIDE(from), bytes, 1, kind});
}
#ifdef __clang__
/// For a program that takes its address.
inline cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return gxCopy({"cudaMemcpy", {to}, {from}, bytes, 1, kind});
}
#endif
inline cudaError_t cudaMemcpyAsync(void* const to GX_SIZED, const void* const from GX_SIZED, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream = nullptr) {
  return gxCopy({"cudaMemcpyAsync", GX_SIDE(to), GX_SIDE(from), bytes, 1, kind, false, stream});
}
inline cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return gxCopy({"cudaMemcpy2D", {to, ~0UL, to_pitch}, {from, ~0UL, from_pitch}, width, height, kind});
}
inline cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream = nullptr) {
  return gxCopy({"cudaMemcpy2DAsync",
                 {to, ~0UL, to_pitch},
                 {from, ~0UL, from_pitch},
                 width,
                 height,
                 kind,
                 false,
                 stream});
}
inline cudaError_t cudaMemset(void* to, int byte, size_t bytes) {
  return gxFill({"cudaMemset", {to}, {}, bytes}, byte);
}
inline cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream = nullptr) {
  return gxFill({"cudaMemsetAsync", {to}, {}, bytes, 1, cudaMemcpyDefault, false, stream}, byte);
}
inline cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  return gxFill({"cudaMemset2D", {to, ~0UL, pitch}, {}, width, height}, byte);
}

// A symbol is the variable itself, or its address as a `const void*`.
template <class T>
const void* gxSymbol(const T& symbol) {
  return (const void*)__builtin_addressof(symbol);
}
template <>
inline const void* gxSymbol(const void* const& symbol) {
  return symbol;
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* const from GX_SIZED, size_t bytes,
                               size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return gxCopy(
      {"cudaMemcpyToSymbol", {gxSymbol(symbol), ~0UL, 0, true, offset}, GX_SIDE(from), bytes, 1, kind});
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* const to GX_SIZED, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return gxCopy(
      {"cudaMemcpyFromSymbol", GX_SIDE(to), {gxSymbol(symbol), ~0UL, 0, true, offset}, bytes, 1, kind});
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return gxCopy({"cudaMemcpyToSymbolAsync",
                 {gxSymbol(symbol), ~0UL, 0, true, offset},
                 {from},
                 bytes,
                 1,
                 kind,
                 false,
                 stream});
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return gxCopy({"cudaMemcpyFromSymbolAsync",
                 {to},
                 {gxSymbol(symbol), ~0UL, 0, true, offset},
                 bytes,
                 1,
                 kind,
                 false,
                 stream});
}
template <class T>
cudaError_t cudaGetSymbolAddress(void** pointer, const T& symbol) {
  return cudaGetSymbolAddress(pointer, gxSymbol(symbol));
}
template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return cudaGetSymbolSize(bytes, gxSymbol(symbol));
}
#undef GX_SIZED
#undef GX_SIDE

template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
  return cudaMalloc((void**)pointer, bytes);
}
template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t) {
  return cudaMalloc((void**)pointer, bytes);
}
template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void**)pointer, bytes, flags);
}
template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch((void**)pointer, pitch, width, height);
}
template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
  return cudaHostAlloc((void**)pointer, bytes, flags);
}
template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc((void**)pointer, bytes, flags);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned) {
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, on_host);
  *on_device = (T*)attributes.devicePointer;
  return attributes.type == cudaMemoryTypeHost ? cudaSuccess : cudaErrorInvalidValue;
}
inline cudaError_t cudaFreeAsync(void* pointer, cudaStream_t) { return cudaFree(pointer); }

inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) {
  return cudaEventCreateWithFlags(event, flags);
}
// Work is done as soon as it is queued, so a question always finds it finished.
inline cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
inline cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }
inline cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaSuccess) function(data);
  return status;
}
inline cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data,
                                         unsigned) {
  function(stream, cudaStreamSynchronize(stream), data);
  return cudaSuccess;
}

template <class T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0,
                             cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream);
}
template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
  return cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <class T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T* kernel, int block_size,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, block_size, shared_bytes);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* least_grid, int* block_size, T* kernel,
                                               size_t shared_bytes = 0, int block_limit = 0) {
  cudaFuncAttributes attributes;
  if (const cudaError_t status = cudaFuncGetAttributes(&attributes, kernel)) return status;
  const int most = attributes.maxThreadsPerBlock;
  *block_size = block_limit > 0 && block_limit < most ? block_limit : most;
  int units;
  cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
  const cudaError_t status =
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(least_grid, kernel, *block_size, shared_bytes);
  *least_grid *= units;
  return status;
}

inline cudaError_t cudaRuntimeGetVersion(int* version) { return *version = CUDART_VERSION, cudaSuccess; }
inline cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return cudaGetDevice(device); }
inline cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return *least = 0, *greatest = -5, cudaSuccess;
}

#define GX_HINT(name) \
  inline cudaError_t name(...) { return cudaSuccess; }
GX_HINT(cudaMemPrefetchAsync)
GX_HINT(cudaMemAdvise)
GX_HINT(cudaStreamAttachMemAsync)
GX_HINT(cudaSetDeviceFlags)
GX_HINT(cudaDeviceSetLimit)
GX_HINT(cudaDeviceSetCacheConfig)
GX_HINT(cudaDeviceSetSharedMemConfig)
GX_HINT(cudaFuncSetCacheConfig)
GX_HINT(cudaProfilerStart)
GX_HINT(cudaProfilerStop)
#undef GX_HINT
