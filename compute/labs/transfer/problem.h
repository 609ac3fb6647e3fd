#pragma once

#include "compute/core/experiment.h"

namespace gx::transfer {

enum class Direction : std::uint8_t { upload, download, device };

struct TransferProblem : Problem {
  enum Slot : std::uint8_t { source, target };

  explicit TransferProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& /*arrays*/) const override { return {}; }

  Index bytes;
  Direction direction;
  Index seed;
};

/// The limit of a method that needs the host at one end.
std::string needs_the_host(const Problem& problem);

Experiment transfer_experiment();

}  // namespace gx::transfer
