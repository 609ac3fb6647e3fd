#include "compute/labs/experiments.h"

#include "compute/io/text/reader.h"
#include "compute/labs/gemm/problem.h"
#include "compute/labs/ldpc/decode_problem.h"
#include "compute/labs/ldpc/problem.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "compute/labs/ldpc/transport_problem.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/job.h"
#include "compute/labs/options/options_problem.h"
#include "compute/labs/options/surface_problem.h"
#include "compute/labs/primitives/problem.h"
#include "compute/labs/transfer/problem.h"
#include "compute/labs/transpose/problem.h"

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
       primitives::histogram_experiment(), gemm::gemm_experiment(), transpose::transpose_experiment(),
       ldpc::encode_experiment(), ldpc::transport_experiment(), ldpc::decode_experiment(),
       ldpc::receive_experiment(), options::options_experiment(), options::surface_experiment(),
       options::implied_experiment(), options::job_experiment(), transfer::transfer_experiment()});
  return experiments;
}

}  // namespace gx
