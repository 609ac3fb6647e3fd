// The handles, flags and structs that the runtime's calls take.
#pragma once

#include <stddef.h>

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void*);

#define CUDART_VERSION 12000
#define CUDART_CB
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaCpuDeviceId (-1)

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited };

// Each whole-number property: its field, its attribute with that one's number, and its value here. The limits
// are an H100's. The clocks are 0, as the simulator has no time.
#define GX_DEVICE_PROPERTIES(X)                                                       \
  X(int, maxThreadsPerBlock, MaxThreadsPerBlock, 1, 1024)                             \
  X(size_t, sharedMemPerBlock, MaxSharedMemoryPerBlock, 8, 49152)                     \
  X(size_t, totalConstMem, TotalConstantMemory, 9, 65536)                             \
  X(int, warpSize, WarpSize, 10, 32)                                                  \
  X(size_t, memPitch, MaxPitch, 11, 2147483647)                                       \
  X(int, regsPerBlock, MaxRegistersPerBlock, 12, 65536)                               \
  X(int, clockRate, ClockRate, 13, 0)                                                 \
  X(size_t, textureAlignment, TextureAlignment, 14, 512)                              \
  X(int, deviceOverlap, GpuOverlap, 15, 1)                                            \
  X(int, multiProcessorCount, MultiProcessorCount, 16, 132)                           \
  X(int, kernelExecTimeoutEnabled, KernelExecTimeout, 17, 0)                          \
  X(int, integrated, Integrated, 18, 0)                                               \
  X(int, canMapHostMemory, CanMapHostMemory, 19, 1)                                   \
  X(int, computeMode, ComputeMode, 20, 0)                                             \
  X(int, concurrentKernels, ConcurrentKernels, 31, 1)                                 \
  X(int, ECCEnabled, EccEnabled, 32, 0)                                               \
  X(int, pciBusID, PciBusId, 33, 0)                                                   \
  X(int, pciDeviceID, PciDeviceId, 34, 0)                                             \
  X(int, tccDriver, TccDriver, 35, 0)                                                 \
  X(int, memoryClockRate, MemoryClockRate, 36, 0)                                     \
  X(int, memoryBusWidth, GlobalMemoryBusWidth, 37, 5120)                              \
  X(int, l2CacheSize, L2CacheSize, 38, 52428800)                                      \
  X(int, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, 39, 2048)          \
  X(int, asyncEngineCount, AsyncEngineCount, 40, 3)                                   \
  X(int, unifiedAddressing, UnifiedAddressing, 41, 1)                                 \
  X(int, pciDomainID, PciDomainId, 50, 0)                                             \
  X(int, major, ComputeCapabilityMajor, 75, 7)                                        \
  X(int, minor, ComputeCapabilityMinor, 76, 0)                                        \
  X(int, streamPrioritiesSupported, StreamPrioritiesSupported, 78, 1)                 \
  X(int, globalL1CacheSupported, GlobalL1CacheSupported, 79, 1)                       \
  X(int, localL1CacheSupported, LocalL1CacheSupported, 80, 1)                         \
  X(size_t, sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, 81, 233472) \
  X(int, regsPerMultiprocessor, MaxRegistersPerMultiprocessor, 82, 65536)             \
  X(int, managedMemory, ManagedMemory, 83, 1)                                         \
  X(int, isMultiGpuBoard, IsMultiGpuBoard, 84, 0)                                     \
  X(int, pageableMemoryAccess, PageableMemoryAccess, 88, 0)                           \
  X(int, concurrentManagedAccess, ConcurrentManagedAccess, 89, 1)                     \
  X(int, computePreemptionSupported, ComputePreemptionSupported, 90, 1)               \
  X(int, cooperativeLaunch, CooperativeLaunch, 95, 0)                                 \
  X(size_t, sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, 97, 232448)         \
  X(int, maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, 106, 32)

enum cudaDeviceAttr {
  cudaDevAttrMaxBlockDimX = 2,
  cudaDevAttrMaxBlockDimY,
  cudaDevAttrMaxBlockDimZ,
  cudaDevAttrMaxGridDimX,
  cudaDevAttrMaxGridDimY,
  cudaDevAttrMaxGridDimZ,
#define GX_ENUMERATOR(T, field, attribute, number, value) cudaDevAttr##attribute = number,
  GX_DEVICE_PROPERTIES(GX_ENUMERATOR)
#undef GX_ENUMERATOR
};

struct cudaUUID_t {
  char bytes[16];
};

struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  size_t totalGlobalMem;
  int maxThreadsDim[3];
  int maxGridSize[3];
  /// These stay 0, as it has no textures and no cache.
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3];
  size_t texturePitchAlignment, surfaceAlignment;
  int persistingL2CacheMaxSize;
#define GX_FIELD(T, field, attribute, number, value) T field;
  GX_DEVICE_PROPERTIES(GX_FIELD)
#undef GX_FIELD
};

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};
