// A user's file as a rung of an experiment's ladder.
#pragma once

#include "compute/core/experiment.h"
#include "compute/core/kernel.h"
#include "compute/programs/program.h"

namespace gx {

/// It ends in .cu or .cl.
bool is_source_name(const std::string& name);
bool is_opencl(const Program& source);
/// Whether that back end runs its language.
bool runs_on(const Program& source, Backend backend);
/// It has a main() and no solve().
bool is_whole_program(const Program& source);

/// Differs once its text does: "#09f3…".
std::string version_of(const Program& source);

/// Those of the sources that the back end runs. Throws InputError if the experiment takes none.
std::vector<KernelInfo> users_kernels(const Experiment& experiment, const std::vector<Program>& sources,
                                      Backend backend);

/// With the `type` that its solve() is written for, if that can be told. Settings with data of their own keep
/// theirs.
Settings with_type_of(const Program& source, const Experiment& experiment, Settings settings);

/// The one whose solve() the file seems to have. `likely` breaks a tie.
const Experiment& experiment_of(const Program& source, const std::vector<Experiment>& experiments,
                                const Experiment& likely);

}  // namespace gx
