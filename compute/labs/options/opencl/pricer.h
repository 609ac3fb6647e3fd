#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/options/options_problem.h"

namespace gx::options {

/// The pricing kernel, built for one problem and one by_*.h.
class Pricer {
 public:
  /// Unless told otherwise, the fastest rung.
  Pricer(OpenClDevice& device, const OptionsProblem& problem, const char* method = "by_shared_density",
         bool wide = true)
      : device_(device), problem_(problem), lanes_(wide ? lanes_for(device, problem.options.type) : 1) {
    const ElementType type = problem.options.type;
    kernel_ = device.kernel(
        "compute/labs/options/opencl/price.cl", "price_options",
        fmt::format("-DSCALAR={0} -DREAL={0}{1} -DIS_F32={2:d} -DFIND_TERMS={3} -DVALUE_ROWS={4}",
                    opencl_name(type), wide ? std::to_string(lanes_) : "", type == ElementType::f32, method,
                    problem.value_rows()));
    if (const Index largest = device.largest_group(kernel_); problem.block_size > largest) {
      throw Unsupported(
          fmt::format("on {}, this kernel allows a block_size of {} at most", device.info().id, largest),
          "block_size");
    }
  }

  void operator()(const Buffer& inputs, const Buffer& values, Index stride) const {
    const Grid grid{divide_up(stride / lanes_, problem_.block_size), problem_.block_size};
    visit_float(problem_.options.type, [&]<class real>(real) {
      device_.launch(kernel_, grid, inputs, values, stride / lanes_,
                     cl_int{problem_.shared_dividend() ? 1 : 0},
                     static_cast<real>(problem_.options.at(dividend, 0)));
    });
  }

 private:
  /// A GPU's widest load is 16 bytes.
  static int lanes_for(const Device& device, ElementType type) {
    return device.info().is_gpu && type == ElementType::f64 ? 2 : 4;
  }

  OpenClDevice& device_;
  const OptionsProblem& problem_;
  int lanes_;
  cl::Kernel kernel_;
};

}  // namespace gx::options
