#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/ldpc/chains.h"
#include "compute/labs/ldpc/doubled_program.h"

namespace gx::ldpc {

/// See chains.h.
class OpenClLauncher {
 public:
  using Device = OpenClDevice;
  static constexpr const char* encoder_source = "compute/labs/ldpc/doubled_columns.h";

  OpenClLauncher(OpenClDevice& device, const Code& code)
      : device_(&device),
        program_(code),
        sums_(std::make_shared<Buffer>(device.allocate(sizeof program_.sums))) {
    device.upload(*sums_, &program_.sums, sizeof program_.sums);
    const std::string options =
        fmt::format("-DALIGNED={:d} -DIS_GPU={:d}", code.zc % 32 == 0, device.info().is_gpu);
    encoders_ = {device.kernel("compute/labs/ldpc/opencl/doubled.cl", "encode_words", options),
                 device.kernel("compute/labs/ldpc/opencl/doubled.cl", "encode_oai", options)};
    for (const char* name :
         {"reverse_step", "pad_step", "unpack_step", "rate_match_step", "noise_step", "count_step",
          "qam_step", "copy_step", "recover_step", "pack_step", "block_crc_step", "verdict_step"})
      steps_[name] = device.kernel("compute/labs/ldpc/opencl/steps.cl", fmt::format("each_{}", name).c_str());
  }

  void encode(Packing packing, const Buffer& input, const Buffer& output, Index first, Index count) const {
    const Index blocks =
        std::min<Index>(program_.blocks_per_group, device_->group_size() / program_.shape.threads);
    device_->launch(encoders_.at(packing == in_words ? 0 : 1),
                    {divide_up(count, blocks), blocks * program_.shape.threads}, program_.shape,
                    int{packing == as_oai}, *sums_, input, output, first, first + count,
                    cl::Local(blocks * program_.shape.block_words * sizeof(cl_uint)));
  }

  template <auto, class Value, class... Buffers>
  void for_each(const char* name, Index first, Index count, Value value, const Buffers&... buffers) const {
    device_->launch(steps_.at(name), device_->grid_for(count), first, first + count, value, buffers...);
  }

 private:
  OpenClDevice* device_;
  DoubledProgram program_;
  std::shared_ptr<Buffer> sums_;
  std::array<cl::Kernel, 2> encoders_;
  std::map<std::string_view, cl::Kernel> steps_;
};

}  // namespace gx::ldpc
