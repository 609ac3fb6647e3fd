#include "compute/backends/opencl/opencl_device.h"

#include <fmt/format.h>

#include <bit>

#include "compute/backends/opencl/pocl_cache.h"
#include "compute/core/sources.h"

namespace gx {
namespace {

void release(void* memory) { clReleaseMemObject(static_cast<cl_mem>(memory)); }

}  // namespace

std::string opencl_name(ElementType type) {
  constexpr std::array names{"uchar", "int", "uint", "long", "float", "double"};
  return names.at(static_cast<std::size_t>(type));
}

OpenClDevice::OpenClDevice(cl::Device device, DeviceInfo info)
    : Device(std::move(info)),
      device_(std::move(device)),
      group_size_(std::min<Index>(
          256, static_cast<Index>(std::bit_floor(device_.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>())))) {}

void OpenClDevice::activate() {
  if (info().driver.starts_with(pocl_platform)) require_room_in_pocl_cache();
  if (queue_() != nullptr) return;
  cl_int status = CL_SUCCESS;
  context_ = cl::Context(device_, nullptr, nullptr, nullptr, &status);
  check_opencl(status, "clCreateContext");
  queue_ = make_queue();
}

cl::CommandQueue OpenClDevice::make_queue() const {
  cl_int status = CL_SUCCESS;
  cl::CommandQueue queue(context_, device_, CL_QUEUE_PROFILING_ENABLE, &status);
  check_opencl(status, "clCreateCommandQueue");
  return queue;
}

Buffer OpenClDevice::allocate(Index bytes) { return allocate(bytes, 0, nullptr); }

Buffer OpenClDevice::allocate(Index bytes, cl_mem_flags flags, void* host) {
  cl_int status = CL_SUCCESS;
  cl_mem memory =
      clCreateBuffer(context_(), CL_MEM_READ_WRITE | flags, std::max<Index>(bytes, 1), host, &status);
  check_opencl(status, "clCreateBuffer");
  Buffer buffer(memory, bytes, release);
  // Drivers allocate on first use, which would otherwise count as part of the upload.
  if (bytes > 0) fill(buffer, 0);
  synchronize();
  return buffer;
}

Buffer OpenClDevice::part(const Buffer& whole, Index offset, Index bytes) {
  const cl_buffer_region region{static_cast<std::size_t>(offset), std::max<std::size_t>(bytes, 1)};
  cl_int status = CL_SUCCESS;
  cl_mem memory = clCreateSubBuffer(memory_of(whole), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  check_opencl(status, "clCreateSubBuffer");
  return {memory, bytes, release};
}

void OpenClDevice::upload(const Buffer& target, const void* source, Index bytes) {
  check_opencl(
      clEnqueueWriteBuffer(queue(), memory_of(target), CL_TRUE, 0, bytes, source, 0, nullptr, nullptr),
      "clEnqueueWriteBuffer");
  synchronize();
}

void OpenClDevice::download(void* target, const Buffer& source, Index bytes) {
  check_opencl(
      clEnqueueReadBuffer(queue(), memory_of(source), CL_TRUE, 0, bytes, target, 0, nullptr, nullptr),
      "clEnqueueReadBuffer");
}

void OpenClDevice::fill(const Buffer& target, std::uint8_t byte) {
  launch(kernel("compute/backends/opencl/fill_and_stall.cl", "fill"), grid_for(divide_up(target.bytes(), 16)),
         target, target.bytes(), byte);
}

void OpenClDevice::synchronize() { check_opencl(queue_.finish(), "clFinish"); }

std::vector<Footprint> OpenClDevice::inspect(const std::function<void()>& enqueue) {
  inspected_.emplace();
  try {
    enqueue();
  } catch (...) {
    inspected_.reset();
    throw;
  }
  synchronize();
  return std::exchange(inspected_, std::nullopt).value_or(std::vector<Footprint>());
}

Index OpenClDevice::largest_group(const cl::Kernel& kernel) const {
  return static_cast<Index>(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_));
}

Index OpenClDevice::local_bytes() const {
  return static_cast<Index>(device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
}

int OpenClDevice::nvidia_capability() const {
  if (!has_extension("cl_nv_device_attribute_query")) return 0;
  return static_cast<int>(10 * device_.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() +
                          device_.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV>());
}

bool OpenClDevice::has_extension(const std::string& name) const {
  return device_.getInfo<CL_DEVICE_EXTENSIONS>().find(name) != std::string::npos;
}

cl::Program OpenClDevice::build(const std::string& text, const std::string& options) {
  cl_int status = CL_SUCCESS;
  const std::string doubles = info().has_doubles ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "";
  cl::Program program(context_, doubles + text, false, &status);
  check_opencl(status, "clCreateProgramWithSource");
  // Without -w, PoCL prints its count of warnings on the user's terminal.
  if (program.build(device_, ("-cl-std=CL1.2 -w " + options).c_str()) != CL_SUCCESS)
    throw DeviceError(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
  return program;
}

cl::Kernel OpenClDevice::kernel(const std::string& path, const char* name, const std::string& options) {
  cl::Program& program = programs_[path + " " + options];
  try {
    if (program() == nullptr)
      program = build(with_includes(path), fmt::format("-DGROUP_SIZE={} {}", group_size_, options));
  } catch (const DeviceError& error) {
    throw DeviceError(fmt::format("{} did not compile on {}:\n{}", path, info().id, error.what()));
  }
  cl_int status = CL_SUCCESS;
  cl::Kernel kernel(program, name, &status);
  check_opencl(status, fmt::format("clCreateKernel({})", name));
  return kernel;
}

void OpenClDevice::enqueue(const cl::Kernel& kernel, Grid grid) {
  if (grid.groups == 0) return;
  if (inspected_) {
    const Footprint footprint{
        .function = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(),
        .group_size = grid.group_size,
        .private_bytes = static_cast<Index>(kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device_)),
        .shared_bytes = static_cast<Index>(kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_))};
    if (std::ranges::find(*inspected_, footprint) == inspected_->end()) inspected_->push_back(footprint);
    return;
  }
  check_opencl(queue_.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(grid.groups * grid.group_size),
                                           cl::NDRange(grid.group_size)),
               "clEnqueueNDRangeKernel");
}

}  // namespace gx
