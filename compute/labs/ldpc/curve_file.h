// Error curves as tables: those that we write, and those that a user lays over ours.
#pragma once

#include "compute/core/problem.h"

namespace gx::ldpc {

/// The axis of ldpc-decode's curves, or of ldpc-receive's.
enum class NoiseAxis : std::uint8_t { ebn0, snr };

/// What a user's file does not tell is NaN.
struct CurvePoint {
  double ebn0 = NAN;
  double snr = NAN;
  double bler = NAN;
  double errors = NAN;
  double blocks = NAN;
  /// The payload bits that each symbol delivers.
  double throughput = NAN;

  [[nodiscard]] double along(NoiseAxis axis) const { return axis == NoiseAxis::ebn0 ? ebn0 : snr; }
};

struct Curve {
  std::string name;
  std::vector<CurvePoint> points;
};
using Curves = std::vector<Curve>;

ParameterSpec overlay_parameter(NoiseAxis axis);
/// Those of the parameter `overlay`, if it is given.
Curves overlaid_curves(const Parameters& parameters);
/// A row for each point, as `overlay` reads them, with that axis first.
Sheet curves_sheet(const Curves& curves, NoiseAxis axis);

}  // namespace gx::ldpc
