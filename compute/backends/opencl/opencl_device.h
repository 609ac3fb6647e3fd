#pragma once

#include <CL/opencl.hpp>

#include <map>
#include <string>

#include "compute/backends/opencl/opencl_error.h"
#include "compute/core/machine.h"

namespace gx {

inline cl_mem memory_of(const Buffer& buffer) { return buffer.as<std::remove_pointer_t<cl_mem>>(); }
/// The OpenCL C name of a type.
std::string opencl_name(ElementType type);

/// The moment at which a queue had done all that came before.
struct Stamp {
  cl::Event event;
  /// Set if the driver's events do not tell the time.
  std::optional<Index> host_ns;
};
/// Milliseconds between two stamps that their queues have passed.
double elapsed_ms(const Stamp& from, const Stamp& to);

struct Grid {
  Index groups = 0;
  Index group_size = 0;
};

class OpenClDevice : public Device {
 public:
  /// Where stamps get their times, from the one that adds least to a time to the one that always works.
  enum class Timer : std::uint8_t { markers, kernels, host };

  OpenClDevice(cl::Device device, DeviceInfo info);

  void activate() override;
  Buffer allocate(Index bytes) override;
  Buffer part(const Buffer& whole, Index offset, Index bytes) override;
  void upload(const Buffer& target, const void* source, Index bytes) override;
  void download(void* target, const Buffer& source, Index bytes) override;
  void fill(const Buffer& target, std::uint8_t byte) override;
  void synchronize() override;
  double time(const std::function<void()>& enqueue) override;
  void stall(double milliseconds) override;
  std::vector<Footprint> inspect(const std::function<void()>& enqueue) override;

  [[nodiscard]] cl_command_queue queue() const { return queue_(); }
  /// Another queue, whose commands may overlap those of the first.
  [[nodiscard]] cl::CommandQueue make_queue() const;
  /// The first that agrees with the host's clock. It is found on first use.
  Timer timer();
  Stamp stamp(cl_command_queue queue);
  /// With flags that say where it lies. CL_MEM_USE_HOST_PTR takes `host`.
  Buffer allocate(Index bytes, cl_mem_flags flags, void* host);
  /// The work-group size of our kernels, a power of two. Programs see it as GROUP_SIZE.
  [[nodiscard]] Index group_size() const { return group_size_; }
  [[nodiscard]] Index largest_group(const cl::Kernel& kernel) const;
  /// The most local memory that a work-group may have.
  [[nodiscard]] Index local_bytes() const;
  /// As in 90 for Hopper, or 0 if the driver is not NVIDIA's. Theirs takes its own options, and inline PTX.
  [[nodiscard]] int nvidia_capability() const;
  [[nodiscard]] bool has_extension(const std::string& name) const;
  /// The grid that gives each of `items` a work-item.
  [[nodiscard]] Grid grid_for(Index items) const { return {divide_up(items, group_size_), group_size_}; }

  /// Throws DeviceError with the compiler's messages.
  cl::Program build(const std::string& text, const std::string& options);
  /// A kernel of an embedded file. Each file is built once for each set of options.
  cl::Kernel kernel(const std::string& path, const char* name, const std::string& options = {});

  /// An argument is a Buffer, a cl::Local, or a value of exactly the kernel's type.
  template <class... Arguments>
  void launch(const cl::Kernel& kernel, Grid grid, const Arguments&... arguments) {
    cl_uint index = 0;
    (set_argument(kernel, index++, arguments), ...);
    enqueue(kernel, grid);
  }

 private:
  template <class T>
  static void set_argument(const cl::Kernel& kernel, cl_uint index, const T& value) {
    if constexpr (std::is_same_v<T, Buffer>) {
      cl_mem memory = memory_of(value);
      check_opencl(clSetKernelArg(kernel(), index, sizeof(cl_mem), static_cast<const void*>(&memory)),
                   "clSetKernelArg");
    } else if constexpr (std::is_same_v<T, cl::LocalSpaceArg>) {
      check_opencl(clSetKernelArg(kernel(), index, value.size_, nullptr), "clSetKernelArg");
    } else {
      check_opencl(clSetKernelArg(kernel(), index, sizeof value, &value), "clSetKernelArg");
    }
  }
  void enqueue(const cl::Kernel& kernel, Grid grid);
  Stamp stamp(cl_command_queue queue, Timer timer);
  bool keeps_time(Timer timer);
  void spin(double turns);

  cl::Device device_;
  Index group_size_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::map<std::string, cl::Program> programs_;
  /// The loop that stalls: its result, and how many turns it makes in a millisecond.
  Buffer stall_result_;
  double turns_per_ms_ = 0;
  std::optional<Timer> timer_;
  /// That loop with nothing to do, for its event.
  cl::Kernel no_turns_;
  /// Has a value while launches are being inspected.
  std::optional<std::vector<Footprint>> inspected_;
};

/// Every platform's devices. Throws DeviceError with the reason if there are none.
/// The devices of the platforms that work are added even so.
void find_opencl_devices(Devices& devices);

}  // namespace gx
