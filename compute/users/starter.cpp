#include "compute/users/starter.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/sources.h"
#include "compute/core/text.h"

namespace gx {
namespace {

constexpr const char* host_side = "#ifndef __OPENCL_VERSION__";

std::string empty_kernel(const Call& call, Backend backend, const StarterParts& parts) {
  const bool is_cuda = backend != Backend::opencl;
  std::vector<std::string> parameters;
  for (const Call::Argument& argument : call.arguments) {
    const bool is_global = !is_cuda && std::holds_alternative<Call::Slot>(argument.value);
    parameters.push_back((is_global ? "__global " : "") + argument.type + " " + argument.name);
  }
  return fmt::format(
      "{}\n#define THREADS 256  // in a {}\n\n{} void my_kernel({}) {{\n  const int i = {};\n  // Your code "
      "goes here.\n}}\n",
      parts.task, is_cuda ? "block" : "work-group", is_cuda ? "__global__" : "__kernel",
      fmt::join(parameters, ", "), is_cuda ? "blockIdx.x * blockDim.x + threadIdx.x" : "get_global_id(0)");
}

std::string launch_of_empty_kernel(const Call& call, Backend backend) {
  const std::string& items = call.items_in_words;
  if (backend == Backend::opencl)
    return fmt::format("  launch(\"my_kernel\", {}, THREADS, {});\n", items, call.names());
  return fmt::format(
      "  const int blocks = ({} + THREADS - 1) / THREADS;\n  my_kernel<<<blocks, THREADS>>>({});\n", items,
      call.names());
}

/// A rung that has a host's side of its own leaves that open, for solve() to join.
std::string rung_text(const KernelInfo& rung, const StarterParts& parts) {
  std::string text(embedded_sources().at(rung.main_source));
  for (const auto& [before, after] : parts.replacements) text = replaced(text, before, after);
  constexpr std::string_view device_side = "#ifdef __OPENCL_VERSION__\n";
  if (text.find(device_side) == std::string::npos) return text;
  text = replaced(replaced(text, device_side, ""), "#else  // The host",
                  std::string(host_side) + "  // The host");
  return text.substr(0, text.rfind("\n#endif"));
}

}  // namespace

const Contract& contract_of(const Experiment& experiment) {
  if (experiment.contract != nullptr) return *experiment.contract;
  throw InputError(experiment.name +
                   " takes no kernel of yours; `gpu-explorer starter --help` lists those that do");
}

std::string starter_mark(const Experiment& experiment) {
  return "The experiment `" + experiment.name + "` calls this";
}

std::string starter_text(const Setup& setup, Backend backend, const KernelInfo* rung) {
  const Contract& contract = contract_of(*setup.experiment);
  const Call call = contract.call(*setup.problem);
  if (!call.refusal.empty()) throw Unsupported("a kernel of yours " + call.refusal);
  if (const std::string reason = rung != nullptr && rung->limit ? rung->limit(*setup.problem) : "";
      !reason.empty())
    throw Unsupported(rung->name + " " + reason);
  const StarterParts parts = contract.starter(*setup.problem, backend, rung == nullptr ? "" : rung->name);

  std::string text = (rung == nullptr ? empty_kernel(call, backend, parts) : rung_text(*rung, parts)) + "\n";
  const bool is_opencl = backend == Backend::opencl;
  if (is_opencl && text.find(host_side) == std::string::npos)
    text += std::string(host_side) + "  // The host's side, in C++.\n\n";
  text += fmt::format("{}// {}, with {}.\n", parts.preamble.empty() ? "" : parts.preamble + "\n",
                      starter_mark(*setup.experiment),
                      is_opencl ? "buffers on the device" : "pointers into the device's memory");
  if (is_opencl) text += "// launch(kernel, work-items, group size, arguments...) queues a kernel.\n";
  return text + fmt::format("void {} {{\n{}}}\n{}", call.signature(backend),
                            rung == nullptr ? launch_of_empty_kernel(call, backend) : parts.body,
                            is_opencl ? "\n#endif\n" : "");
}

}  // namespace gx
