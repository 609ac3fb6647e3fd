#include "compute/experiments.h"

#include "compute/black_scholes/implied_problem.h"
#include "compute/black_scholes/job.h"
#include "compute/black_scholes/options_problem.h"
#include "compute/black_scholes/surface_problem.h"
#include "compute/gemm/problem.h"
#include "compute/io/reader.h"
#include "compute/ldpc/decode_problem.h"
#include "compute/ldpc/problem.h"
#include "compute/ldpc/transport_problem.h"
#include "compute/primitives/problem.h"
#include "compute/transfer/problem.h"
#include "compute/transpose/problem.h"

namespace gx {
namespace {

std::vector<Experiment> with_reading_settings(std::vector<Experiment> experiments) {
  for (Experiment& experiment : experiments)
    std::ranges::move(reading_parameters(experiment.parameters), std::back_inserter(experiment.parameters));
  return experiments;
}

}  // namespace

const std::vector<Experiment>& all_experiments() {
  static const std::vector experiments = with_reading_settings(
      {primitives::reduce_experiment(), primitives::scan_experiment(), primitives::sort_experiment(),
       gemm::gemm_experiment(), transpose::transpose_experiment(), ldpc::encode_experiment(),
       ldpc::transport_experiment(), ldpc::decode_experiment(), black_scholes::options_experiment(),
       black_scholes::surface_experiment(), black_scholes::implied_experiment(),
       black_scholes::job_experiment(), transfer::transfer_experiment()});
  return experiments;
}

}  // namespace gx
