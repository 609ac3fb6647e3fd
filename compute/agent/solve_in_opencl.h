// What the host's side of a user's OpenCL file can use. It includes nothing, so that it compiles at once.
#pragma once

/// Memory on the device.
struct Buffer {
  void* handle = nullptr;

  bool operator==(Buffer other) const { return handle == other.handle; }
};

/// A number, or up to three in braces.
struct Range {
  Range(long x, long y = 1, long z = 1) : x(x), y(y), z(z) {}

  long x;
  long y;
  long z;
};

struct KernelArgument {
  const void* value;
  unsigned long bytes;
};

/// It lasts until the run ends, so keep it in a static variable.
Buffer scratch(long bytes);
int compute_units();
void launch_with(const char* kernel, Range items, Range group, const KernelArgument* arguments,
                 unsigned count);

/// The work-items are rounded up to whole groups. With a group of 0 the driver chooses one, and there are
/// exactly so many. Each argument must be as wide as the kernel's parameter.
template <class... Arguments>
void launch(const char* kernel, Range items, Range group, Arguments... arguments) {
  const KernelArgument all[]{{&arguments, sizeof arguments}..., {}};  // NOLINT(modernize-avoid-c-arrays)
  launch_with(kernel, items, group, all, sizeof...(arguments));
}
