#include "compute/users/builds.h"

#include <fmt/format.h>

#include "compute/core/installation.h"
#include "compute/core/text.h"
#include "compute/programs/build.h"
#include "compute/programs/diagnostics.h"
#include "compute/users/caller.h"
#include "compute/users/user_kernel.h"

namespace gx {
namespace {

constexpr std::size_t most_builds = 8;

std::optional<std::string> build_for_gpu(const Program& source, const DeviceInfo& device, Tools tools) {
  for (const auto& [name, text] : source.files)
    write_source(tools.orders.folder / std::filesystem::path(name), text);
  tools.orders.is_a_vendors = true;
  tools.orders.time_limit_s = 300;  // CUB's sort alone may take a minute
  // Hopper's own instructions need the suffix.
  const std::string architecture =
      fmt::format("-arch=sm_{}{}", device.compute_capability, device.compute_capability == 90 ? "a" : "");
  return tools.run("nvcc",
                   {"-x", "cu", "./" + source.name, "-O3", "-std=c++17", architecture, "--extended-lambda",
                    "--expt-relaxed-constexpr", "-w", "-include", simulator_folder() / "solve_in_cuda.h",
                    "-shared", "-Xcompiler", "-fPIC", "-o", ".built.so"});
}

/// The driver compiles the device's side, once the agent has started.
std::optional<std::string> build_for_opencl(const Program& source, const Call& call, const Tools& tools) {
  const std::filesystem::path folder = tools.orders.folder;
  for (const auto& [name, text] : source.files) write_source(folder / name, text);
  write_source(folder / "host" / source.name,
               host_side_of(source.text(), call) + caller_text(call, Backend::opencl));
  if (const auto failure =
          tools.compile("plain", {"./host/" + source.name, "-I.", "-include",
                                  simulator_folder() / "solve_in_opencl.h", "-o", ".built.o"}))
    return replaced(*failure, "./host/", "./");
  return link_program(tools);
}

std::optional<std::string> build_for_cpu(const Program& source, const Tools& tools) {
  write_source(std::filesystem::path(tools.orders.folder) / source.name, source.text());
  auto failure = tools.compile("plain", {"./" + source.name, "-o", ".built.o"});
  return failure ? failure : link_program(tools);
}

std::optional<std::string> compile(Program source, const Call& call, const DeviceInfo& device,
                                   const Tools& tools) {
  if (device.backend() == Backend::opencl) return build_for_opencl(source, call, tools);
  source.files.at(source.name) += caller_text(call, device.backend());
  if (device.backend() == Backend::cpu) return build_for_cpu(source, tools);
  return device.is_simulated() ? build_program(source, tools) : build_for_gpu(source, device, tools);
}

}  // namespace

RefusedCode refusal_of(const Program& source, const std::string& messages) {
  return {fmt::format("{} does not compile:\n{}", source.title(), trimmed(messages)),
          compile_errors(source, messages)};
}

std::shared_ptr<const Build> Builds::of(const Program& source, const Call& call, const DeviceInfo& device,
                                        const Onlooker& onlooker) {
  const std::string signature = call.signature(device.backend());
  const std::string target =
      fmt::format("{} {} {}", signature, name_of(device.backend()), device.compute_capability);
  auto found = std::ranges::find_if(
      latest_, [&](const Entry& each) { return each.target == target && each.source == source; });
  if (found == latest_.end()) {
    require_confinement(source);
    if (onlooker.progress) onlooker.progress("Compiling " + source.title());
    auto build = std::make_shared<const Build>();
    if (const auto messages =
            compile(source, call, device, tools_for(source, build->folder.path(), onlooker.stop))) {
      const std::vector<Finding> findings =
          device.is_simulated() ? compile_findings(source, *messages) : compile_errors(source, *messages);
      if (findings.front().kind == Finding::Kind::unsupported)
        throw RefusedCode(findings.front().text(), findings);
      if (findings.front().message.find(other_signature) == std::string::npos)
        throw refusal_of(source, *messages);
      build.reset();
    }
    if (latest_.size() == most_builds) latest_.pop_back();
    latest_.push_front({source, target, build});
    found = latest_.begin();
  }
  if (found->build) return found->build;
  if (is_whole_program(source))
    throw Unsupported(fmt::format("{} has a main() and no {}; `gpu-explorer trace` runs whole programs",
                                  source.title(), signature));
  throw Unsupported(
      fmt::format("{} has no host function {}, which this problem needs", source.title(), signature));
}

}  // namespace gx
