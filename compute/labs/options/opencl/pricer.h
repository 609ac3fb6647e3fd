#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/core/group_too_large.h"
#include "compute/core/kernel.h"
#include "compute/labs/options/options_problem.h"

namespace gx::options {

/// A file's pricing kernel, built for one problem.
class Pricer {
 public:
  static constexpr const char* tuned_source = "compute/labs/options/opencl/shared_density.cl";

  Pricer(OpenClDevice& device, const OptionsProblem& problem, const std::string& source = tuned_source,
         bool in_vectors = true)
      : device_(device),
        problem_(problem),
        lanes_(in_vectors ? lanes_for(device, problem.options.type) : 1),
        kernel_(device.kernel(source, "price_options",
                              fmt::format("-DREAL={0} -DVECTOR={0}{1} -DOUTPUT_ROWS={2}",
                                          opencl_name(problem.options.type), lanes_, problem.value_rows()))),
        group_size_(std::min<Index>(problem.block_size, device.largest_group(kernel_))) {}

  /// The problem's, as far as the kernel allows.
  [[nodiscard]] Index group_size() const { return group_size_; }

  void operator()(const Buffer& inputs, const Buffer& values, Index stride) const {
    const Grid grid{divide_up(stride / lanes_, group_size_), group_size_};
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
  Index group_size_;
};

inline Kernel pricing_kernel(const KernelInfo& info, const std::string& source, bool in_vectors) {
  return {info, [=](Device& device, const Problem& problem, Buffers& buffers) -> Launch {
            const auto& pricing = dynamic_cast<const OptionsProblem&>(problem);
            const Pricer price(dynamic_cast<OpenClDevice&>(device), pricing, source, in_vectors);
            if (price.group_size() < pricing.block_size) {
              throw GroupTooLarge(fmt::format("on {}, this kernel allows a block_size of {} at most",
                                              device.info().id, price.group_size()),
                                  "block_size", price.group_size());
            }
            return {[&, price](Steps&) {
              price(buffers[OptionsProblem::inputs], buffers[OptionsProblem::values],
                    pricing.options.stride());
            }};
          }};
}

}  // namespace gx::options
