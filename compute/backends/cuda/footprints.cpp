// Recording a launch as a graph tells which functions it calls, so no kernel has to list its own.
#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <regex>

#include "compute/backends/cuda/cuda_device.h"

namespace gx {
namespace {

using Graph = std::unique_ptr<CUgraph_st, Destroy<cudaGraphDestroy>>;

/// Without namespaces, template arguments or parameters.
std::string plain_name([[maybe_unused]] const void* function) {
#if CUDART_VERSION >= 12030
  const char* mangled = nullptr;
  GX_CUDA(cudaFuncGetName(&mangled, function));
  const std::unique_ptr<char, Destroy<std::free>> full(
      abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr));
  std::cmatch name;
  if (std::regex_search(full ? full.get() : mangled, name, std::regex(R"((\w+)[<(])"))) return name[1];
#endif
  return {};
}

Footprint footprint_of(const cudaKernelNodeParams& launch, int threads_per_unit) {
  cudaFuncAttributes attributes{};
  GX_CUDA(cudaFuncGetAttributes(&attributes, launch.func));
  const auto threads = static_cast<int>(launch.blockDim.x * launch.blockDim.y * launch.blockDim.z);
  int blocks = 0;
  GX_CUDA(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, launch.func, threads, launch.sharedMemBytes));
  // A block takes whole warps.
  const auto resident = static_cast<double>(blocks * divide_up(threads, 32) * 32);
  return {.function = plain_name(launch.func),
          .group_size = threads,
          .registers = attributes.numRegs,
          .private_bytes = static_cast<Index>(attributes.localSizeBytes),
          .shared_bytes = static_cast<Index>(attributes.sharedSizeBytes + launch.sharedMemBytes),
          .occupancy = resident / threads_per_unit};
}

std::vector<Footprint> footprints_in(const Graph& graph, int threads_per_unit) {
  std::size_t count = 0;
  GX_CUDA(cudaGraphGetNodes(graph.get(), nullptr, &count));
  std::vector<cudaGraphNode_t> nodes(count);
  if (count > 0) GX_CUDA(cudaGraphGetNodes(graph.get(), nodes.data(), &count));
  std::vector<Footprint> footprints;
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    GX_CUDA(cudaGraphNodeGetType(node, &type));
    if (type != cudaGraphNodeTypeKernel) continue;
    cudaKernelNodeParams launch{};
    GX_CUDA(cudaGraphKernelNodeGetParams(node, &launch));
    const Footprint footprint = footprint_of(launch, threads_per_unit);
    if (std::ranges::find(footprints, footprint) == footprints.end()) footprints.push_back(footprint);
  }
  return footprints;
}

}  // namespace

std::vector<Footprint> CudaDevice::inspect(const std::function<void()>& enqueue) {
  int threads_per_unit = 0;
  GX_CUDA(cudaDeviceGetAttribute(&threads_per_unit, cudaDevAttrMaxThreadsPerMultiProcessor, ordinal_));
  const auto end_recording = [this] {
    inspecting_ = false;
    cudaGraph_t graph = nullptr;
    if (cudaStreamEndCapture(stream(), &graph) != cudaSuccess) cudaGetLastError();
    return Graph(graph);
  };
  GX_CUDA(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed));
  inspecting_ = true;
  try {
    enqueue();
  } catch (...) {
    end_recording();
    throw;
  }
  const Graph graph = end_recording();
  return graph ? footprints_in(graph, threads_per_unit) : std::vector<Footprint>();
}

}  // namespace gx
