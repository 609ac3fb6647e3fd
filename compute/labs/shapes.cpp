#include "compute/labs/shapes.h"

#include <fmt/format.h>

#include <algorithm>

namespace gx {

std::string Shapes::sweep() const { return fmt::format("{}={}", fmt::join(names, ","), values); }

bool Shapes::are_among(const std::vector<std::string>& swept) const {
  return std::ranges::all_of(names,
                             [&](const std::string& name) { return std::ranges::count(swept, name) > 0; });
}

const Shapes* ordinary_shapes(const std::string& experiment) {
  static const Shapes products{
      {"m", "n", "k"},
      "256x256x256,512x512x512,1024x1024x1024,2048x2048x2048,4096x4096x4096,8192x8192x8192,"  // squares
      "1x4096x4096,16x4096x4096,128x11008x4096,"  // a language model's, with few rows
      "384x96x8192,4096x4096x64,"                 // long sums, and short ones
      "8192x768x3072,1537x2311x777",              // a tall one, and one that no tile divides
      {{{"type", "f32"}}, {{"type", "bf16"}}}};
  return experiment == "gemm" ? &products : nullptr;
}

}  // namespace gx
