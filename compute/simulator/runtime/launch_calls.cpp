// Kernels: their registration, their attributes and their launch.
#include <fmt/format.h>

#include <cstring>

#include "compute/simulator/runtime/runtime.h"

using namespace gx;
using namespace gx::sim;

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  void* stream = nullptr;
  Place place;
};
thread_local std::vector<Configuration> configurations;
/// Of the <<<>>> in hand. By the time of the launch, the caller is a stub on the kernel's own line.
thread_local std::optional<Place> configured_at;

cudaError_t error_of(Ending ending) {
  constexpr std::array errors{cudaSuccess,     cudaErrorIllegalAddress, cudaErrorMisalignedAddress,
                              cudaErrorAssert, cudaErrorLaunchFailure,  cudaErrorLaunchTimeout};
  return errors.at(static_cast<std::size_t>(ending));
}

cudaError_t with_kernel(const void* stub,
                        const std::function<cudaError_t(Runtime&, Symbol&, const KernelLimits&)>& work) {
  return Runtime::call([&](Runtime& runtime) {
    const auto found = registry().kernels.find(stub);
    if (found == registry().kernels.end()) return cudaErrorInvalidDeviceFunction;
    Symbol& symbol = found->second;
    Code& code = runtime.module_of(*symbol.image).checked;
    const Function& kernel = code.kernel(symbol.name);
    return work(
        runtime, symbol,
        {code.static_shared_bytes(kernel), kernel.syntax->most_threads, symbol.most_dynamic_shared_bytes});
  });
}

Arguments copies_of(void* const* values, const Function& kernel) {
  Arguments arguments;
  for (const ptx::Variable& parameter : kernel.syntax->parameters) {
    const auto* start = static_cast<const std::byte*>(values[arguments.size()]);
    arguments.emplace_back(start, start + parameter.bytes());
  }
  return arguments;
}

/// After a launch that never ran, reading its outputs is not a second bug.
void excuse_outputs(DeviceMemory& memory, const Arguments& arguments) {
  for (const auto& bytes : arguments) {
    for (std::size_t offset = 0; offset + sizeof(Address) <= bytes.size(); offset += sizeof(Address)) {
      Address address = 0;
      std::memcpy(&address, &bytes[offset], sizeof address);
      if (Region* region = memory.near(address)) region->written.reset(region->bytes, true);
    }
  }
}

void run(Runtime& runtime, const Symbol& symbol, const sim::Shape& shape, const Arguments& arguments,
         CUstream_st& stream, const Place& caller) {
  Pace pace(ptx::short_name(symbol.name), shape, host().time_limit,
            [](const std::string& text) { host().progress(text); });
  const auto watch = [&](const Progress& progress) {
    host().pulse();
    return pace(progress);
  };
  Usage usage;
  LaunchResult result = runtime.module_of(*symbol.image)
                            .launch(symbol.name, shape, arguments, watch,
                                    runtime.streams.has_several() ? &usage : nullptr, runtime.recorder.get());
  host().report(result.launch);
  for (Finding& finding : result.findings) {
    if (finding.place.line == 0) finding.place = caller;
    if (finding.culprit) finding.culprit->focus.launch = runtime.launches;
    if (finding.race) finding.race->earlier.focus.launch = runtime.launches;
    runtime.report(finding);
  }
  ++runtime.launches;
  runtime.failure = error_of(result.ending);
  runtime.printed += result.printed;
  if (!result.printed.empty()) runtime.printed_by = caller;
  const std::string name = "`" + result.launch.kernel + "`";
  runtime.enqueue(stream, {name, caller, std::move(usage)});
  for (const auto& written : result.written) {
    runtime.streams.note_write(stream, {written, name, caller});
    if (written.region->host_can_use()) runtime.note_data_for_host(caller);
  }
  if (result.ending == Ending::timeout) runtime.wait(), host().give_up();
}

}  // namespace

/// What the compiler embeds. In place of code, it holds a line with the name of our PTX files.
struct FatBinary {
  int magic;
  int version;
  const char* data;
};

// The compiler's own code calls these.
Image* register_image(const FatBinary* binary) asm("__cudaRegisterFatBinary");
void finish_image(Image* image) asm("__cudaRegisterFatBinaryEnd");
void unregister_image(Image* image) asm("__cudaUnregisterFatBinary");
int register_kernel(Image* image, const void* stub, const char* name) asm("__cudaRegisterFunction");
void register_variable(Image* image, void* shadow, const char* name) asm("__cudaRegisterVar");
int pop_configuration(dim3* grid, dim3* block, size_t* shared_bytes,
                      void** stream) asm("__cudaPopCallConfiguration");

Image* register_image(const FatBinary* binary) {
  const char* end = binary->data;
  while (*end != '\n') ++end;
  return &registry().images.emplace_back(Image{{binary->data, end}});
}
void finish_image(Image* /*image*/) {}
void unregister_image(Image* /*image*/) {}

int register_kernel(Image* image, const void* stub, const char* name) {
  registry().kernels[stub] = {image, name};
  return 0;
}

void register_variable(Image* image, void* shadow, const char* name) {
  registry().variables[shadow] = {image, name};
  image->variables[name] = shadow;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void* stream) {
  configurations.push_back({grid, block, shared_bytes, stream, host().caller()});
  return 0;
}

int pop_configuration(dim3* grid, dim3* block, size_t* shared_bytes, void** stream) {
  const Configuration& last = configurations.back();
  std::tie(*grid, *block, *shared_bytes, *stream) =
      std::tie(last.grid, last.block, last.shared_bytes, last.stream);
  configured_at = last.place;
  configurations.pop_back();
  return 0;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
  const Place caller = configured_at ? *configured_at : host().caller();
  configured_at.reset();
  return with_kernel(kernel, [&](Runtime& runtime, const Symbol& symbol, const KernelLimits& limits) {
    const sim::Shape shape{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes};
    const Arguments copies =
        copies_of(arguments, runtime.module_of(*symbol.image).checked.kernel(symbol.name));
    CUstream_st* queue = runtime.streams.find(stream);
    const auto refuse = [&](cudaError_t status, const std::string& fault) {
      const std::string name = ptx::short_name(symbol.name);
      runtime.report({Finding::Kind::invalid_launch,
                      Finding::Severity::error,
                      caller,
                      {},
                      name,
                      fmt::format("`{}` {}", name, fault)});
      excuse_outputs(runtime.memory, copies);
      return status;
    };
    if (const std::string fault = fault_in_sizes(shape); !fault.empty())
      return refuse(cudaErrorInvalidConfiguration, fault);
    if (const std::string fault = fault_in_resources(shape, limits); !fault.empty())
      return refuse(cudaErrorInvalidValue, fault);
    if (queue == nullptr)
      return refuse(cudaErrorInvalidResourceHandle,
                    "is launched into a stream that was destroyed, or never created.");
    if (runtime.failure == cudaSuccess) run(runtime, symbol, shape, copies, *queue, caller);
    return cudaSuccess;
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return with_kernel(kernel, [&](Runtime&, const Symbol&, const KernelLimits& limits) {
    *attributes = {.sharedSizeBytes = static_cast<std::size_t>(limits.static_shared_bytes),
                   .maxThreadsPerBlock = static_cast<int>(limits.most_threads.value_or(most_block_threads)),
                   .ptxVersion = 70,
                   .binaryVersion = 70,
                   .maxDynamicSharedSizeBytes = static_cast<int>(limits.dynamic_room())};
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return with_kernel(kernel, [&](Runtime&, Symbol& symbol, const KernelLimits& limits) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    int most = 0;
    cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
    if (value < 0 || value + limits.static_shared_bytes > most) return cudaErrorInvalidValue;
    symbol.most_dynamic_shared_bytes = value;
    return cudaSuccess;
  });
}

/// By threads and shared memory. Only a GPU's compiler knows the registers.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t shared_bytes) {
  return with_kernel(kernel, [&](Runtime&, const Symbol&, const KernelLimits& limits) {
    if (block_size <= 0) return cudaErrorInvalidValue;
    cudaDeviceProp device{};
    cudaGetDeviceProperties(&device, 0);
    constexpr std::size_t kept_by_the_system = 1024;
    const std::size_t by_memory =
        device.sharedMemPerMultiprocessor / (limits.static_shared_bytes + shared_bytes + kept_by_the_system);
    const int by_threads =
        device.maxThreadsPerMultiProcessor / ((block_size + warp_size - 1) / warp_size * warp_size);
    *blocks = std::min({device.maxBlocksPerMultiProcessor, by_threads, static_cast<int>(by_memory)});
    return cudaSuccess;
  });
}
