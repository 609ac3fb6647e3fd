#include "compute/programs/program.h"

#include <fmt/format.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "compute/core/errors.h"
#include "compute/programs/build.h"
#include "compute/programs/diagnostics.h"
#include "compute/programs/reports.h"

namespace gx {

std::string lack_of_confinement() {
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) < 1)
    return "its kernel has no Landlock, which came with Linux 5.13, or has it turned off";
  return prctl(PR_GET_SECCOMP) < 0 ? "its kernel has no seccomp filters" : "";
}

bool Program::is_confined() const { return !unconfined || lack_of_confinement().empty(); }

bool ProgramRun::is_refused() const {
  return std::ranges::any_of(simulation.findings, [](const Finding& finding) {
    return finding.kind == Finding::Kind::compile || finding.kind == Finding::Kind::unsupported;
  });
}

void require_confinement(const Program& program) {
  if (const std::string lack = program.unconfined ? "" : lack_of_confinement(); !lack.empty())
    throw DeviceError(
        fmt::format("this system cannot keep a program away from your files and the network, as {}", lack));
}

ProgramRun run_program(const Program& program, const Onlooker& onlooker,
                       const std::function<void(const Printed&)>& print) {
  require_confinement(program);
  ProgramRun run{.name = program.name, .simulation = {.sources = program.files}};
  const ScratchFolder built(std::filesystem::temp_directory_path());
  if (auto messages = build_program(program, tools_for(program, built.path(), onlooker.stop))) {
    run.simulation.findings = compile_findings(program, *messages);
    if (run.simulation.findings.front().kind == Finding::Kind::compile)
      run.compiler_messages = std::move(*messages);
    return run;
  }

  const ScratchFolder own(built.path());
  Reports reports(program, onlooker, run);
  const auto hear = [&](int descriptor, std::string_view text) {
    if (descriptor == report_descriptor) return reports.take(text);
    (descriptor == 1 ? run.output : run.error_output) += text;
    print({std::string(text), descriptor == 2});
  };
  reports.conclude(
      Child(orders_to_run(program, built.path(), own.path()), program.reads_input, hear, onlooker.stop)
          .wait());
  return run;
}

}  // namespace gx
